import type { Page } from "@playwright/test";
import { expect, type App } from "../fixture.ts";

export class UsedByPage {
  constructor(private readonly page: Page) {}

  get pane() {
    return this.page.getByRole("region", { name: "Record" });
  }
  get filter() {
    return this.pane.getByRole("searchbox", { name: "Filter by name, field or file" });
  }
  get groups() {
    return this.pane.getByRole("tree", { name: "Used by" }).getByRole("treeitem", { level: 1 });
  }
  get users() {
    return this.pane.getByRole("tree", { name: "Used by" }).getByRole("treeitem", { level: 2 });
  }

  open() {
    return this.pane.getByRole("tab", { name: "Used by" }).click();
  }
}

export class ComparePage {
  constructor(private readonly page: Page) {}

  get pane() {
    return this.page.getByRole("region", { name: "Record" });
  }
  get grid() {
    return this.pane.getByRole("grid", { name: "Records side by side" });
  }
  get headers() {
    return this.grid.getByRole("columnheader");
  }
  get fields() {
    return this.grid.getByRole("rowheader");
  }

  cells(field: string) {
    const has = this.page.getByRole("rowheader", { name: field, exact: true });
    return this.grid.getByRole("row").filter({ has }).getByRole("gridcell");
  }

  open() {
    return this.pane.getByRole("tab", { name: "Compare" }).click();
  }

  async add(name: string) {
    await this.pane.getByRole("button", { name: /^Add/ }).click();
    await this.pane.getByRole("combobox", { name: "Name of a record" }).fill(name);
    await this.page.keyboard.press("Enter");
  }
}

export class ChangesPage {
  constructor(private readonly app: App) {}

  get pane() {
    return this.app.page.getByRole("region", { name: "Lists" });
  }
  /** The records, whether or not they are grouped. */
  get rows() {
    const byName = this.pane.getByRole("listbox", { name: "Changed records" }).getByRole("option");
    return byName.or(this.pane.getByRole("tree", { name: "Changes by edit" }).getByRole("treeitem", { level: 2 }));
  }
  get causes() {
    return this.pane.getByRole("tree", { name: "Changes by edit" }).getByRole("treeitem");
  }
  get counts() {
    return this.pane.getByRole("button", { name: /^[\d,]+ (added|removed|changed|reordered|not made)$/ });
  }
  get details() {
    return this.pane.getByRole("region", { name: "Details of the change" });
  }

  open() {
    return this.pane.getByRole("tab", { name: "Changes" }).click();
  }

  /** A small edit's changes are grouped, which gives them another order. */
  async ungroup() {
    const checkbox = this.pane.getByRole("checkbox", { name: "By edit" });
    await expect(checkbox).toBeChecked();
    await checkbox.uncheck();
  }

  async compareWith({ path, defines }: { path?: string; defines?: string }) {
    await this.app.menu("compare");
    const dialog = this.app.page.getByRole("dialog", { name: "Compare with another file" });
    if (path !== undefined) {
      await this.app.answerDialogs(path);
      await dialog.getByRole("button", { name: "Browse…" }).click();
      await expect(dialog.getByRole("textbox", { name: "File" })).toHaveValue(path);
    }
    if (defines !== undefined) await dialog.getByRole("textbox", { name: "Defines" }).fill(defines);
    await dialog.getByRole("button", { name: "Compare", exact: true }).click();
  }
}
