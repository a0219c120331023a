import { edited, logOf, PROGRAM } from "../engine/metadata/program.ts";
import { expect, test } from "./fixture.ts";
import { SourcePane } from "./pages/source.ts";
import { Workbench } from "./pages/workbench.ts";

const POISONED = edited(PROGRAM, "i32 %a, !7", "i32 poison, !7");

test("a log opens on its passes, and a loss leads to its line in its dump", async ({ launch, scratch }) => {
  const log = logOf({
    First: PROGRAM,
    Idle: PROGRAM,
    Killer: POISONED,
    Hoister: edited(POISONED, "%a, !dbg !10", "%a"),
  });
  const window = await Workbench.of(launch([scratch.write("opt.log", log)]));
  const rows = window.page.getByRole("tree", { name: "Passes" }).getByRole("treeitem");
  await expect(rows).toHaveText([
    /First/,
    /Idle/,
    /Killer/,
    /'y' .* only poison/,
    /Hoister/,
    /a\.c:3:5.* dropped from %b = mul/,
  ]);
  await expect(window.pane("Lists")).toContainText("1 location and 1 variable dropped. All 4 dumps were compared.");
  await window.expectAccessible();

  await window.filter("Variable, function or pass").fill("x");
  await expect(window.pane("Lists")).toContainText("No pass dropped x");
  await window.filter("Variable, function or pass").fill("y");
  await expect(rows).toHaveText([/Killer/, /only poison/]);
  await window.app.reloadedBy(() => rows.last().click());
  const source = new SourcePane(window);
  await expect(source.title).toHaveText("opt.log:77");
  await expect(source.line("i32 poison")).toBeVisible();
  await expect(window.page.getByRole("contentinfo")).toContainText("Dump 3 of 4, after Killer");

  await expect(source.line("i32 poison")).toContainText("int y · a.c:3:5");
  await expect(source.line("%c = sub")).toContainText("no location");

  await window.goTo("@f#3");
  await expect(window.field("isPoison")).toContainText("true");
  await expect(window.pane("Explanation")).toHaveCount(0);

  // The open dump stays as it is, and a later one changes.
  await window.filter("Variable, function or pass").fill("");
  await window.app.reloadedBy(() =>
    scratch.write("opt.log", edited(log, "mul i32 %a, %a\n", "mul i32 %a, %a, !dbg !10\n")),
  );
  await expect(window.pane("Lists")).toContainText("0 locations and 1 variable dropped");
  await expect(window.page.getByRole("contentinfo")).toContainText("Dump 3 of 4");
});

test("a log whose dumps cannot be compared is not called free of losses", async ({ launch, scratch }) => {
  const log = logOf({ Whole: PROGRAM, Part: "define void @g() !dbg !5 {\n  ret void\n}\n" });
  const window = await Workbench.of(launch([scratch.write("opt.log", log)]));
  await window.button("With losses").click();
  await expect(window.pane("Lists")).toContainText(/not all passes are known.*1 of 2 dumps.*-print-module-scope/);
});

test("functions are records, lint finds a stray location, and two nodes say why they are two", async ({
  launch,
  scratch,
}) => {
  const file = scratch.write("a.ll", edited(PROGRAM, "ret void, !dbg !11", "ret void, !dbg !9"));
  const window = await Workbench.of(launch([file]));
  await expect(window.tab("Passes")).toHaveCount(0);
  await window.page.getByLabel("Filter defs").fill("is:Instruction -has:dbg");
  await expect(window.pane("Lists")).toContainText(/1 record.*@f#5/);
  await window.goTo("@g");
  await expect(window.field("dbg")).toContainText('!5 DISubprogram "g"');
  await window.tab("Used by").click();
  await expect(window.pane("Record")).toContainText("callee");
  await window.tab("Problems").click();
  await expect(window.problems).toContainText("location-scope");

  await window.goTo("!9");
  await window.tab("Compare").click();
  await window.button("Add a record").click();
  await window.page.keyboard.type("!10");
  await window.page.getByRole("option", { name: /^!10/ }).click();
  await expect(window.pane("Record").getByRole("note")).toContainText("line is 2 in one and 3 in the other");
  await window.expectAccessible();
});
