import { existsSync, readFileSync } from "node:fs";
import { CHANNELS } from "../../electron/contract.ts";
import { expect, test } from "./fixture.ts";
import { DefTablePage } from "./pages/def-table.ts";
import { EXAMPLE, Workbench } from "./pages/workbench.ts";

const SOURCE = `
class Encoding<int value> { int Value = value; }
def Short : Encoding<1>; def Long : Encoding<2>;
class Inst<string text, int size, Encoding encoding> { string Asm = text; int Size = size; Encoding Enc = encoding; }
def ADD : Inst<"=add", 4, Long>;
def MOV : Inst<"<b>mov</b>", 2, Short>;
def SUB : Inst<"sub", 8, Long>;
def : Inst<"nop", 1, Short>;
class Register; foreach i = 0...4999 in def R#i : Register;
`;

test("the box offers examples and completions, and marks faults in place", async ({ launch }) => {
  const workbench = await Workbench.of(launch([EXAMPLE]));
  const table = new DefTablePage(workbench.page);
  await expect(table.status).toHaveText("193 defs");

  await table.box.click();
  await table.suggestions.filter({ hasText: "Defs of a class" }).waitFor();
  await workbench.expectAccessible();
  await table.suggestions.filter({ hasText: "Defs of a class" }).click();
  await expect(table.box).toHaveValue(/^is:\w+$/);
  await expect(table.status).not.toHaveText("193 defs");

  await table.box.fill("div predic");
  await expect(table.suggestions).toHaveText([/^Predicates:/]);
  await table.box.press("Tab");
  await table.box.pressSequentially("HasD");
  await expect(table.suggestions).toHaveText([/^HasDivide/]);
  await table.box.press("ArrowDown");
  await table.box.press("Enter");
  await expect(table.box).toHaveValue("div Predicates:HasDivide");
  await expect(table.names).toHaveText(["DIV16rr", "DIV32rr"]);

  await table.box.fill("div Predicats:HasDivide");
  await expect(table.status).toHaveText("No def has a field named 'Predicats'; did you mean 'Predicates'?");
  await expect(table.box).toHaveAttribute("aria-invalid", "true");
  await expect(table.pane.locator("mark")).toHaveText("Predicats");
  await expect(table.names).toHaveText(["DIV16rr", "DIV32rr"]);
  await workbench.expectAccessible();

  await table.search("Predicates:HasDivid");
  await expect(table.pane.getByText("did you mean 'HasDivide'?")).toBeVisible();
});

