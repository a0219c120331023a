import { readFileSync } from "node:fs";
import { expect, test } from "./fixture.ts";
import { SourcePane } from "./pages/source.ts";
import { EXAMPLE, startingWith, Workbench } from "./pages/workbench.ts";

test("the class tree counts defs, opens by keyboard, filters, and follows links", async ({ launch }) => {
  const window = await Workbench.of(launch([EXAMPLE]));
  // 40 ALU forms, a shift, 4 for the multiplier, 4 for memory, 3 branches and 3 pseudos.
  await expect(window.class("Instruction")).toHaveText("Instruction 55");
  await window.expand(window.class("Instruction"));
  await expect(window.class("Pseudo")).toHaveText("Pseudo 3");
  await window.page.keyboard.press("ArrowDown");
  await expect(window.title).toHaveText("FinchInst");
  await window.page.keyboard.press("ArrowLeft");
  await expect(window.title).toHaveText("Instruction");

  await window.goTo("SUB32ri");
  await window.link(window.pane("Record"), "RegImmInst").click();
  await expect(window.class("RegImmInst")).toHaveAttribute("aria-selected", "true");
  await expect(window.class("RegImmInst")).toHaveAttribute("aria-level", "4");

  await window.filter("Filter classes").fill("reginst");
  await expect(window.classes.getByRole("treeitem")).toHaveText(["RegRegInst 24"]);
});

test("a class's page shows its comment, arguments, fields, subclasses and defs", async ({ launch }) => {
  const window = await Workbench.of(launch([EXAMPLE, "--record", "RegImmInst"]));
  const overview = window.page.getByRole("tree", { name: "Class overview" });
  const row = (name: string) => overview.getByRole("treeitem", { name: startingWith(name) });
  await window.goTo(">hide the source");
  await expect(window.pane("Record")).toContainText("Arithmetic on a register and a constant.");
  await expect(row("constant")).toHaveText("constant Immediate simm12");
  await expect(row("format")).toHaveText("format Format FormatI");
  await expect(row("imm")).toContainText("bits<12>");
  await expect(row("Pattern")).toContainText("(set ");

  await window.link(row("ALUInst"), "ALUInst").click();
  await expect(window.title).toHaveText("ALUInst");
  await overview.press("End");
  await expect(row("RegRegInst")).toHaveText("RegRegInst 24 defs");
  await expect(row("List all 45 defs")).toBeVisible();
});

test("a def shows its parents' arguments, and back and forward retrace links", async ({ launch }) => {
  const window = await Workbench.of(launch([EXAMPLE, "--record", "DIV32rr"]));
  await expect(window.button("Forward")).toBeDisabled();
  await window.pick(window.field("Predicates"));
  await window.link(window.field("Predicates"), "HasDivide").click();
  await window.link(window.field("Needs"), "FeatureDivide").click();
  await expect(window.title).toHaveText("FeatureDivide");

  await window.button("Back").click();
  await expect(window.title).toHaveText("HasDivide");
  await window.app.menu("back");
  await expect(window.title).toHaveText("DIV32rr");
  await expect(window.field("Predicates")).toHaveAttribute("aria-selected", "true");
  await window.button("Forward").click();
  await expect(window.title).toHaveText("HasDivide");

  await window.tab("Parents").click();
  await expect(window.page.getByRole("tree", { name: "Parents" }).getByRole("treeitem")).toHaveText([
    "Parents 1",
    "Predicate Finch.td:18",
    "feature Feature FeatureDivide",
  ]);
});

test("fields are grouped, filtered, hidden at their defaults, and explained on hover", async ({ launch }) => {
  const window = await Workbench.of(launch([EXAMPLE, "--record", "PseudoADD32rr_WIDE"]));
  await expect(window.fields.getByRole("treeitem", { level: 1 })).toHaveText(["from Instruction", "from Pseudo"]);
  await expect(window.field("Size")).toHaveText("Size 8 0x8 0b1000");
  await window.field("Size").getByText("Size").hover();
  await expect(window.page.getByRole("tooltip")).toHaveText("int Size In bytes.");
  await window.link(window.fields, "Instruction").hover();
  await expect(window.page.getByRole("tooltip")).toHaveText("One machine instruction.");

  await expect(window.field("mayLoad")).toBeHidden();
  await window.filter("Filter fields").fill("may");
  await expect(window.fields.getByRole("treeitem", { level: 2 })).toHaveText(["mayLoad 0", "mayStore 0"]);
  await window.page.keyboard.press("Escape");
  await expect(window.field("mayLoad")).toBeHidden();
  await window.button(/^Show \d+ defaults$/).click();
  await expect(window.field("mayLoad")).toBeVisible();
});

