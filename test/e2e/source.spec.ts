import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "./fixture.ts";
import { SourcePane } from "./pages/source.ts";
import { EXAMPLE } from "./pages/workbench.ts";

test("names lead to values, definitions and references, by pointer", async ({ launch }) => {
  const source = await SourcePane.of(launch([EXAMPLE, "--record", "DIV32rr"]));
  const { page, workbench } = source;
  await expect(source.title).toHaveText("FinchInstructions.td:35");

  await source.name('def "32rr"', "mnemonic").hover();
  await expect(source.card).toContainText("template argument string mnemonic of LongOp");
  await expect(source.card.getByRole("definition")).toHaveText('"div"');
  await workbench.expectAccessible();

  await source.name('def "32rr"', "RegRegInst").click({ modifiers: ["ControlOrMeta"] });
  await expect(source.title).toHaveText("FinchFormats.td:49");
  await expect(source.marked).toHaveText("RegRegInst");
  await expect(workbench.title).toHaveText("DIV32rr");
  await page.keyboard.press("Alt+ArrowLeft");
  await expect(source.title).toHaveText("FinchInstructions.td:35");
  await expect(source.marked).toHaveText("RegRegInst");

  await source.name('def "32rr"', "Word").hover();
  await source.card.getByRole("link", { name: "References" }).click();
  await expect(source.foundTitle).toHaveText(/^\d+ references to def Word$/);
  await source.found.filter({ hasText: "definition" }).click();
  await expect(source.title).toHaveText("FinchRegisters.td:43");
  await workbench.expectAccessible();
});