test("columns are added, sorted, counted, moved and resized, and come back", async ({ launch, scratch }) => {
  const file = scratch.write("cpu.td", SOURCE);
  const workbench = await Workbench.of(launch([file]));
  const { page } = workbench;
  let table = new DefTablePage(page);
  await table.search("is:Inst");
  await table.menu("Hide", "Anonymous defs");
  await expect(table.status).toHaveText("3 defs, 1 hidden");
  await table.addColumn("Class");
  await table.addColumn("Size");
  await table.addColumn("Enc.Value");
  await expect(table.row("SUB").getByRole("gridcell")).toHaveText(["Inst", "8", "2"]);

  await table.button("Size").click();
  await expect(table.names).toHaveText(["MOV", "ADD", "SUB"]);
  await table.button("Size").click();
  await expect(table.names).toHaveText(["SUB", "ADD", "MOV"]);
  await expect(table.header("Size")).toHaveAttribute("aria-sort", "descending");

  const values = await table.values("Enc.Value");
  await expect(values).toHaveText(["2 2", "1 1"]);
  await workbench.expectAccessible();
  await values.first().click();
  await expect(table.box).toHaveValue("is:Inst Enc.Value=2");
  await expect(table.names).toHaveText(["SUB", "ADD"]);

  await table.values("Class");
  await table.button("Remove column").click();
  await table.values("Enc.Value");
  await table.button("Move left").click();
  await expect(table.row("SUB").getByRole("gridcell")).toHaveText(["2", "8"]);

  await table.header("Name").scrollIntoViewIfNeeded();
  const name = (await table.header("Name").boundingBox())!;
  await page.mouse.move(name.x + name.width - 2, name.y + 10);
  await page.mouse.down();
  await page.mouse.move(name.x + 98, name.y + 10, { steps: 3 });
  await page.mouse.up();
  const nameWidth = async () => Math.round((await table.header("Name").boundingBox())!.width);
  await expect.poll(nameWidth).toBe(100);
  await table.button("Size").dragTo(table.header("Enc.Value"));
  await expect(table.row("SUB").getByRole("gridcell")).toHaveText(["8", "2"]);

  await table.button("Saved queries").click();
  await table.pane.getByRole("textbox", { name: "Name for this query" }).fill("Long ones");
  await page.keyboard.press("Enter");
  await table.search("mov");
  await expect(table.names).toHaveText(["MOV"]);
  await workbench.app.close();

  table = new DefTablePage((await Workbench.of(launch([file]))).page);
  await expect(table.headers).toHaveText([/^Name/, /^Size/, /^Enc.Value/]);
  expect(await nameWidth()).toBe(100);
  await table.box.fill("");
  await table.box.click();
  await table.suggestions.filter({ hasText: "Long ones" }).click();
  await expect(table.names).toHaveText(["SUB", "ADD"]);
});

test("exports what matches, and a string's markup stays text", async ({ launch, scratch }) => {
  const { app, page } = await Workbench.of(launch([scratch.write("cpu.td", SOURCE)]));
  const table = new DefTablePage(page);
  await table.search("add or mov");
  await table.addColumn("Asm");
  await expect(table.row("MOV")).toContainText('"<b>mov</b>"');

  const saved = async (item: string, name: string) => {
    await app.answerDialogs(scratch.path(name));
    await table.menu("Export", item);
    await expect(page.getByText(`Saved ${name}`)).toBeVisible();
    return readFileSync(scratch.path(name), "utf8");
  };
  expect(await saved("Save as CSV", "defs.csv")).toBe("name,Asm\nADD,'=add\nMOV,<b>mov</b>\n");
  expect(JSON.parse(await saved("Save as JSON", "defs.json"))[0]).toEqual({
    name: "ADD",
    Asm: "=add",
  });
});

test("a slow export shows its progress, and can be cancelled", async ({ launch, scratch }) => {
  const workbench = await Workbench.of(launch([scratch.write("cpu.td", SOURCE)]));
  const table = new DefTablePage(workbench.page);
  await expect(table.status).toHaveText(/defs$/);
  await workbench.app.answerDialogs(scratch.path("defs.csv"));
  // From here on, the engine's part is played by one that gets a quarter of the way and never ends.
  const cancelled = await workbench.app.electron.evaluateHandle(({ ipcMain }, channels) => {
    const tickets: unknown[] = [];
    ipcMain.removeHandler(channels.ask);
    ipcMain.handle(channels.ask, ({ sender }, { ticket, name }) => {
      if (name === "exportDefs") sender.send(channels.progress, ticket, 0.25);
      return new Promise((resolve) => {
        ipcMain.on(channels.cancel, (_, which) => {
          if (which !== ticket) return;
          tickets.push(name);
          resolve({ kind: "cancelled" });
        });
      });
    });
    return tickets;
  }, CHANNELS);

  await table.menu("Export", "Save as CSV");
  const dialog = workbench.dialog("Exporting");
  await dialog.waitFor();
  expect(await dialog.getByRole("button", { name: "Cancel" }).isVisible()).toBe(true);
  await expect(dialog.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "25");
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await expect(dialog).toBeHidden();
  expect(await cancelled.jsonValue()).toContain("exportDefs");
  expect(existsSync(scratch.path("defs.csv"))).toBe(false);
});

