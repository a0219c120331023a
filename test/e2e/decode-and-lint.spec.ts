import { TARGET_CLASSES, TOY } from "../engine/meaning/toy-target.ts";
import { expect, test } from "./fixture.ts";
import { Workbench } from "./pages/workbench.ts";

const BASE = TARGET_CLASSES + TOY;

test("a pasted word leads to its instruction, its range and the nearest misses", async ({ launch, scratch }) => {
  const window = await Workbench.of(launch([scratch.write("a.td", BASE)]));
  const lists = window.pane("Lists");
  await expect(window.button("No problems")).toBeVisible();
  await expect(window.tab("Decode")).toBeHidden();
  await window.goTo("0x5b");
  await expect(window.title).toHaveText("ADD");
  const add = lists.getByRole("listitem", { name: "ADD" });
  await expect(add.getByRole("button", { name: "Bits 3-2: 10 a=R2" })).toBeVisible();
  await expect(add).toContainText("R2 (r2, a2) of GPR");
  await window.expectAccessible();

  await add.getByRole("button", { name: "Bits 7-6: 01" }).click();
  await expect(lists.getByRole("status")).toHaveText("1 instruction in words of 8 bits; the range is full.");
  const box = lists.getByRole("searchbox");
  await box.fill("");
  await expect(lists.getByRole("option")).toHaveText(["00 free", "01 full ADD 1", "10 full LI 1", "11 2% used HALT 1"]);
  await window.link(lists, "11").click();
  await expect(box).toHaveValue("7-6=0b11");
  await expect(lists.getByRole("status")).toContainText("Of the 64 values of 5-0, 63 are free.");

  await box.fill("0xfe");
  const nearest = lists.getByRole("list", { name: "Nearest misses" }).getByRole("listitem");
  await expect(nearest.first()).toContainText(/^HALT.*Differs in bit 0/);
});

test("lint follows each save, and says what it has not checked", async ({ launch, scratch }) => {
  const old = `${BASE}def OLD : Fixed<{0,0,0,0,0,0,0,?}>;\n`;
  const window = await Workbench.of(launch([scratch.write("a.td", old)]));
  await expect(window.button("No errors")).toBeVisible();
  await expect(window.tab("Problems")).toBeHidden();

  scratch.write("a.td", `${old}def STOP : Fixed<0xff>;\ndef NEW : Fixed<{0,0,1,1,1,1,1,?}>;\n`);
  await window.button("1 error, 1 warning").click();
  await expect(window.problems).toContainText(["'HALT' and 'STOP' cannot be told apart", "'NEW' leaves bit 0"]);
  await expect(window.pane("Lists")).toContainText("Lint ran 10 of 12 rules; 1 warning hidden");
  await window.button("All warnings").click();
  await expect(window.problems).toContainText(["'STOP'", "'OLD'", "'NEW'"]);
  await window.link(window.problems.first(), "STOP").click();
  await expect(window.title).toHaveText("STOP");

  scratch.write("a.td", "def Alone;");
  await expect(window.button("No load errors")).toBeVisible();
  await expect(window.pane("Lists")).toContainText("No lint rule applies");
  await expect(window.page.getByText("No problems")).toBeHidden();
});
