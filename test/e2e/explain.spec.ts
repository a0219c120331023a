import { expect, test } from "./fixture.ts";
import { Explanation } from "./pages/explanation.ts";
import { EXAMPLE } from "./pages/workbench.ts";

test("origin and writes", async ({ launch }) => {
  const explanation = await Explanation.of(launch([EXAMPLE]));
  const { workbench, source, pane, writes } = explanation;

  await test.step("each piece of a name leads to the text that gave it", async () => {
    await workbench.goTo("SUB32ri_S");
    await workbench.link(workbench.pane("Record"), "made by").click();
    await expect(explanation.namePieces).toHaveText([/^SUB .*:23$/, /^32 .*:16$/, /^ri_S .*:10$/]);
    await expect(explanation.origin).toHaveText([/^defm SUB .*ALU<0x02/, /^defm "32"/, /^def ri_S/]);
    await workbench.title.getByText("32", { exact: true }).click();
    await expect(source.title).toHaveText("FinchInstructions.td:16");
    await workbench.expectAccessible();
    await workbench.goTo("PseudoADD32rr_WIDE_TIED");
    await expect(explanation.origin).toHaveText([/^foreach base = ADD32rr/, /^if base.isCommutable/, /^def Pseudo/]);
  });

  await test.step("the winner is first and in the source pane, and the losers are struck out", async () => {
    await explanation.open("DIV16rr.Predicates");
    await expect(writes).toHaveText([/^Wins: .*:48/, /^Loses: .*:44/, /^Loses: .*:39.*a let around a defm/, /^Loses/]);
    await expect(pane.locator("s")).toHaveText(["[HasMultiply]", "[HasMultiply, HasHalf]", "[]"]);
    await expect(source.title).toHaveText("FinchInstructions.td:48");
    expect(await explanation.copy(pane)).toMatch(/^DIV16rr.Predicates = \[HasDivide\]\n[^]*loses +\S+:39 /);
    await workbench.pick(workbench.field("Sched"));
    await expect(source.title).toHaveText("FinchInstructions.td:34");
  });

  await test.step("a slice of the encoding shows the writes of its bits", async () => {
    await explanation.open("SUB32ri_S.Inst");
    await expect(writes.filter({ hasText: /^Wins/ })).toContainText(["31-30", "29-24", "23-20", "13-12", "11-0"]);
    await workbench.button("Bits 11-0: imm{11-0}").click();
    await expect(writes).toHaveText([/^Wins: 11-0 imm/, /^Loses: +0 FinchFormats.td:43/, /^Loses: +\?/]);
    await expect(source.title).toHaveText("FinchFormats.td:63");
    await workbench.button("Bits 11-0").click();
    await expect(writes).toHaveCount(9);
  });

  await test.step("a class's field stays an expression", async () => {
    await explanation.open("RegImmInst.Size");
    await expect(writes).toHaveText([/^Wins: +4 FinchBase.td:77/]);
    await workbench.button("Origin").click();
    await expect(explanation.origin).toHaveText([/^class RegImmInst/]);
  });
});

