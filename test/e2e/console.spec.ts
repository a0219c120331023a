import { expect, test } from "./fixture.ts";
import { ConsolePage } from "./pages/console.ts";

const source = (size: number) => `class Op<int bytes, string note = "none"> {
  int Size = !mul(bytes, 8);
  string Note = note;
}
class Pair<Op first> { Op First = first; int Twice = !add(first.Size, first.Size); }
class Forever<int n> { int v = Forever<!add(n, 1)>.v; }
def Add : Op<${size}>;
`;

test("the console opens on demand, completes, evaluates, and keeps a history", async ({ launch, scratch }) => {
  const file = scratch.write("a.td", source(2));
  const app = await launch([file]);
  const view = new ConsolePage(app);
  const { keyboard } = app.page;
  await app.loaded();
  await expect(view.tab("Defs")).toBeVisible();
  await expect(view.tab("Console")).toBeHidden();
  await view.goTo(">console");
  await expect(view.prompt).toBeFocused();

  await keyboard.type("!ad");
  await view.suggested("!add(");
  await keyboard.press("Tab");
  await keyboard.type("Add.Si");
  await view.suggested("Size");
  await keyboard.press("Tab");
  await keyboard.type(", Op<");
  await expect(view.pane("Lists").getByText('Op<int bytes, string note = "none">')).toBeVisible();
  await keyboard.type("1>.Size)");
  await keyboard.press("Enter");
  await expect(view.valueOf(view.entries.first())).toHaveText("24");
  await view.entries.first().getByRole("button", { name: "Copy the value" }).click();
  await expect.poll(() => app.clipboard()).toBe("24");

  const faulty = await view.evaluate("!add(1, Adx)");
  await expect(faulty).toContainText("did you mean 'Add'");
  await expect(faulty.getByRole("mark")).toHaveText("Adx");

  await keyboard.type("draft ");
  await keyboard.press("ArrowUp");
  await expect(view.prompt).toHaveValue("!add(1, Adx)");
  await keyboard.press("ArrowDown");
  await expect(view.prompt).toHaveValue("draft ");
  await app.close();

  const again = new ConsolePage(await launch([file]));
  await again.app.loaded();
  await again.page.keyboard.press("ControlOrMeta+Shift+y");
  await expect(again.prompt).toBeFocused();
  await again.page.keyboard.press("ArrowUp");
  await again.page.keyboard.press("ArrowUp");
  await expect(again.prompt).toHaveValue("!add(Add.Size, Op<1>.Size)");
});

test("inside a record, with steps and new instances, through an update", async ({ launch, scratch }) => {
  const app = await launch([scratch.write("a.td", source(2)), "--record", "Add"]);
  const view = new ConsolePage(app);
  await expect(view.title).toHaveText("Add");
  await app.menu("console");
  const runaway = await view.evaluate("Forever<0>.v");
  await expect(runaway).toContainText("recurs");

  const sum = await view.evaluate("!add(Size, bytes)");
  await expect(view.valueOf(sum)).toHaveText("18");
  await sum.getByRole("button", { name: "Steps", exact: true }).click();
  await sum.getByRole("treeitem", { name: /Size = 16/ }).click();
  await expect(sum.getByRole("mark")).toHaveText("Size");
  await view.link(sum, "Explain Size").click();
  await expect(view.pane("Explanation")).toContainText("Why Size has this value");

  const pair = await view.evaluate("Pair<Op<5>>");
  await expect(view.valueOf(pair)).toHaveText("Pair<Op<5>>");
  await expect(pair.getByRole("group", { name: "Fields of Pair<Op<5>>" })).toContainText("Twice80");
  await view.link(pair, "Op<5>").click();
  await view.link(pair.getByRole("group", { name: "Fields of Op<5>" }), "Size").click();
  await expect(pair.getByRole("tree", { name: "Steps" })).toContainText("!mul(bytes, 8)");
  await expect(view.title).toHaveText("Add");
  await view.expectAccessible();

  await app.reloadedBy(() => scratch.write("a.td", source(3)));
  await expect(view.valueOf(sum)).toHaveText("27");
  await view.link(runaway, "Evaluate again").click();
  await expect(runaway).not.toContainText("Outdated");

  await app.page.getByRole("checkbox", { name: "Inside Add" }).uncheck();
  await expect(await view.evaluate("Size")).toContainText("is not defined");
  await view.button("Clear the console").click();
  await view.tab("Defs").click();
  await expect(view.tab("Console")).toBeHidden();
});
