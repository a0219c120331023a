import { expect, test } from "./fixture.ts";
import { Answer } from "./pages/answer.ts";
import { Explanation } from "./pages/explanation.ts";
import { EXAMPLE } from "./pages/workbench.ts";

test("the evaluated expression, and why a part is there", async ({ launch }) => {
  const explanation = await Explanation.of(launch([EXAMPLE]));
  const { workbench, source } = explanation;
  const answer = new Answer(explanation);

  await test.step("names have their values, and the branch not taken is dimmed, in the source too", async () => {
    await explanation.open("SUB32ri_S.Defs");
    await expect(answer.evaluated).toContainText("Defs = !if(setsFlags 1, [FLAGS], []) [FLAGS]");
    await expect(answer.evaluated.locator(".untaken")).toHaveText("[]");
    await expect.poll(() => answer.valuesInSource("let Defs")).toEqual(["1", "[FLAGS]"]);
    await expect(source.line("let Defs").locator(".untaken")).toHaveText("[]");
    await answer.open("setsFlags");
    await expect(answer.evaluated).toContainText(/setsFlags = true .*FinchInstructions.td:8/);
  });

  await test.step("an item leads to its text and its condition", async () => {
    await answer.part("FLAGS").click();
    await expect(answer.reasons).toHaveText([/^FLAGS .*FinchFormats.td:44/, "Defs", /^setsFlags is true/]);
    await expect(source.marked).toHaveText("FLAGS");
    await workbench.expectAccessible();
  });

  await test.step("another def has its own values", async () => {
    await explanation.open("SUB32ri.Defs");
    await expect(answer.why).toBeHidden();
    await expect.poll(() => answer.valuesInSource("let Defs")).toEqual(["0", "[]"]);
  });

  await test.step("a piece of a string moves the source to the defm that passed it, and the keys go on", async () => {
    await explanation.open("SUB32ri_S.AsmString");
    await answer.part("sub").click();
    await expect(source.title).toHaveText("FinchInstructions.td:23");
    await expect(source.marked).toHaveText('"sub"');
    await workbench.page.keyboard.press("ArrowRight");
    await expect(source.marked).toHaveText('"s"');
  });

  await test.step("a slice of the encoding leads to the number that was passed", async () => {
    await explanation.open("SUB32ri_S.Inst");
    await workbench.button(/^Bits 29-24/).click();
    await expect(source.marked).toHaveText("0x02");
  });
});
