import { expect, test } from "./fixture.ts";
import { SourcePane } from "./pages/source.ts";
import { Workbench } from "./pages/workbench.ts";

test("a failed load shows its problems, and what it defined can be browsed", async ({ launch, scratch }) => {
  scratch.write("part.td", 'dump "hello";\ndef Early : Register;\ndef Late : Regster;\n');
  const window = await Workbench.of(launch([scratch.write("root.td", 'class Register;\ninclude "part.td"\n')]));
  await expect(window.button("1 error")).toBeVisible();
  await expect(window.problems).toHaveCount(2);
  const error = window.problems.first();
  await expect(error).toContainText("'Register'");
  await expect(error).toContainText("part.td:3:12");
  await expect(error).toContainText("def Late : Regster;");
  await expect(error).toContainText("included from root.td:2");
  await expect(window.problems.last()).toContainText("hello");
  await expect(new SourcePane(window).title).toHaveText("part.td:3");
  await window.expectAccessible();

  await window.link(window.pane("Lists"), "See how far it got").click();
  await expect(window.title).toHaveText("Late");
  await expect(window.tab("Timeline")).toHaveAttribute("aria-selected", "true");
  await window.goTo("Early");
  await expect(window.title).toHaveText("Early");
});

test("what errors kept from being made is shown as such, with the cause", async ({ launch, scratch }) => {
  const lines = [
    "class Inst { int Size = 4; }",
    "class Wide : Inst { let Sise = 8; }",
    "multiclass Pair { def rr : Wide; def ri : Wide; }",
    "defm ADD : Pair;",
    ...[1, 2, 3, 4, 5].map((number) => `def W${number} : Wide;`),
    "def NOP : Inst;",
    'def BAD : Inst { let Size = "two"; }',
    "def USER { Inst First = NOP; Inst Second = ADDrr; }",
  ];
  const window = await Workbench.of(launch([scratch.write("cpu.td", lines.join("\n"))]));
  const { page } = window;
  const record = window.pane("Record");
  await expect(window.problems).toHaveCount(2);
  await expect(window.problems.first()).toContainText(
    "Not made: class Wide, multiclass Pair, defm ADD, def W1, def W2 and 4 more",
  );
  await expect(window.problems.last()).toContainText("Not made: def BAD");
  await expect(page.getByRole("contentinfo")).toContainText("1 def · 1 class · 10 statements not made");
  await window.link(window.problems.first(), "4 more").click();
  await window.link(window.problems.first(), "def USER").click();
  await expect(new SourcePane(window).title).toHaveText("cpu.td:12");
  await expect(window.pane("Source").getByText("not made, because of the error at cpu.td:2").last()).toBeVisible();

  // Away from the link, whose tooltip is in no landmark.
  await page.mouse.move(0, 0);
  await window.goTo("BAD");
  await expect(record.getByRole("note")).toContainText("Not made, because of the error at cpu.td:11");
  await window.expectAccessible();
  await window.tab("Classes").click();
  await expect(window.class("Inst")).toHaveText("Inst 1");
  await window.tab("Defs").click();
  await expect(page.getByRole("rowheader")).toHaveText(["BAD not made", "NOP"]);
  await expect(window.pane("Lists").getByRole("status")).toHaveText("1 def, 1 not made");
  await window.goTo("ADDri");
  await expect(record).toContainText("'ADDri' was not made, because of the error at cpu.td:2");
  await window.goTo("NOP");
  await window.tab("Used by").click();
  await expect(record).toContainText("This leaves out 10 statements not made, because of 2 errors.");
});

test("a missing include is mended by picking its folder", async ({ launch, scratch }) => {
  scratch.write("far/away/lib/Base.td", "class Base;");
  const root = scratch.write("project/deep/root.td", 'include "lib/Base.td"\ndef D : Base;');
  const window = await Workbench.of(launch([root]));
  await expect(window.problems).toContainText([scratch.path("project/deep")]);
  await window.app.answerDialogs(scratch.path("far/away"));
  await window.button("Pick a folder…").click();
  await expect(window.class("Base")).toHaveText("Base 1");
  await expect(window.button("No load errors")).toBeVisible();
});

