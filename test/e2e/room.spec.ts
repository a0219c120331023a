import type { Locator } from "@playwright/test";
import { expect, test } from "./fixture.ts";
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

  await test.step("browsing gives the table the most", async () => {
    await window.goTo("DIV16rr");
    await expect(window.field("Predicates")).toBeVisible();
    await expect(explanation).toBeHidden();
    await expect.poll(async () => (await boxOf(lists)).width).toBeGreaterThan(0.39 * 1280);
    await expect(window.tab("Context")).toBeHidden();
  });

  await test.step("an explanation has the window's height, beside its source, and the field stays put", async () => {
    const before = await boxOf(record);
    await window.pick(window.field("Predicates"));
    await expect(sourceTitle).toHaveText("FinchInstructions.td:48");
    await expect(side).toBeHidden();
    const [why, text, after] = await Promise.all([explanation, source, record].map(boxOf));
    expect(Math.abs(after.x - before.x)).toBeLessThan(3);
    expect(why.width).toBeGreaterThan(500);
    expect(why.height).toBeGreaterThan(640);
    expect(text.x - (why.x + why.width)).toBeCloseTo(1, 0);
    expect(await wholeInView(source.locator(".cm-line"))).toBeGreaterThanOrEqual(12);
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
      expect((await boxOf(lists)).width).toBeGreaterThan(0.39 * 1280);
    }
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

/** How many of the rows no edge cuts, of the window or of anything that scrolls. */
function wholeInView(rows: Locator) {
  return rows.evaluateAll(
    (elements) =>
      elements.filter((element) => {
        const { left, top, bottom } = element.getBoundingClientRect();
        return [top + 1, bottom - 1].every((y) => element.contains(document.elementFromPoint(left + 40, y)));
      }).length,
  );
}
