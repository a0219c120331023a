import type { Locator } from "@playwright/test";
import { expect, type App } from "../fixture.ts";
import { SourcePane } from "./source.ts";
import { Workbench } from "./workbench.ts";

/** The panels that explain: writes, steps and origin, the timeline, and the lets. */
export class Explanation {
  readonly source: SourcePane;
  readonly pane: Locator;
  readonly writes: Locator;
  readonly inputs: Locator;
  readonly tree: Locator;
  readonly steps: Locator;
  /** The selected step, with its reason, before, after and links. */
  readonly current: Locator;
  readonly origin: Locator;
  readonly namePieces: Locator;
  readonly events: Locator;
  readonly event: Locator;
  readonly lets: Locator;
  readonly selectedLet: Locator;

  constructor(readonly workbench: Workbench) {
    const { page } = workbench;
    const items = (name: string) => page.getByRole("list", { name, exact: true }).getByRole("listitem");
    this.source = new SourcePane(workbench);
    this.pane = workbench.pane("Explanation");
    this.writes = items("Writes");
    this.inputs = items("Inputs");
    this.tree = page.getByRole("tree", { name: "Steps" });
    this.steps = this.tree.getByRole("treeitem");
    this.current = this.tree.getByRole("treeitem", { selected: true });
    this.origin = items("Origin");
    this.namePieces = items("Pieces of the name");
    this.events = page.getByRole("listbox", { name: "Events" }).getByRole("option");
    this.event = page.getByRole("group", { name: "Event", exact: true });
    this.lets = page.getByRole("listbox", { name: "Lets" }).getByRole("option");
    this.selectedLet = page.getByRole("group", { name: "Selected let" });
  }

  static async of(app: App | Promise<App>) {
    return new Explanation(await Workbench.of(app));
  }

  /** Goes to `Record.Field`, and waits for its steps. */
  async open(subject: string) {
    await this.workbench.goTo(subject);
    const dot = subject.lastIndexOf(".");
    await expect(this.workbench.title).toHaveText(subject.slice(0, dot));
    await expect(this.pane.getByRole("heading", { level: 2 })).toContainText(subject.slice(dot + 1));
    await this.settled();
  }

  async settled() {
    await expect(this.tree).toHaveAttribute("aria-busy", "false");
  }

  /** Selects the last step in view that has this text. */
  async choose(text: string | RegExp) {
    await this.steps
      .filter({ hasText: text })
      .last()
      .click({ position: { x: 150, y: 10 } });
    await expect(this.current).toContainText(text);
    await this.settled();
  }

  /** Goes down through nested steps, and selects the last. */
  async descend(...texts: (string | RegExp)[]) {
    for (const [index, text] of texts.entries()) {
      if (index > 0) await this.step("into");
      await this.choose(text);
    }
  }

  async step(move: "back" | "forward" | "into" | "over" | "out") {
    await this.workbench.button(`Step ${move}`).click();
    await this.settled();
  }

  async press(key: string) {
    await this.tree.press(key);
    await this.settled();
  }

  /** Presses Copy as text, and gives what is then on the clipboard. */
  async copy(within: Locator) {
    const { app } = this.workbench;
    await app.call("copyText", { text: "-" });
    await within.getByRole("button", { name: "Copy as text" }).first().click();
    await expect.poll(() => app.clipboard()).not.toBe("-");
    return app.clipboard();
  }
}