test("values open as trees, with instances inline and code on its lines", async ({ launch, scratch }) => {
  const file = scratch.write(
    "values.td",
    `def op; class Box<int n> { int Content = n; }
     def D {
       list<dag> Dags = [(op Box<42>:$boxed)];
       code Body = [{
         first();
           second();
       }];
     }`,
  );
  const window = await Workbench.of(launch([file, "--record", "D"]));
  await window.expand(window.field("Dags"));
  await window.expand(window.field("0"));
  await expect(window.field("$boxed")).toContainText("Box<42>");
  await window.expand(window.field("$boxed"));
  await expect(window.field("Content")).toHaveText("Content 42 0x2A 0b10_1010");
  expect(await window.fields.getByText("second();").last().innerText()).toBe("first();\n  second();");

  await window.pick(window.field("Content"));
  await window.button("Copy the value").click();
  await expect.poll(() => window.app.clipboard()).toBe("42");
  await window.pick(window.field("operator"));
  await window.page.keyboard.press("Enter");
  await expect(window.title).toHaveText("op");
});

test("an encoding is a diagram, whose slices lead to their lets", async ({ launch }) => {
  const window = await Workbench.of(launch([EXAMPLE, "--record", "WORD_STORE.Inst"]));
  const diagram = window.page.getByRole("group", { name: "Encoding of Inst" });
  await expect(diagram).toBeInViewport({ ratio: 0.95 });
  await expect(diagram).toMatchAriaSnapshot(`
    - 'button "Bits 31-30: 10"'
    - 'button "Bits 29-24: 000001"'
    - 'button "Bits 23-20: reg{3-0}"'
    - 'button "Bits 19-16: base{3-0}"'
    - 'button "Bit 15: 1"'
    - 'button "Bits 14-12: ???"'
    - 'button "Bits 11-0: offset{11-0}"'`);
  await expect(diagram).toContainText("mask 0xFF008000 value 0x81008000");

  await diagram.getByRole("button", { name: "Bits 19-16" }).click();
  await expect(diagram.getByRole("button", { pressed: true })).toHaveAccessibleName("Bits 19-16: base{3-0}");
  await expect(window.link(diagram, "FinchFormats.td:77")).toBeVisible();
  await expect(new SourcePane(window).title).toHaveText("FinchFormats.td:77");
});

test("a selection pattern is drawn with its operands in order", async ({ launch }) => {
  const window = await Workbench.of(launch([EXAMPLE, "--record", "TimesPat5.Result"]));
  await window.button("Draw").click();
  const tree = window.page.getByRole("group", { name: "Pattern tree" });
  const box = async (name: string, index = 0) =>
    (await tree.getByLabel(name, { exact: true }).nth(index).boundingBox())!;
  const [add, shift, shifted, amount, added] = [
    await box("ADD32rr"),
    await box("SHL32ri"),
    await box("GPR32"),
    await box("2"),
    await box("GPR32", 1),
  ];
  expect(add.y).toBeLessThan(shift.y);
  expect(shift.y).toBeLessThan(amount.y);
  expect(shift.x).toBeLessThan(added.x);
  expect(shifted.x).toBeLessThan(amount.x);

  await window.link(tree, "SHL32ri").click();
  await expect(window.title).toHaveText("SHL32ri");
  await expect(tree).toBeHidden();
});