test("stepping and following", async ({ launch }) => {
  const explanation = await Explanation.of(launch([EXAMPLE]));
  const { workbench, source, pane, steps, current } = explanation;
  await explanation.open("PseudoADD32rr_WIDE.BaseInstr");

  await test.step("buttons", async () => {
    await expect(steps).toHaveText([/^declare/, /^inherit Pseudo<2>/, /^substitute foreach base/]);
    await explanation.step("forward");
    await explanation.step("forward");
    await expect(source.marked).toHaveText("Pseudo<2>");
    await explanation.step("into");
    await expect(current.getByRole("deletion")).toHaveText("NAME");
    await expect(source.marked).toHaveText("NAME");
    await explanation.step("back");
    await explanation.step("over");
    await expect(current).toHaveText(/^substitute/);
  });

  await test.step("keys", async () => {
    await expect(explanation.tree).toBeFocused();
    await explanation.press("ArrowRight");
    await explanation.press("ArrowDown");
    await expect(current.getByRole("deletion")).toHaveText("!cast<string>(ADD32rr)");
    await expect(current.getByRole("insertion")).toHaveText('"ADD32rr"');
    await workbench.expectAccessible();
    await explanation.press("ArrowLeft");
    await explanation.press("ArrowLeft");
    await expect(current).toHaveAttribute("aria-expanded", "false");
    await explanation.press("Home");
    await explanation.press("Shift+ArrowDown");
    await expect(current).toHaveText(/^inherit/);
  });

  await test.step("into a call and the rounds of its fold", async () => {
    await explanation.descend(/^substitute/, /RealName<.*>.Name/, "while parsing", "!foldl", "3 of 4");
    await expect(current).toContainText('affix = "_WIDE"');
    await expect(source.title).toHaveText("FinchFormats.td:100");
  });

  await test.step("follow, and come back to the same step", async () => {
    await explanation.choose(/RealName<.*>.Name =/);
    await explanation.press("Enter");
    await expect(workbench.title).toHaveText(/^anonymous_\d+$/);
    await expect(explanation.inputs).toHaveText([/^pseudo = "PseudoADD32rr_WIDE"/]);
    await expect(explanation.tree).toBeFocused();
    await workbench.link(pane.getByRole("navigation"), "PseudoADD32rr_WIDE.BaseInstr").click();
    await expect(current).toHaveText(/^field RealName<.*>.Name/);
    await expect(source.title).toHaveText("FinchFormats.td:105");
    await expect(pane.getByRole("navigation")).toBeHidden();
    await explanation.press("Enter");
    await expect(workbench.title).toHaveText(/^anonymous_\d+$/);
    await workbench.app.menu("back");
    await expect(current).toHaveText(/^field RealName<.*>.Name/);
  });

  await test.step("an argument leads through every level, and an unset bit says why it stays", async () => {
    await explanation.open("SUB32ri_S.Inst");
    await explanation.descend("defm SUB", "opcode =");
    const levels = current.getByRole("list", { name: "Follow" }).getByRole("link");
    await expect(levels).toHaveText([/:33$/, /:60$/, /:10$/, /:16$/, /:23$/]);
    await levels.last().click();
    await expect(source.marked).toHaveText("0x02");
    await explanation.descend("final pass", "rd stays a reference");
    await expect(current).toContainText("how an encoding keeps its operands");
  });

  await test.step("steps that change nothing appear on request", async () => {
    await explanation.open("DIV32rr.Predicates");
    await expect(steps).toHaveText([/^declare/, /^let/, /^let/]);
    await pane.getByRole("checkbox", { name: "All steps" }).check();
    await expect(steps.filter({ hasText: /^inherit/ })).toHaveCount(4);
  });
});

test("a shared instance is explained by the use that led to it", async ({ launch, scratch }) => {
  const lines = [
    "class Width<int n> { int bytes = !div(n, 8); }",
    "class Load<Width w> { int size = w.bytes; }",
    "def First : Load<Width<32>>;",
    "def Second : Load<Width<32>>;",
  ];
  const path = scratch.write("shared.td", lines.join("\n"));
  const explanation = await Explanation.of(launch([path]));
  const { workbench, source, pane, inputs } = explanation;
  await explanation.open("Second.size");
  await explanation.descend("Load<Width<32>>", "Width<32>.bytes", /^inherit Width<32>/);
  await expect(source.title).toHaveText("shared.td:4");

  await workbench.link(inputs, "Width<32>.bytes").click();
  await expect(workbench.title).toHaveText("anonymous_0");
  await expect(inputs).toHaveText(["n = 32 argument of Width shared.td:4"]);
  await expect(workbench.pane("Record").first()).not.toContainText("shared.td:3");
  await pane.getByRole("button", { name: "Origin" }).click();
  await expect(explanation.origin).toHaveText([/Width<32>.*shared.td:4/]);

  await explanation.open("anonymous_0.bytes");
  await expect(inputs).toHaveText(["n = 32 argument of Width shared.td:3"]);
});

