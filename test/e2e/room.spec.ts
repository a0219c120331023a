import { dirname } from "node:path";
import type { Locator } from "@playwright/test";
import { expect, test } from "./fixture.ts";
import { DefTablePage } from "./pages/def-table.ts";
import { Explanation } from "./pages/explanation.ts";
import { layoutFaults, linesInView } from "./pages/room.ts";
import { SourcePane } from "./pages/source.ts";
import { EXAMPLE, Workbench } from "./pages/workbench.ts";

const boxOf = async (locator: Locator) => (await locator.boundingBox())!;

test("at 1280x720 the room goes to the job in hand", async ({ launch }) => {
  const window = await Workbench.of(launch([EXAMPLE]));
  await window.app.resize(1280, 720);
  const [side, lists, record, explanation, source] = (
    ["Side", "Lists", "Record", "Explanation", "Source"] as const
  ).map((name) => window.pane(name));
  const sourceTitle = new SourcePane(window).title;

  await test.step("browsing has a wide table and no explanation", async () => {
    await window.goTo("DIV16rr");
    await expect(window.field("Predicates")).toBeVisible();
    await expect(explanation).toBeHidden();
    await expect.poll(async () => (await boxOf(lists)).width).toBeGreaterThan(0.36 * 1280);
    await expect(window.tab("Context")).toBeHidden();
  });

  await test.step("an explanation has the window's height, beside its source, and the field stays put", async () => {
    const before = await boxOf(record);
    await window.pick(window.field("Predicates"));
    await expect(sourceTitle).toHaveText("FinchInstructions.td:48");
    await expect(side).toBeHidden();
    const [why, text, after] = await Promise.all([explanation, source, record].map(boxOf));
    expect(Math.abs(after.x - before.x)).toBeLessThan(3);
    expect(why.width).toBeGreaterThan(480);
    expect(why.height).toBeGreaterThan(640);
    expect(text.x - (why.x + why.width)).toBeCloseTo(1, 0);
    expect(await linesInView(source.locator(".cm-gutters"))).toBeGreaterThanOrEqual(12);
  });

  await test.step("going to a def shows the def's source, and picking the field again its write", async () => {
    await window.goTo("DIV32rr");
    await expect(window.title).toHaveText("DIV32rr");
    await expect(explanation).toContainText("FinchInstructions.td:48");
    await expect(sourceTitle).toHaveText((await record.locator(".record-title .source-link").textContent())!);
    await expect(sourceTitle).not.toHaveText("FinchInstructions.td:48");
    await window.pick(window.field("Predicates"));
    await expect(sourceTitle).toHaveText("FinchInstructions.td:48");
  });

  await test.step("a maximized pane names its record", async () => {
    const bar = window.page.getByRole("group", { name: "Maximized pane" });
    for (const pane of [source, explanation]) {
      if (pane === explanation) await window.button("Restore").click();
      await pane.press("ControlOrMeta+Shift+X");
      await expect(bar).toContainText("DIV32rr.Predicates");
      expect((await boxOf(pane)).width).toBe(1280);
    }
    await window.button("Close the explanation").click();
    await expect(bar).toBeHidden();
  });

  await test.step("Esc, or asking for the side pane, goes back to browsing", async () => {
    for (const key of ["Escape", "ControlOrMeta+b", "ControlOrMeta+1"]) {
      await window.pick(window.field("Predicates"));
      await expect(explanation).toBeVisible();
      await window.page.keyboard.press(key);
      await expect(explanation).toBeHidden();
      await expect(window.class("Instruction")).toBeVisible();
      expect((await boxOf(lists)).width).toBeGreaterThan(0.36 * 1280);
    }
  });

  await test.step("a table with columns takes more, and so does a timeline", async () => {
    await new DefTablePage(window.page).addColumn("Predicates");
    await expect.poll(async () => (await boxOf(lists)).width).toBeGreaterThan(0.46 * 1280);
    await window.tab("Timeline").click();
    await expect.poll(async () => (await boxOf(record)).width).toBeGreaterThan(0.55 * 1280);
    await window.tab("Fields").click();
  });

  await test.step("a divider that is dragged while explaining keeps its place", async () => {
    await window.pick(window.field("Predicates"));
    const narrow = (await boxOf(lists)).width;
    await window.page.getByRole("separator", { name: "Resize the lists" }).press("ArrowRight");
    await expect.poll(async () => (await boxOf(lists)).width).toBeGreaterThan(narrow);
    const dragged = (await boxOf(lists)).width;
    await window.button("Close the explanation").click();
    await window.pick(window.field("Predicates"));
    await expect.poll(async () => (await boxOf(lists)).width).toBeCloseTo(dragged, 0);
  });
});

test("a file opens on its own records, and a long explanation fills the height without breaking a name", async ({
  launch,
  scratch,
}) => {
  const names = ["ScalarOperandProfile", "VectorOperandProfile", "PackedOperandProfile", "MatrixOperandProfile"];
  const nested = names.reduce((inner, name) => `${name}<${inner}>.computedWidth`, "given");
  const header = scratch.write(
    "include/header.td",
    `def FromHeader;\n${names.map((name) => `class ${name}<int n> { int computedWidth = !add(n, 1); }`).join("\n")}`,
  );
  const lets = Array.from({ length: 12 }, (_, value) => `let width = ${value} in`).join("\n");
  const text = `class Op<int given> { int width = 0; int total = ${nested}; }\n${lets}\ndef Own : Op<3>;`;
  const file = scratch.write("lib/own.td", `include "header.td"\n${text}`);
  const window = await Workbench.of(launch([file, `-I${dirname(header)}`]));
  await window.app.resize(1280, 720);
  const table = window.pane("Lists");
  await expect(table.getByRole("rowheader", { name: "Own", exact: true })).toBeVisible();
  await expect(table.getByRole("rowheader", { name: "FromHeader" })).toBeHidden();
  await table.getByRole("combobox").fill("");
  await expect(table.getByRole("rowheader", { name: "FromHeader" })).toBeVisible();

  const explanation = new Explanation(window);
  await explanation.open("Own.width");
  expect(await linesInView(explanation.pane.locator(".explanation"))).toBeGreaterThanOrEqual(24);
  for (const subject of ["Own.total", "Op.total"]) {
    await explanation.open(subject);
    await explanation.step("forward");
    expect(await layoutFaults(window.page)).toEqual([]);
  }
});
