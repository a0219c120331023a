import { expect, test } from "./fixture.ts";
import { Explanation } from "./pages/explanation.ts";

const SOURCE = `class Inst<bit wide = 0> {
  int Size = 0;
  bits<3> Form = 5; bit Wide = wide; bits<13> offset;
  bits<64> TSFlags = 0;
  let TSFlags{2...0} = Form;
  let TSFlags{3} = Wide;
  bits<32> Inst = 0;
  let Inst{31} = offset{12}; let Inst{30...25} = offset{10...5}; let Inst{11...8} = offset{4...1}; let Inst{7} = offset{11};
  let Inst{6...4} = Form;
}
let Size = 4 in
def First : Inst;
def Second : Inst<1>;
multiclass Forms<bit masked> { def rr : Inst; if masked then def rk : Inst; }
defm ADD : Forms<0>;
def Many { int f;
${Array.from({ length: 200 }, (_, index) => `let f = ${index};`).join("\n")}
}`;

test("why not, packed fields, and many writes", async ({ launch, scratch }) => {
  const explanation = await Explanation.of(launch([scratch.write("forms.td", SOURCE)]));
  const { workbench, writes } = explanation;
  const { page } = workbench;
  await workbench.app.resize(1280, 720);

  await test.step("a default shows the let that just misses it", async () => {
    await explanation.open("Second.Size");
    const missed = page.getByRole("list", { name: "Lets that do not reach it" }).getByRole("listitem");
    await expect(missed).toHaveText([/^let Size = 4 forms.td:11It has no braces.* It reaches First\.$/]);
    await workbench.expectAccessible();
    await workbench.link(missed, "First").click();
    await expect(writes.first()).toHaveText(/^Wins: +4/);
    await workbench.link(explanation.pane, "Expected another let to apply?").click();
    await expect(explanation.pane).toContainText("No let of this field nearby misses this record.");
  });

  await test.step("a let says what it does in the selected record", async () => {
    await workbench.link(writes.first(), "Let").click();
    await expect(explanation.selectedLet.getByRole("note")).toContainText("It wins in First.");
    await workbench.goTo("Second");
    await expect(explanation.selectedLet.getByRole("note")).toContainText("It does not reach Second. It has no braces");
  });

  await test.step("a packed field has each slice's name and value", async () => {
    await explanation.open("Second.TSFlags");
    await expect(writes.filter({ hasText: /^Wins/ })).toContainText(["63-4 0", "3 Wide = 1", "2-0 Form = 5"]);
    await workbench.expand(workbench.field("TSFlags"));
    await workbench.button("Bits 2-0: Form = 5").click();
    await expect(writes.first()).toContainText("2-0 Form = 5");
  });

  await test.step("an encoding of 32 bits is one row", async () => {
    await explanation.open("Second.Inst");
    const slices = page.getByRole("group", { name: "Encoding of Inst" }).getByRole("button");
    await expect(slices).toHaveCount(7);
    const tops = await slices.evaluateAll((all) => all.map((slice) => slice.getBoundingClientRect().top));
    expect(new Set(tops).size).toBe(1);
    await expect(slices.last()).toBeInViewport({ ratio: 0.9 });
  });

  await test.step("many writes come in pages", async () => {
    await explanation.open("Many.f");
    await expect(writes).toHaveCount(40);
    await workbench.button("Next writes").click();
    await expect(writes.first()).toHaveText(/^Loses: +159 /);
    await workbench.button("Last writes").click();
    await expect(writes).toHaveText([/^Loses: +\? /]);
  });
});