test("the timeline and the lets", async ({ launch }) => {
  const explanation = await Explanation.of(launch([EXAMPLE]));
  const { workbench, source, events, event, lets, selectedLet } = explanation;

  await test.step("an event shows the record as it stood", async () => {
    await workbench.goTo("SUB32ri_S");
    await workbench.tab("Timeline").click();
    await expect(events).toHaveText([/^begin/, /^inherit/, /^let/, /^let/, /^substitute/, /^substitute/, /^finish/]);
    await expect(event.getByRole("list", { name: "Final pass" }).getByRole("listitem")).toContainText([
      "Inst needs",
      "Defs needs setsFlags",
    ]);
    await workbench.expectAccessible();
    await events.filter({ hasText: "setsFlags = true" }).click();
    await expect(source.title).toHaveText("FinchInstructions.td:8");
    await expect(event.getByRole("listitem")).toHaveText(["setsFlags changed 0 1"]);
    await event.getByRole("checkbox", { name: "Only changes" }).uncheck();
    await expect(event.getByRole("listitem").filter({ hasText: /^Defs/ })).toContainText("!if(setsFlags, [FLAGS], [])");
    expect(await explanation.copy(workbench.pane("Record"))).toContain("Defs needs setsFlags");
  });

  await test.step("a let that never wins, its rivals and its defs", async () => {
    await workbench.tab("Lets").click();
    await workbench.button("Never win").click();
    await expect(lets).toHaveText([
      /^Predicates = \[HasMultiply, HasHalf\] overridden loses 2 around def "16rr" FinchInstructions.td:39$/,
    ]);
    await lets.click();
    await expect(source.title).toHaveText("FinchInstructions.td:39");
    await expect(selectedLet.getByRole("listitem")).toHaveText([/:44.* 1 def/, /:48.* 1 def/]);
    expect(await explanation.copy(selectedLet)).toContain("Wins in 0 defs, loses in 2.");
    await selectedLet.getByRole("option", { name: /^MUL16rr/ }).click();
    await expect(explanation.writes.first()).toHaveText(/^Wins: +\[HasMultiply\]/);
    await workbench.expectAccessible();
  });

  await test.step("from a write to its let, and the filter", async () => {
    await workbench.link(explanation.writes.first(), "Let").click();
    await expect(selectedLet).toContainText("loses in 2 of 4 defs");
    await expect(selectedLet.getByRole("option")).toHaveText(["MUL32rr", "MUL16rr"]);
    await workbench.button("All").click();
    await workbench.filter("Filter lets").fill("inst{11-0}");
    await expect(lets).toHaveText([/imm .* in class \w+ FinchFormats.td:63/, /offset .* FinchFormats.td:80/]);
  });
});

test("a long fold, a long value, and a record that the load failed in", async ({ launch, scratch }) => {
  const file = scratch.write(
    "a.td",
    `def Long { int N = 300; list<int> L = !foreach(i, !range(N), !add(i, 1000)); }
class R;
class Need<string s> { R Found = !cast<R>(s); }
def Broken : Need<"Nobody">;
`,
  );
  const explanation = await Explanation.of(launch([file]));
  const { workbench, steps, current } = explanation;

  await explanation.open("Long.L");
  await explanation.descend("final pass", "!foreach gives", /^round 1 of 300/);
  await steps.getByText("260 more steps").click();
  await expect(current).toHaveText(/^round 41 of 300/);
  await expect(current.getByRole("insertion")).toHaveText("1040");
  await expect(current).not.toContainText("150, 151");
  await workbench.link(current, "…").click();
  await expect(current).toContainText("150, 151");

  await explanation.open("Broken.Found");
  await explanation.descend(/^inherit/, "no record Nobody yet");
  await explanation.choose("it failed here");
  await expect(current).toContainText("finds no record named 'Nobody'");
  await expect(workbench.pane("Record")).toContainText("Not made, because of the error at");
  await workbench.tab("Timeline").click();
  await expect(explanation.events.last()).toHaveText(/^failed/);
});
