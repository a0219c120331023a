import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "./fixture.ts";
import { EXAMPLE, Workbench } from "./pages/workbench.ts";

/** As that release wrote it, but for the example's folder. */
const RELEASED = readFileSync(join(import.meta.dirname, "stored/settings-0.1.0.json"), "utf8");

test("the place and the layout that version 0.1.0 stored open whole", async ({ launch, scratch }) => {
  const settings = RELEASED.replace(/"\/example\/(.*?)"/g, (_, name) => JSON.stringify(join(dirname(EXAMPLE), name)));
  const file = scratch.write("user-data/settings.json", settings);
  const window = await Workbench.of(launch());
  const { page } = window;
  const expectShare = (divider: string, share: number) =>
    expect
      .poll(async () => Number(await page.getByRole("separator", { name: divider }).getAttribute("aria-valuenow")))
      .toBeCloseTo(share, 0);

  await expect(window.title).toHaveText("ADD32ri");
  await expect(page.getByRole("tab", { selected: true })).toHaveText(["Files", "Lets", "Used by"]);
  await expect(window.pane("Lists").locator(".row[aria-selected=true]")).toContainText("FinchRegisters.td:23");
  await expect(window.pane("Source")).toBeHidden();
  await expectShare("Resize the side pane", 17.5);
  await expectShare("Resize the lists", 31);

  await window.app.menu("showFields");
  await expect(window.field("Inst")).toHaveAttribute("aria-selected", "true");
  await expect(window.pane("Explanation")).toContainText("Inst");
  await window.app.menu("showDefs");
  await expect(window.pane("Lists").getByRole("combobox")).toHaveValue("is:ALUInst");
  await window.app.close();

  const [before, after] = [settings, readFileSync(file, "utf8")].map((text) => JSON.parse(text));
  expect(after.stored).toEqual(before.stored);
  const { place } = before.files[0];
  expect(after.files[0].place).toEqual({ ...place, listTab: "defs", recordTab: "fields" });
});
