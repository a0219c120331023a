import { SCHEDULED } from "../engine/meaning/scheduled-target.ts";
import { expect, test } from "./fixture.ts";
import { DefTablePage } from "./pages/def-table.ts";
import { Workbench } from "./pages/workbench.ts";

test("an instruction has a page, a schedule on a processor, and a column for that", async ({ launch, scratch }) => {
  const window = await Workbench.of(launch([scratch.write("Toy.td", SCHEDULED)]));
  const { page } = window;
  const meaning = page.getByRole("tree", { name: "Meaning" });

  await window.goTo("XOR");
  await window.tab("Instruction").click();
  await expect(meaning).toContainText("xor $rd, $rs");
  await page.getByRole("searchbox", { name: "Schedule on a processor" }).fill("big-1");
  const rows = meaning.getByRole("treeitem");
  await expect(rows).toContainText(["big-1 latency 0 or 1", "from InstRW [Idiom]", "overrides SchedRW", "if IsZero"]);
  await window.expectAccessible();
  await window.goTo("MUL");
  await expect(rows.nth(1)).toContainText("big-1 latency 8, 4 µops");

  const table = new DefTablePage(page);
  await table.search("is:Instruction");
  await table.addColumn("latency@big-1");
  await expect(table.row("XOR")).toContainText("[0, 1]");
  await (await table.values("latency@big-1")).filter({ hasText: /^8/ }).click();
  await expect(table.names).toHaveText(["MUL"]);
});