test("the hierarchy graph folds wide fans, pans, zooms, leads on and exports", async ({ launch, scratch }) => {
  const subclasses = Array.from({ length: 12 }, (_, index) => `class Sub${index} : Middle<${index}>;`);
  const text = `class Top<string tag>; class Middle<int n> : Top<"<b>&">; ${subclasses.join("\n")}`;
  const window = await Workbench.of(launch([scratch.write("fan.td", text), "--record", "Middle"]));
  await window.tab("Hierarchy").click();
  const graph = window.page.getByRole("group", { name: "Hierarchy graph" });
  await expect(graph).toContainText('tag = "<b>&"');
  await expect(graph.getByRole("link", { name: /^Sub/ })).toHaveCount(6);

  const box = async () => (await window.link(graph, "Top").boundingBox())!;
  const before = await box();
  await window.button("Zoom in").click();
  await expect.poll(async () => (await box()).width / before.width).toBeCloseTo(1.25, 1);
  await window.button("Fit").click();
  const fitted = await box();
  await graph.hover({ position: { x: 5, y: 5 } });
  await window.page.mouse.down();
  await graph.hover({ position: { x: 45, y: 5 } });
  await window.page.mouse.up();
  await expect.poll(async () => (await box()).x - fitted.x).toBeCloseTo(40, 0);

  await window.link(graph, "+6 subclasses").click();
  await expect(graph.getByRole("link", { name: /^Sub/ })).toHaveCount(12);
  await window.app.answerDialogs(scratch.path("graph.svg"));
  await window.button("Export as SVG").click();
  await expect(() => expect(readFileSync(scratch.path("graph.svg"), "utf8")).toContain("</svg>")).toPass();
  const svg = readFileSync(scratch.path("graph.svg"), "utf8");
  expect(svg).toContain('xmlns="http://www.w3.org/2000/svg"');
  expect(svg).toContain('tag = "&lt;b&gt;&amp;"');
  expect(svg).toContain(">Sub11<");
  expect(svg).not.toContain("var(--");

  await window.link(graph, "Top").press("Enter");
  await expect(window.title).toHaveText("Top");
});

test("a hierarchy that is too deep for its pane says what is out of view, and leads there", async ({
  launch,
  scratch,
}) => {
  const chain = Array.from({ length: 20 }, (_, index) => `class Level${index + 1} : Level${index};`);
  const file = scratch.write("deep.td", `class Level0; ${chain.join("\n")} def Leaf : Level20;`);
  const window = await Workbench.of(launch([file, "--record", "Leaf"]));
  await window.tab("Hierarchy").click();
  const graph = window.page.getByRole("group", { name: "Hierarchy graph" });
  const [left, right] = [window.button(/more to the left$/), window.button(/more to the right$/)];
  await expect(graph.getByRole("img", { name: "Leaf" })).toBeInViewport();
  await expect(left).toBeVisible();
  await expect(right).toBeHidden();
  await window.expectAccessible();

  for (let clicks = 0; clicks < 20 && (await left.isVisible()); clicks++) await left.click();
  await expect(window.link(graph, "Level0")).toBeInViewport({ ratio: 1 });
  await expect(right).toBeVisible();
  await window.button("Fit").click();
  await expect(right).toBeHidden();
});

test("in the smallest window, a wide number keeps one line beside its other bases", async ({ launch, scratch }) => {
  const file = scratch.write("a.td", "def A { bits<64> AFieldWithQuiteALongName = 0x80000128; }");
  const window = await Workbench.of(launch([file, "--record", "A.AFieldWithQuiteALongName"]));
  await window.app.resize(1280, 720);
  await window.page.waitForFunction(() => innerWidth === 1280);
  const row = window.field("AFieldWithQuiteALongName");
  await expect(row).toHaveAttribute("aria-selected", "true");
  const lines = (element: HTMLElement) => element.offsetHeight / parseFloat(getComputedStyle(element).lineHeight);
  expect(await row.locator(".value").evaluate(lines)).toBe(1);
});

test("in the smallest window, a long name is not cut for its type, and all shortcuts are in view", async ({
  launch,
  scratch,
}) => {
  const [name, type] = ["ARatherLongNameForAVariable", "AClassWithAnEvenLongerNameThanThatOne"];
  const window = await Workbench.of(launch([scratch.write("a.td", `class ${type}; defvar ${name} = []<${type}>;`)]));
  await window.app.resize(1280, 720);
  await window.page.waitForFunction(() => innerWidth === 1280);
  await window.goTo(name);
  await expect(window.title).toHaveText(name);
  const isCut = (element: HTMLElement) => {
    const text = document.createRange();
    text.selectNodeContents(element);
    return text.getBoundingClientRect().width > element.getBoundingClientRect().width + 0.02;
  };
  expect(await window.title.evaluate(isCut)).toBe(false);

  await window.app.menu("shortcuts");
  await window.dialog("Keyboard shortcuts").waitFor();
  const body = window.dialog("Keyboard shortcuts").locator(".dialog-body");
  expect(await body.evaluate((element) => element.scrollHeight - element.clientHeight)).toBe(0);
});
