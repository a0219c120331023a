import type { Locator, Page } from "@playwright/test";
import { expect, type App } from "../fixture.ts";
import { startingWith, Workbench } from "./workbench.ts";

/** The source pane, with the Files and Found tabs. */
export class SourcePane {
  readonly page: Page;
  readonly pane: Locator;
  /** `File.td:12` */
  readonly title: Locator;
  readonly text: Locator;
  /** The span of the place on show. */
  readonly marked: Locator;
  readonly card: Locator;
  readonly findBox: Locator;
  readonly tally: Locator;
  readonly files: Locator;
  readonly foundTitle: Locator;
  readonly found: Locator;

  constructor(readonly workbench: Workbench) {
    const page = (this.page = workbench.page);
    this.pane = workbench.pane("Source");
    this.title = this.pane.getByRole("heading");
    this.text = this.pane.getByRole("textbox");
    this.marked = this.pane.getByRole("mark");
    this.card = this.pane.getByRole("tooltip");
    this.findBox = this.pane.getByRole("searchbox");
    this.tally = this.pane.getByRole("status");
    this.files = page.getByRole("tree", { name: "Files" }).getByRole("treeitem");
    this.foundTitle = workbench.pane("Lists").getByRole("heading");
    this.found = workbench.pane("Lists").getByRole("option");
  }

  static async of(app: App | Promise<App>) {
    const source = new SourcePane(await Workbench.of(app));
    await expect(source.text).toBeVisible();
    return source;
  }

  async show(place: string) {
    await this.workbench.goTo(place);
    await expect(this.title).toHaveText(place);
  }

  /** CodeMirror's lines have no role. */
  line(text: string) {
    return this.text.locator(".cm-line", { hasText: text }).first();
  }

  name(line: string, name: string) {
    return this.line(line).getByText(name, { exact: true }).first();
  }

  note(line: string) {
    return this.line(line).getByRole("link");
  }

  file(name: string) {
    return this.page.getByRole("tree", { name: "Files" }).getByRole("treeitem", { name: startingWith(name) });
  }

  selection() {
    return this.page.evaluate(() => getSelection()?.toString());
  }
}