test("the set-up shows what was discovered, and changes the root, defines and version", async ({ launch, scratch }) => {
  const part = scratch.write("Part.td", "def Always : Base;\n#ifdef EXTRA\ndef Extra : Base;\n#endif\n");
  for (const name of ["One", "Two"]) scratch.write(`${name}.td`, `class Base; class Of${name};\ninclude "Part.td"\n`);
  const window = await Workbench.of(launch([part]));
  await expect(window.banner).toContainText("Part.td was loaded through One.td; 1 other root includes it.");

  await window.button("Choose another").click();
  const setup = window.dialog("Set-up of Part.td");
  await expect(setup.getByRole("radio", { name: "One.td" })).toBeChecked();
  await expect(setup.getByRole("group", { name: "Include folders" })).toContainText("the file's folder");
  await setup.getByRole("radio", { name: "Two.td" }).check();
  await setup.getByLabel("Defines").fill("EXTRA=1");
  await expect(window.button("Apply and reload")).toBeDisabled();
  await setup.getByLabel("Defines").fill("-DEXTRA");
  await setup.getByLabel("Language version").selectOption("21");
  await window.button("Apply and reload").click();

  await expect(window.button("LLVM 21 -DEXTRA")).toBeVisible();
  await window.tab("Classes").click();
  await expect(window.classes.getByRole("treeitem")).toHaveText(["Base 2", "OfTwo 0"]);

  await window.button("LLVM 21 -DEXTRA").click();
  await window.button("Reset").click();
  await expect(window.button("LLVM 22")).toBeVisible();
  await expect(window.page.getByRole("heading", { level: 1 })).toHaveText("One.td");
});

test("an edit keeps the place, even a broken one", async ({ launch, scratch }) => {
  const write = (size: number) => scratch.write("edit.td", `def A { int Size = ${size}; }\ndef B;`);
  const window = await Workbench.of(launch([write(1), "--record", "A.Size"]));
  await window.app.reloadedBy(() => write(0));
  await expect(window.field("Size")).toHaveText("Size 0");
  await expect(window.field("Size")).toHaveAttribute("aria-selected", "true");

  scratch.write("edit.td", "def A { int Size = 1; }\ndefm B : Nowhere;");
  await expect(window.banner).toContainText("The edit left 1 error at edit.td:2");
  await expect(window.field("Size")).toHaveText("Size 1");
  await window.button("1 error").click();
  await expect(window.problems).toContainText(["Nowhere"]);

  await window.app.reloadedBy(() => write(2));
  await expect(window.banner).toBeHidden();
  await window.goTo("B");
  scratch.write("edit.td", "def A { int Size = 1; }\ndefm B : Nowhere;");
  await expect(window.pane("Record")).toContainText("not made, because of the error at edit.td:2");

  scratch.write("edit.td", "def A;");
  await expect(window.pane("Record")).toContainText("B is not in this database");
  await expect(window.pane("Record")).toContainText("There is no def named 'B'");
});

test("when the engine dies, the window says so and reloads to the same place", async ({ launch, scratch }) => {
  const window = await Workbench.of(launch([scratch.write("a.td", "def A { int X = 1; }"), "--record", "A"]));
  const workers = await window.app.watchWorkers();
  // The first reload may use a worker that was started before the watch.
  await window.app.reloadedBy(() => window.app.menu("reload"));
  await window.app.reloadedBy(() => window.app.menu("reload"));
  await workers.evaluate((alive) => Promise.all([...alive].map((worker) => worker.terminate())));

  await expect(window.banner).toContainText("a.td is not loaded");
  await window.button("Reload").click();
  await expect(window.field("X")).toHaveText("X 1");
});

test("markup in names, strings, comments and messages stays text", async ({ launch, scratch }) => {
  const markup = "<img src=x alt=injected>";
  const text = `// ${markup}\nclass C { string S = "${markup}"; }\ndef "${markup}" : C { let S = "a${markup}"; }\ndump "${markup}";`;
  const window = await Workbench.of(launch([scratch.write("markup.td", text), "--record", "C"]));
  await expect(window.pane("Record").getByRole("paragraph").filter({ hasText: markup })).toBeVisible();
  await window.tab("Problems").click();
  await expect(window.problems).toContainText([markup]);
  await window.goTo("injected");
  await expect(window.title).toHaveText(markup);
  await expect(window.field("S")).toHaveText(`S "a${markup}"`);
  await expect(window.page.getByAltText("injected")).toHaveCount(0);
});
