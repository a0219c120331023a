import { createRequire } from "node:module";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import type { AxeResults } from "axe-core";
import { expect, PROJECT, type App } from "../fixture.ts";

export const EXAMPLE = join(PROJECT, "assets/example/Finch.td");

/** Matches an accessible name whose first word is `word`. */
export function startingWith(word: string) {
  return new RegExp(`^${word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}( |$)`);
}

/** The window's frame, and the panels that browse: classes, the record's header, its fields, the palette. */
export class Workbench {
  readonly page: Page;
  readonly classes: Locator;
  readonly fields: Locator;
  readonly problems: Locator;
  /** The selected record's name. */
  readonly title: Locator;
  readonly status: Locator;
  readonly banner: Locator;
  readonly notices: Locator;
  readonly palette: Locator;

  constructor(readonly app: App) {
    const page = (this.page = app.page);
    this.classes = page.getByRole("tree", { name: "Classes" });
    this.fields = page.getByRole("tree", { name: "Fields" });
    this.problems = page.getByRole("tree", { name: "Problems" }).getByRole("treeitem");
    this.title = this.pane("Record").getByRole("heading", { level: 2 }).first();
    this.status = page.getByRole("contentinfo").getByRole("status");
    this.banner = page.getByRole("main").getByRole("alert").first();
    this.notices = page.getByRole("log", { name: "Notices" });
    this.palette = this.dialog("Go to anything");
  }

  /** Waits until the app shows a database. */
  static async of(app: App | Promise<App>) {
    const workbench = new Workbench(await app);
    await expect(workbench.status).toBeVisible();
    return workbench;
  }

  pane(name: "Side" | "Lists" | "Record" | "Explanation" | "Source") {
    return this.page.getByRole("region", { name, exact: true });
  }

  tab(name: string) {
    return this.page.getByRole("tab", { name: startingWith(name) });
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  dialog(name: string | RegExp) {
    return this.page.getByRole("dialog", { name });
  }

  filter(name: string) {
    return this.page.getByRole("searchbox", { name });
  }

  class(name: string) {
    return this.classes.getByRole("treeitem", { name: startingWith(name) });
  }

  field(name: string) {
    return this.fields.getByRole("treeitem", { name: startingWith(name) });
  }

  link(within: Locator, name: string) {
    return within.getByRole("link", { name, exact: true }).first();
  }

  /** Selects a row without following any link in it. */
  async pick(row: Locator) {
    const { width } = (await row.boundingBox())!;
    await row.click({ position: { x: width - 30, y: 1 } });
  }

  async expand(row: Locator) {
    await this.pick(row);
    await this.page.keyboard.press("ArrowRight");
    await expect(row).toHaveAttribute("aria-expanded", "true");
  }

  /** Types into the palette and takes the best match: `Name`, `Name.Field`, `File.td:12` or `>command`. */
  async goTo(text: string) {
    await this.page.keyboard.press("ControlOrMeta+p");
    await this.palette.getByRole("combobox").fill(text);
    await this.page.keyboard.press("Enter");
    await expect(this.palette).toBeHidden();
  }

  async setTheme(theme: "light" | "dark") {
    await this.app.call("changeSettings", { theme });
    await this.page.waitForFunction((theme) => matchMedia(`(prefers-color-scheme: ${theme})`).matches, theme);
  }

  /** Runs every rule of axe, in both themes. */
  async expectAccessible() {
    // Evaluated rather than added as a script, which the page's policy forbids.
    if (!(await this.page.evaluate("'axe' in window"))) {
      await this.page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
    }
    for (const theme of ["dark", "light"] as const) {
      await this.setTheme(theme);
      // The second theme changes only colours.
      const options = theme === "dark" ? {} : { runOnly: ["color-contrast"] };
      const { violations } = await this.page.evaluate<AxeResults>(`axe.run(${JSON.stringify(options)})`);
      const faults = violations.flatMap(({ id, nodes }) =>
        nodes
          // The display's own pointer may rest on anything, and a tooltip floats above the landmarks.
          .filter(({ html }) => id !== "region" || !html.includes('role="tooltip"'))
          .map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
      expect(faults, `axe in the ${theme} theme`).toEqual([]);
    }
  }
}