test("a long table is paged, follows the selection and is driven by keys", async ({ launch, scratch }) => {
  const workbench = await Workbench.of(launch([scratch.write("cpu.td", SOURCE)]));
  const table = new DefTablePage(workbench.page);
  await table.search("is:Register");
  await expect(table.status).toHaveText("5,000 defs");
  expect(await table.names.count()).toBeLessThan(100);
  await expect(table.grid).toBeFocused();

  await table.grid.press("End");
  await expect(workbench.title).toHaveText("R4999");
  await table.grid.press("ArrowUp");
  await expect(workbench.title).toHaveText("R4998");
  await expect(table.row("R4998")).toBeInViewport();

  await workbench.goTo("R2500");
  await expect(table.row("R2500")).toBeInViewport();
  await expect(table.row("R2500")).toHaveAttribute("aria-selected", "true");

  await table.search("is:Register 5");
  await expect(table.row("R5")).toBeInViewport();

  // Under a query that cannot run, the last rows stay, and are still paged.
  await table.search("is:Register 5 (");
  await expect(table.status).toContainText("never closed");
  await table.grid.press("End");
  await expect(table.row("R4995")).toBeInViewport();
});

test("a regular expression that never ends is stopped, and the table goes on", async ({ launch, scratch }) => {
  const table = new DefTablePage(
    (await Workbench.of(launch([scratch.write("a.td", `def ${"a".repeat(80)}b; def c;`)]))).page,
  );
  await table.search("/(a+)+$/");
  await expect(table.status).toContainText("takes too long");
  await table.search("/c$/");
  await expect(table.names).toHaveText(["c"]);
});

test("metadata nodes are found by their labels", async ({ launch, scratch }) => {
  const module = `!n = !{!0, !1}\n!0 = !DIBasicType(name: "long", size: 64)\n!1 = !DIBasicType(name: "char", size: 8)\n`;
  const table = new DefTablePage((await Workbench.of(launch([scratch.write("a.ll", module)]))).page);
  await table.search("char");
  await expect(table.names).toHaveText([/^!1 DIBasicType/]);
});

test("a popover takes keys as soon as it opens, and a wide new column shows its start", async ({ launch, scratch }) => {
  const field = "AFieldWithAVeryLongName";
  const workbench = await Workbench.of(launch([scratch.write("a.td", `def A { int N = 1; string ${field} = ""; }`)]));
  const table = new DefTablePage(workbench.page);
  await workbench.app.resize(900, 720);
  const focusedAfterClick = (button: HTMLElement) => (button.click(), document.activeElement?.ariaLabel);
  expect(await table.button("Saved queries").evaluate(focusedAfterClick)).toBe("Name for this query");
  await workbench.page.keyboard.press("Escape");

  await table.addColumn("N");
  await table.addColumn(field);
  const [name, added] = [(await table.header("Name").boundingBox())!, (await table.header(field).boundingBox())!];
  const pane = (await workbench.pane("Lists").boundingBox())!;
  expect(added.x).toBeGreaterThan(name.x + name.width - 1);
  expect(added.x + added.width).toBeLessThan(pane.x + pane.width + 1);
});

test("a slice is a column, and a value that it cannot hold is an error", async ({ launch }) => {
  const workbench = await Workbench.of(launch([EXAMPLE]));
  const table = new DefTablePage(workbench.page);
  await table.search("is:Instruction");
  await table.addColumn("Inst{3-0}");
  await (await table.values("Inst{3-0}")).first().click();
  await expect(table.box).toHaveValue(/^is:Instruction Inst\{3-0\}=/);
  await expect(table.status).toHaveText(/^[1-9]\d* defs?$/);

  await table.box.fill("Inst{3-0}=0x91");
  await expect(table.status).toHaveText("'Inst{3-0}' is of type bits<4>, so it never equals this");
  await expect(table.pane.locator("mark")).toHaveText("0x91");
});