test("the same by keyboard", async ({ launch, scratch }) => {
  const text = "class Shape<int sides> {\n  int Sides = sides;\n}\nforeach n = [3, 4] in\ndef Shape#n : Shape<n>;\n";
  const source = await SourcePane.of(launch([scratch.write("shapes.td", text), "--record", "Shape4"]));
  const { page, workbench } = source;
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await source.show("shapes.td:2");
  await source.text.focus();
  await press("End", "ArrowLeft", "Space");
  await expect(source.card.getByRole("definition")).toHaveText("4");
  await press("Escape");
  await expect(source.card).toBeHidden();

  await press("x", "Backspace", "Delete", "F12");
  await expect(source.title).toHaveText("shapes.td:1");
  await expect(source.line("Sides =")).toHaveText("  int Sides = sides;");
  await press("Shift+F12");
  await expect(source.found).toHaveText([/shapes.td/, /^1 class Shape.*definition/, /^2 int Sides/]);
  await expect(workbench.filter("Filter by line or file")).toBeFocused();
  await press("ArrowDown", "End");
  await expect(source.title).toHaveText("shapes.td:2");

  await source.text.focus();
  await press("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "Enter");
  await expect(workbench.field("Sides")).toHaveAttribute("aria-selected", "true");

  await source.show("shapes.td:4");
  await expect(source.note("foreach")).toHaveText("made 2 defs");
  await source.text.focus();
  await press("F12");
  await expect(workbench.notices).toContainText("Put the cursor on a name");
  await press("Enter");
  await expect(source.found).toHaveText(["Shape3", "Shape4"]);
});

test("notes lead to the defs that a statement made, and to a let's fate", async ({ launch }) => {
  const source = await SourcePane.of(launch([EXAMPLE]));
  const { workbench } = source;
  await source.show("FinchInstructions.td:23");
  await source.note("defm SUB").click();
  await expect(source.foundTitle).toHaveText('8 defs made by defm SUB : ALU<0x02, "sub", sub>;');
  await workbench.filter("Filter by name").fill("32ri");
  await expect(source.found).toHaveText(["SUB32ri", "SUB32ri_S"]);
  await source.found.last().click();
  await expect(workbench.title).toHaveText("SUB32ri_S");

  await source.show("FinchInstructions.td:39");
  await expect(source.note("[HasMultiply, HasHalf]")).toHaveText("never wins, loses in 2 defs");
  await source.note("[HasMultiply, HasHalf]").click();
  await expect(workbench.tab("Lets")).toHaveAttribute("aria-selected", "true");
  await expect(workbench.pane("Lists")).toContainText("MUL16rr");
});

test("the include tree opens files and follows the source", async ({ launch }) => {
  const source = await SourcePane.of(launch([EXAMPLE, "--record", "R0"]));
  await source.workbench.app.menu("showFiles");
  await expect(source.files).toHaveCount(7);
  await expect(source.file("FinchRegisters.td")).toHaveAttribute("aria-selected", "true");
  await source.workbench.filter("Filter files").fill("sched");
  await expect(source.files).toHaveText([/^Finch.td/, /^FinchSchedule.td/]);
  await source.workbench.app.menu("toggleSource");
  await expect(source.pane).toBeHidden();
  await source.files.last().click();
  await expect(source.title).toHaveText("FinchSchedule.td:1");
  await source.workbench.expectAccessible();
});

test("multiclasses, defsets and defvars have pages", async ({ launch }) => {
  const source = await SourcePane.of(launch([EXAMPLE]));
  const { workbench } = source;
  const rows = workbench.pane("Record").getByRole("treeitem");
  await workbench.goTo("ALUForms");
  await expect(workbench.title).toHaveText("ALUForms");
  await expect(source.marked).toHaveText("ALUForms");
  await expect(workbench.pane("Record")).toContainText("The register and the immediate form");
  await expect(rows.filter({ hasText: "Used by" })).toHaveText("Used by 2");
  await workbench.expectAccessible();
  await rows.filter({ hasText: "def ri_S" }).getByRole("link", { name: "10 defs" }).click();
  await expect(source.found).toHaveCount(10);

  await workbench.goTo("GeneralRegisters");
  await expect(rows.filter({ hasText: /^Members/ })).toHaveText("Members 16");
  await workbench.goTo("Conditions");
  await expect(rows).toHaveText(["Used by 3", /!range/, /\[index\]/, /Patterns/, "Items 3", '"eq"', '"ne"', '"lt"']);
  await expect(source.title).toHaveText("FinchInstructions.td:64");
});

test("places are exact in a long file with CR LF and text beyond ASCII", async ({ launch, scratch }) => {
  const filler = Array.from({ length: 13_000 }, (_, index) => `def Filler${index}; // é𝄞 <b>text</b>`);
  const lines = [...filler, '/* 𝄞é */ def Last { string Note = "needle"; }', "// Needle, needles"];
  const file = scratch.write("long.td", lines.join("\r\n"));
  const source = await SourcePane.of(launch([file, "--record", "Last"]));
  const { page, workbench } = source;
  await expect(source.marked).toHaveText("Last");
  await expect(source.marked).toBeInViewport();
  await expect(source.line("Filler12999")).toHaveText("def Filler12999; // é𝄞 <b>text</b>");

  await page.keyboard.press("ControlOrMeta+f");
  await source.findBox.fill("needle");
  await expect(source.tally).toHaveText("1 of 3");
  await page.keyboard.press("Shift+Enter");
  await expect(source.tally).toHaveText("3 of 3");
  await workbench.button("Match whole words").click();
  await expect(source.tally).toHaveText("1 of 2");
  await workbench.button("Match case").click();
  await expect(source.tally).toHaveText("1 of 1");
  await source.findBox.fill("nowhere");
  await expect(source.tally).toHaveText("No matches");
  await source.findBox.fill("Filler6000");
  await expect(source.name("Filler6000;", "def")).toBeInViewport();
  await workbench.expectAccessible();
  await page.keyboard.press("Escape");
  await expect(source.text).toBeFocused();
  expect(await source.selection()).toBe("Filler6000");

  await workbench.link(workbench.pane("Record"), "long.td:13001").click();
  await expect(source.marked).toBeInViewport();
});

test("a jump to another file lands on its line, with colours and notes wherever it is scrolled", async ({
  launch,
  scratch,
}) => {
  const lines = Array.from({ length: 2_000 }, (_, index) => `def D${index + 1} : C { let N = ${index + 1}; }`);
  scratch.write("long.td", lines.join("\n"));
  const root = scratch.write("short.td", 'class C { int N = 0; }\ninclude "long.td"\n');
  const source = await SourcePane.of(launch([root]));
  const expectWhole = async (name: string) => {
    await expect(source.name(`def ${name} `, name)).toBeInViewport();
    await expect(source.note(`def ${name} `)).toHaveText("wins in 1 def");
  };
  await source.workbench.goTo("D1500");
  await expectWhole("D1500");
  await expectWhole("D1504");

  // Neither the pointer nor the focus is in the pane.
  await source.pane.evaluate((pane) => pane.setAttribute("data-maximized", ""));
  await expectWhole("D1525");
  await source.page.keyboard.press("Escape");

  await source.workbench.goTo("D700");
  await expectWhole("D700");
  await source.marked.hover();
  await source.page.mouse.wheel(0, 18 * 300);
  await expectWhole("D1000");
});

test("a file that arrives while the pane is not drawn is not drawn whole", async ({ launch, scratch }) => {
  scratch.write("long.td", Array.from({ length: 3_000 }, (_, index) => `def D${index + 1};`).join("\n"));
  const source = await SourcePane.of(launch([scratch.write("short.td", 'include "long.td"\n')]));
  const editor = (await source.pane.locator(".cm-editor").elementHandle())!;
  // So it is until the first file has been read.
  const drawn = await editor.evaluateHandle(async (editor) => {
    const drawn = { most: 0 };
    const count = () => (drawn.most = Math.max(drawn.most, editor.querySelectorAll(".cm-line").length));
    new MutationObserver(count).observe(editor, { childList: true, subtree: true });
    editor.parentElement!.hidden = true;
    // CodeMirror measures itself a moment after this event.
    dispatchEvent(new Event("resize"));
    await new Promise((resolve) => setTimeout(resolve, 500));
    return drawn;
  });
  await source.show("long.td:2000");
  await editor.evaluate((editor) => void (editor.parentElement!.hidden = false));
  await expect(source.line("def D2000;")).toBeInViewport();
  expect((await drawn.jsonValue()).most).toBeLessThan(500);
});

test("a place of several lines is marked without their indentation", async ({ launch, scratch }) => {
  const file = scratch.write("a.td", "class C<int n> {\n  int N = !add(n,\n\n               1);\n}\ndef D : C<1>;");
  const source = await SourcePane.of(launch([file, "--record", "D.N"]));
  const steps = source.page.getByRole("tree", { name: "Steps" });
  await steps.press("End");
  await steps.press("ArrowRight");
  await expect(async () => {
    await steps.press("ArrowDown");
    expect(await source.marked.allTextContents()).toEqual(["!add(n,", "1)"]);
  }).toPass();
});

test("a reload shows the new text, and keeps the place that was scrolled to", async ({ launch, scratch }) => {
  const text = (value: number) => `def First;\n${"\n".repeat(500)}def Last { int N = ${value}; }\n`;
  const source = await SourcePane.of(launch([scratch.write("edit.td", text(1)), "--record", "First"]));
  await expect(source.marked).toHaveText("First");
  await source.text.press("ControlOrMeta+End");
  await expect(source.line("int N = 1")).toBeInViewport();
  await source.workbench.app.reloadedBy(() => scratch.write("edit.td", text(2)));
  await expect(source.line("int N = 2")).toBeInViewport();
  await source.page.keyboard.press("Shift+ArrowUp");
  expect(await source.selection()).toContain("def Last");
});

test("an error is written beside its line, and text that is switched off says so", async ({ launch, scratch }) => {
  const file = scratch.write("broken.td", "#ifdef OFF\ndef A;\n#endif\ndef B : Missing;\n");
  const source = await SourcePane.of(launch([file]));
  await expect(source.line("#ifdef")).toContainText("switched off");
  await expect(source.note("def B")).toHaveText(/^error: .*Missing/);
  await source.workbench.expectAccessible();
});

test("the cursor's place opens in the editor", async ({ launch, scratch }) => {
  const file = scratch.write("a b.td", "class A;\ndef Here : A;\n");
  const log = scratch.path("opened.json");
  const editor = scratch.write(
    "editor.cjs",
    `require("fs").writeFileSync(${JSON.stringify(log)}, process.argv.slice(2).join("|"));`,
  );
  const source = await SourcePane.of(launch([file, "--record", "Here"]));
  const editorCommand = `"${process.execPath}" "${editor}" {file} {line} {column}`;
  await source.workbench.app.call("changeSettings", { editorCommand });
  await expect(source.marked).toHaveText("Here");
  await source.workbench.button("Open in Editor").click();
  await expect.poll(() => existsSync(log) && readFileSync(log, "utf8")).toBe(`${file}|2|5`);
});

test("a large file of IR is shown, and its nodes are links", async ({ launch, scratch }) => {
  const nodes = Array.from({ length: 60_000 }, (_, n) => `!${n} = !{!${n + 1}, !"${"padding ".repeat(15)}"}`);
  const file = scratch.write("large.ll", ["!root = !{!0}", ...nodes, '!60000 = distinct !{!"end"}'].join("\n"));
  const source = await SourcePane.of(launch([file, "--record", "!59999"]));
  await expect(source.title).toHaveText("large.ll:60001");
  await source.name("!59999 = ", "!60000").click({ modifiers: ["ControlOrMeta"] });
  await expect(source.title).toHaveText("large.ll:60002");
  await source.page.keyboard.press("Enter");
  await expect(source.workbench.title).toHaveText("!60000");
});
