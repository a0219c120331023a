import { readFileSync } from "node:fs";
import { expect, test } from "./fixture.ts";
import { ChangesPage, ComparePage, UsedByPage } from "./pages/comparing.ts";
import { DefTablePage } from "./pages/def-table.ts";
import { EXAMPLE, Workbench } from "./pages/workbench.ts";

const SOURCE = `
def ins; def GPR;
class Memory<dag base> { dag Base = base; }
class Inst<int size, dag operands> { int Size = size; dag Operands = operands; bit isCheap = 1; }
def ADD : Inst<4, (ins GPR:$a)>;
def LOAD : Inst<8, (ins Memory<(ins GPR)>:$address)>;
def NOP : Inst<4, (ins)>;
`;

test("Used by leads through dags and anonymous records, and on to the user or the table", async ({
  launch,
  scratch,
}) => {
  const workbench = await Workbench.of(launch([scratch.write("cpu.td", SOURCE), "--record", "GPR"]));
  const usedBy = new UsedByPage(workbench.page);
  await usedBy.open();
  await expect(usedBy.groups).toHaveText(["Inst.Operands 2", "Memory.Base 1"]);
  await expect(usedBy.users).toHaveText([/^ADD cpu.td:5/, /^LOAD cpu.td:6through Memory/, /^Memory/]);
  await workbench.expectAccessible();

  await usedBy.groups.last().click();
  await expect(usedBy.users).toHaveCount(2);
  await usedBy.filter.fill("load");
  await expect(usedBy.users).toHaveCount(1);
  await workbench.pick(usedBy.users);
  await expect(workbench.title).toHaveText("LOAD");
  await expect(workbench.field("Operands")).toHaveAttribute("aria-selected", "true");

  await workbench.app.menu("back");
  await expect(usedBy.filter).toHaveValue("load");
  await workbench.button("3 defs").click();
  await expect(new DefTablePage(workbench.page).names).toHaveText(["ADD", "LOAD", /^\w+<.*> anonymous_0 at /]);
});

test("rows picked in the table stand side by side", async ({ launch, scratch }) => {
  const workbench = await Workbench.of(launch([scratch.write("cpu.td", SOURCE)]));
  const table = new DefTablePage(workbench.page);
  const compare = new ComparePage(workbench.page);
  await table.name("ADD").click({ modifiers: ["ControlOrMeta"] });
  await table.name("NOP").click();
  await table.grid.press("Space");
  await table.button("Compare").click();
  await expect(compare.headers).toHaveText(["Field", "ADD", "NOP"]);
  await expect(compare.fields).toHaveText(["Operands"]);

  await compare.add("load");
  await expect(compare.cells("Size")).toHaveText(["4", "4", "8"]);
  await compare.pane.getByRole("checkbox", { name: "Differences only" }).uncheck();
  await expect(compare.fields).toHaveText(["Size", "Operands", "isCheap"]);
  await workbench.expectAccessible();

  await workbench.button("Remove ADD").click();
  await expect(compare.cells("Size")).toHaveText(["4", "8"]);
  await compare.cells("Size").last().click();
  await workbench.button("Why this value").click();
  await expect(workbench.title).toHaveText("LOAD");
  await expect(workbench.field("Size")).toHaveAttribute("aria-selected", "true");
});

test("after an edit, Changes lists what it changed, but no renumbering", async ({ launch, scratch }) => {
  const workbench = await Workbench.of(launch([scratch.write("cpu.td", SOURCE)]));
  const changes = new ChangesPage(workbench.app);
  await changes.open();
  await expect(changes.pane.getByText("No changes to show")).toBeVisible();

  scratch.write(
    "cpu.td",
    SOURCE.replace("def ADD : Inst<4", "def : Memory<(ins)>; def ADD : Inst<2").replace(/def NOP.*/, ""),
  );
  await changes.ungroup();
  await expect(changes.rows).toHaveText(["changed ADD Size", "removed NOP", /^added Memory/]);
  await expect(workbench.tab("Changes")).toHaveText("Changes 3");
  await changes.rows.first().click();
  await expect(workbench.title).toHaveText("ADD");
  await expect(changes.details.getByRole("deletion")).toHaveText("4");
  await expect(changes.details.getByRole("insertion")).toHaveText("2");
  await workbench.expectAccessible();

  await changes.counts.nth(1).click();
  await expect(changes.rows).toHaveText(["removed NOP"]);
  await changes.rows.click();
  await expect(changes.details.getByRole("definition")).toHaveText(["Inst", "4", "(ins)", "1"]);
});

test("a swap is a change of its own kind, and hidden changes are not taken for none", async ({ launch, scratch }) => {
  const workbench = await Workbench.of(launch([scratch.write("cpu.td", "def A; def B; def C { int x; }")]));
  const changes = new ChangesPage(workbench.app);
  await changes.open();
  scratch.write("cpu.td", "def B; def C { int x; } def A; multiclass M { def x; }");
  await expect(changes.rows).toHaveText(["reordered A", "added multiclass M"]);
  await expect(workbench.tab("Changes")).toHaveText("Changes 2");
  await expect(changes.counts.last()).toHaveText("1 reordered");
  await changes.rows.first().click();
  await expect(changes.details.getByRole("insertion")).toHaveText("C");
  await workbench.expectAccessible();

  scratch.write("cpu.td", "def B; def C { field int x; } def A; multiclass M { def x; }");
  await expect(changes.rows).toHaveText(["changed C x"]);
  await changes.pane.getByRole("checkbox", { name: "Only changes of value" }).check();
  await expect(changes.pane.getByText("All changes are hidden")).toBeVisible();
});

test("in IR, Changes lists the instructions whose attachments changed", async ({ launch, scratch }) => {
  const module = (side: string) => readFileSync(new URL(`../cases/diff/lost.${side}.ll`, import.meta.url), "utf8");
  const workbench = await Workbench.of(launch([scratch.write("f.ll", module("old"))]));
  const changes = new ChangesPage(workbench.app);
  await changes.open();
  scratch.write("f.ll", module("new"));
  await expect(changes.rows).toHaveText([
    /debug record @f:5 .*poison/,
    /@f:7 %b = mul.* !dbg$/,
    /@f:8 %c = mul.* !dbg$/,
  ]);
  await changes.rows.last().click();
  await expect(changes.details.getByRole("insertion").first()).toHaveText("!10 DILocation 3:3");
});

test("compares a file with itself under other defines", async ({ launch }) => {
  const workbench = await Workbench.of(launch([EXAMPLE]));
  const changes = new ChangesPage(workbench.app);
  await changes.compareWith({ defines: "FINCH_TINY" });
  // llvm-tblgen makes 193 defs of the example, and 188 with FINCH_TINY.
  await expect(changes.counts.first()).toHaveText("5 added");
  await expect(changes.counts.nth(1)).toHaveText("0 removed");
  await changes.pane.getByRole("searchbox").fill("div32");
  await expect(changes.rows).toHaveText(["added DIV32rr"]);

  await workbench.button("Close the comparison").click();
  await expect(workbench.button("Close the comparison")).toBeHidden();
  await expect(changes.rows).toHaveCount(0);
});
