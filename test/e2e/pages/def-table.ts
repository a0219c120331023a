import type { Page } from "@playwright/test";

export class DefTablePage {
  constructor(private readonly page: Page) {}

  get pane() {
    return this.page.getByRole("region", { name: "Lists" });
  }
  get box() {
    return this.pane.getByRole("combobox", { name: "Filter defs" });
  }
  get suggestions() {
    return this.pane.getByRole("listbox", { name: "Suggestions" }).getByRole("option");
  }
  get status() {
    return this.pane.getByRole("status");
  }
  get grid() {
    return this.pane.getByRole("grid", { name: "Defs" });
  }
  get names() {
    return this.grid.getByRole("rowheader");
  }
  get headers() {
    return this.grid.getByRole("columnheader");
  }

  button(name: string) {
    return this.pane.getByRole("button", { name, exact: true });
  }
  name(name: string) {
    return this.grid.getByRole("rowheader", { name, exact: true });
  }
  row(name: string) {
    return this.grid.getByRole("row").filter({ has: this.page.getByRole("rowheader", { name, exact: true }) });
  }
  header(name: string) {
    return this.grid.getByRole("columnheader", { name, exact: true });
  }

  async search(query: string) {
    await this.box.fill(query);
    await this.box.press("Enter");
  }

  async addColumn(path: string) {
    await this.button("Column").click();
    await this.pane.getByRole("combobox", { name: "Field, or Field.Field" }).fill(path);
    await this.page.keyboard.press("Enter");
    await this.header(path).waitFor();
  }

  /** Opens a column's distinct values. */
  async values(column: string) {
    await this.button(`Values of ${column}`).click();
    return this.pane.getByRole("listbox", { name: "Filter by a value" }).getByRole("option");
  }

  async menu(button: string, item: string | RegExp) {
    await this.button(button).click();
    await this.pane.getByRole("menu", { name: button }).getByText(item).click();
  }
}
