import type { Locator } from "@playwright/test";
import { expect, type App } from "../fixture.ts";
import { Workbench } from "./workbench.ts";

export class ConsolePage extends Workbench {
  readonly prompt: Locator;
  readonly suggestions: Locator;
  /** Newest first. */
  readonly entries: Locator;

  constructor(app: App) {
    super(app);
    this.prompt = this.page.getByRole("combobox", { name: "Expression" });
    this.suggestions = this.page.getByRole("listbox", { name: "Suggestions" }).getByRole("option");
    this.entries = this.page.getByRole("log", { name: "Evaluated expressions" }).getByRole("article");
  }

  /** Gives the new entry, once it has its answer. */
  async evaluate(expression: string) {
    await this.prompt.fill(expression);
    await this.prompt.press("Enter");
    const entry = this.entries.and(this.page.getByLabel(expression, { exact: true })).first();
    await expect(entry).toHaveAttribute("aria-busy", "false");
    return entry;
  }

  valueOf(entry: Locator) {
    return entry.getByRole("group", { name: "Value" });
  }

  async suggested(first: string) {
    await expect(this.suggestions.first()).toContainText(first);
    await expect(this.prompt).toHaveAttribute("aria-busy", "false");
  }
}
