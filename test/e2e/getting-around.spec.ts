import { expect, test } from "./fixture.ts";
import { SourcePane } from "./pages/source.ts";
import { EXAMPLE, Workbench } from "./pages/workbench.ts";

test("the palette finds records, fields, classes, files and commands", async ({ launch }) => {
  const window = await Workbench.of(launch([EXAMPLE]));
  await window.goTo("psubwide");
  await expect(window.title).toHaveText("PseudoSUB32rr_WIDE");
  await window.goTo("BEQ.asm");
  await expect(window.field("AsmString")).toHaveAttribute("aria-selected", "true");
  await window.goTo("branchinst");
  await expect(window.title).toHaveText("BranchInst");
  await window.goTo("patterns.td:25");
  await expect(new SourcePane(window).title).toHaveText("FinchPatterns.td:25");

  await window.page.keyboard.press("ControlOrMeta+p");
  await expect(window.palette.getByRole("option").first()).toContainText("BranchInst");
  await window.page.keyboard.type("DIV");
  await expect(window.palette.getByRole("option").first()).toContainText("DIV16rr");
  await window.page.keyboard.press("ArrowDown");
  await window.page.keyboard.press("Enter");
  await expect(window.title).toHaveText("DIV32rr");

  await window.goTo(">shortcuts");
  await expect(window.dialog("Keyboard shortcuts")).toContainText(/Go to Anything(Ctrl|Cmd)\+P/);
});

test("every pane is in reach of the keyboard", async ({ launch }) => {
  const window = await Workbench.of(launch([EXAMPLE, "--record", "DIV32rr.Predicates"]));
  const { keyboard } = window.page;
  await expect(window.fields).toBeVisible();
  for (const pane of ["Lists", "Explanation", "Record", "Source", "Lists"] as const) {
    await keyboard.press("F6");
    await expect.poll(() => window.pane(pane).evaluate((element) => element.matches(":focus-within"))).toBe(true);
  }

  await keyboard.press("ControlOrMeta+3");
  await expect(window.filter("Filter fields")).toBeFocused();
  await keyboard.type("Sched");
  await expect(window.field("Predicates")).toBeHidden();
  await keyboard.press("ArrowDown");
  await keyboard.press("End");
  await keyboard.press("ArrowRight");
  await expect(window.field("0")).toBeVisible();
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await expect(window.title).toHaveText("WriteDiv");

  await window.tab("Fields").press("ArrowRight");
  await expect(window.tab("Parents")).toHaveAttribute("aria-selected", "true");
  await window.page.getByRole("tree", { name: "Parents" }).press("ControlOrMeta+Shift+X");
  await expect.poll(async () => (await window.pane("Record").boundingBox())?.x).toBe(0);
  await keyboard.press("Escape");
  await expect.poll(async () => (await window.pane("Record").boundingBox())?.x).toBeGreaterThan(0);
});

test("the layout, the place and the preferences come back on restart", async ({ launch }) => {
  const first = await Workbench.of(launch([EXAMPLE]));
  const widthOf = async (window: Workbench) => Math.round((await window.pane("Side").boundingBox())!.width);
  const initial = await widthOf(first);
  await first.page.getByRole("separator", { name: "Resize the side pane" }).press("ArrowRight");
  await expect.poll(() => widthOf(first)).toBeGreaterThan(initial);
  const widened = await widthOf(first);
  const heightOf = async (window: Workbench) => Math.round((await window.pane("Source").boundingBox())!.height);
  const low = await heightOf(first);
  await first.page.getByRole("separator", { name: "Resize the source" }).press("ArrowUp");
  await expect.poll(() => heightOf(first)).toBeGreaterThan(low);
  const raised = await heightOf(first);
  await first.page.keyboard.press("ControlOrMeta+j");
  await expect(first.pane("Source")).toBeHidden();

  await first.button("Preferences").click();
  await first.button("Dark").click();
  await first.page.getByLabel("Editor command").fill("my-editor +{line} {file}");
  await first.button("Done").click();
  await first.goTo("MUL16rr.Predicates");
  await expect(first.title).toHaveText("MUL16rr");
  await first.app.close();

  const second = await Workbench.of(launch());
  await expect(second.title).toHaveText("MUL16rr");
  await expect(second.field("Predicates")).toHaveAttribute("aria-selected", "true");
  await expect(second.pane("Source")).toBeHidden();
  await second.button("Close the explanation").click();
  await expect.poll(() => widthOf(second)).toBe(widened);
  expect(await second.app.call("getSettings")).toMatchObject({
    theme: "dark",
    editorCommand: "my-editor +{line} {file}",
  });

  await second.page.keyboard.press("ControlOrMeta+j");
  await expect.poll(() => heightOf(second)).toBe(raised);
  await second.goTo(">reset the layout");
  await expect.poll(() => widthOf(second)).toBe(initial);
});

test("at 1280x720 every tab and control fits, and axe passes in both themes", async ({ launch }) => {
  test.slow();
  const window = await Workbench.of(launch([EXAMPLE]));
  await window.app.resize(1280, 720);
  const check = async () => {
    for (const control of await window.page.getByRole("tab").or(window.page.getByRole("searchbox")).all()) {
      await expect(control).toBeInViewport({ ratio: 0.99 });
    }
    await window.expectAccessible();
  };
  await expect(window.class("Instruction")).toBeVisible();
  await check();
  await window.goTo("ADD32ri.Inst");
  await expect(window.page.getByRole("group", { name: "Encoding of Inst" })).toBeVisible();
  await check();
  await window.goTo("ALUInst");
  await expect(window.page.getByRole("tree", { name: "Class overview" })).toBeVisible();
  await check();
  await window.tab("Hierarchy").click();
  await expect(window.page.getByRole("group", { name: "Hierarchy graph" })).toBeVisible();
  await check();

  for (const command of ["palette", "shortcuts", "preferences", "setup"] as const) {
    await window.app.menu(command);
    await expect(window.page.getByRole("dialog")).toBeInViewport({ ratio: 0.99 });
    await window.expectAccessible();
    await window.page.keyboard.press("Escape");
    await expect(window.page.getByRole("dialog")).toBeHidden();
  }
});
