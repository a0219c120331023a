import { join } from "node:path";
import { expect, PROJECT, test } from "./fixture.ts";
import { Metadata } from "./pages/metadata.ts";
import { SourcePane } from "./pages/source.ts";
import { EXAMPLE, Workbench } from "./pages/workbench.ts";

const caseFile = (name: string) => join(PROJECT, "test/cases/metadata", `${name}.ll`);

test("Clang's debug information: kinds, fields, inlining, uses and the graph", async ({ launch }) => {
  const workbench = await Workbench.of(launch([caseFile("clang-inlined-calls"), "--record", "!55"]));
  const metadata = new Metadata(workbench);
  await expect(workbench.class("DILocation")).toContainText("24");
  await expect(workbench.field("scope")).toContainText('!49 DISubprogram "square"');
  await expect(metadata.frames).toHaveText([
    /^at inlined.c:3:37.*"square"$/,
    /^inlined at inlined.c:4:49.*"norm"$/,
    /^inlined at inlined.c:7:14.*DILexicalBlock.*"measure"$/,
  ]);
  await workbench.expectAccessible();

  await workbench.tab("Used by").click();
  await expect(metadata.uses).toHaveText([/instruction in @measure.*line 36.*mul nsw i32 %8, %8, !dbg !55/]);
  await workbench.expectAccessible();

  await workbench.tab("Graph").click();
  await workbench.link(metadata.graph, "!49 DISubprogram").click();
  await expect(workbench.title).toHaveText("!49");
  await expect(workbench.link(metadata.graph, "!2 DICompileUnit")).toBeVisible();
  await workbench.expectAccessible();

  await workbench.link(workbench.pane("Record"), "DISubprogram").click();
  await workbench.tab("Fields").click();
  await expect(workbench.field("linkageName")).toBeVisible();
  await expect(metadata.story).toContainText("These are the fields of DISubprogram");
});

test("stepping through the story of a node that merges", async ({ launch }) => {
  const workbench = await Workbench.of(launch([caseFile("forward-references-cascade"), "--record", "!0"]));
  const metadata = new Metadata(workbench);
  await expect(metadata.steps.last()).toContainText("Twin merged in");
  await workbench.link(metadata.steps.last(), "!1").click();
  await expect(metadata.notes).toHaveText(["!1 merged into !0, whose fields are shown."]);

  await workbench.button("Next step").click();
  await expect(metadata.selectedStep).toContainText("First mentioned");
  await workbench.pick(metadata.selectedStep);
  await workbench.page.keyboard.press("End");
  await expect(metadata.selectedStep).toContainText("It equals !0");
  await workbench.page.keyboard.press("ArrowUp");
  await expect(metadata.selectedStep.getByRole("deletion")).toContainText('!{!"outer", !3}');
  await expect(metadata.selectedStep.getByRole("insertion")).toContainText('!{!"outer", !2}');
  const source = new SourcePane(workbench);
  await expect(source.title).toHaveText("forward-references-cascade.ll:8");
  await workbench.expectAccessible();

  await workbench.button("Copy as text").click();
  await expect.poll(() => workbench.app.clipboard()).toContain("!3 has merged into !2");

  await source.name('!2 = !{!"middle"', "!4").click({ modifiers: ["ControlOrMeta"] });
  await expect(source.title).toHaveText("forward-references-cascade.ll:7");
});

test("unreachable nodes are marked, and the context's pools can be browsed", async ({ launch }) => {
  const workbench = await Workbench.of(launch([caseFile("every-place-of-use"), "--record", "!4"]));
  const metadata = new Metadata(workbench);
  await expect(metadata.notes).toHaveText([/^Unreachable/]);
  await expect(workbench.pane("Record")).toContainText("unreachable MDTuple");

  await workbench.app.menu("context");
  await expect(metadata.pool("Inline asm").getByRole("gridcell")).toHaveText(["Inline asm", "2", "3", "1"]);
  await metadata.pool("Inline asm").click();
  await workbench.filter("Filter the entries").fill("i64");
  await expect(metadata.entries).toHaveText([/^i64 \(i32\) asm sideeffect/]);
  await workbench.expectAccessible();

  await metadata.pool("MDTuple").click();
  await metadata.entries.filter({ hasText: "Debug Info Version" }).click();
  await expect(workbench.title).toHaveText("!12");
});

test("a TableGen file has pools too", async ({ launch }) => {
  const workbench = await Workbench.of(launch([EXAMPLE]));
  const metadata = new Metadata(workbench);
  await workbench.app.menu("context");
  await metadata.pool("Types").click();
  await workbench.filter("Filter the entries").fill("list<");
  await expect(metadata.entries.first()).toHaveText(/^list</);
});
