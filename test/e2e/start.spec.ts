import { dirname } from "node:path";
import { expect, test } from "./fixture.ts";
import { EXAMPLE, Workbench } from "./pages/workbench.ts";

test("the welcome screen opens the example, and then lists it as recent", async ({ launch }) => {
  const window = new Workbench(await launch());
  await window.button(/^Open the example/).click();
  await expect(window.class("Instruction")).toBeVisible();

  await window.goTo(">close file");
  const recent = window.page.getByRole("navigation", { name: "Recent files" }).getByRole("button");
  await expect(recent).toHaveText([/^Finch\.td/]);
  await window.expectAccessible();
  await recent.click();
  await expect(window.status).toBeVisible();
  await window.goTo(">close file");
  await expect(recent).toBeVisible();
  await window.goTo("finch");
  await expect(window.class("Instruction")).toBeVisible();
});

test("files open from the dialog and by dropping, each in place of the last", async ({ launch, scratch }) => {
  const window = new Workbench(await launch());
  await window.app.answerDialogs(scratch.write("first.td", "class First; def A : First;"));
  await window.button(/^Open a file/).click();
  await expect(window.class("First")).toBeVisible();

  const devtools = await window.page.context().newCDPSession(window.page);
  const data = { items: [], files: [scratch.write("second.td", "class Second;")], dragOperationsMask: 1 };
  const drag = (type: "dragEnter" | "dragOver" | "drop") =>
    devtools.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  await drag("dragEnter");
  await drag("dragOver");
  await expect(window.page.getByText("Drop a .td file")).toBeVisible();
  await drag("drop");
  await expect(window.class("Second")).toBeVisible();
  await expect(window.class("First")).toBeHidden();
  await expect(window.page.getByText("Drop a .td file")).toBeHidden();
});

test("a load shows its progress, and can be cancelled", async ({ launch, scratch }) => {
  // Minutes of work in little memory, so that the load is still running on any machine.
  const slow = `
    class Slow<int n> { int Sum = !foldl(n, !range(2000), sum, i, !xor(sum, !and(i, 7))); }
    foreach a = 0...999 in foreach b = 0...999 in def D#a#_#b : Slow<!add(a, !mul(b, 1000))>;`;
  const window = new Workbench(await launch([scratch.write("slow.td", slow)]));
  await expect(window.page.getByRole("progressbar", { name: "Loading slow.td" })).toBeVisible();
  await expect(window.page.getByText(/^slow\.td [1-9][\d,]* records$/)).toBeVisible({ timeout: 45_000 });
  await window.button("Cancel").click();
  await expect(window.button(/^Open a file/)).toBeVisible();
  expect((await window.app.session()).database).toBeUndefined();
});

test("a folder lists its roots, and opens the one picked", async ({ launch, scratch }) => {
  const folder = dirname(scratch.copy(dirname(EXAMPLE), "project/finch"));
  scratch.write("project/other/Other.td", "class Other; def O : Other;");
  const window = new Workbench(await launch());
  await window.app.answerDialogs(folder);
  await window.button(/^Open a folder/).click();

  const roots = window.page.getByRole("listbox", { name: "Roots" }).getByRole("option");
  await expect(roots).toHaveText(["Finch.td finch", "Other.td other"]);
  await window.expectAccessible();
  await window.page.keyboard.type("oth");
  await expect(roots).toHaveCount(1);
  await window.page.keyboard.press("ArrowDown");
  await window.page.keyboard.press("Enter");
  await expect(window.class("Other")).toBeVisible();
});

test("--record goes to a field, and names the nearest record when there is none", async ({ launch }) => {
  const found = await Workbench.of(launch([EXAMPLE, "--record", "DIV32rr.Predicates"]));
  await expect(found.title).toHaveText("DIV32rr");
  await expect(found.field("Predicates")).toHaveAttribute("aria-selected", "true");
  await found.app.close();

  const missed = await Workbench.of(launch([EXAMPLE, "--record", "DIV32rx"]));
  await expect(missed.notices).toContainText("did you mean 'DIV32rr'");
});
