import type { Locator } from "@playwright/test";
import { expect } from "../fixture.ts";
import { Workbench } from "./workbench.ts";

/** An open folder. */
export class ProjectPage extends Workbench {
  get rows(): Locator {
    return this.page
      .getByRole("grid", { name: "Answer" })
      .getByRole("row")
      .filter({ has: this.page.getByRole("gridcell") });
  }

  get roots(): Locator {
    return this.page.getByRole("listbox", { name: "Narrow to a root" }).getByRole("option");
  }

  get summary(): Locator {
    return this.page.getByRole("tabpanel").getByRole("status");
  }

  /** Fills in the tab's boxes by their names, and asks. */
  async ask(tab: string, boxes: Record<string, string> = {}) {
    await this.tab(tab).click();
    for (const [name, text] of Object.entries(boxes)) await this.page.getByRole("textbox", { name }).fill(text);
    await this.button("Ask all roots").click();
  }

  async expectNames(...names: string[]) {
    await expect(this.rows.locator("[role=gridcell]:first-child")).toHaveText(names);
  }
}
