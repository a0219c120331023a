import type { Locator, Page } from "@playwright/test";
import { expect, type App } from "../fixture.ts";
import { SourcePane } from "./source.ts";
import type { Workbench } from "./workbench.ts";

type Answer = "Keep the Trial" | "Save the Patch…" | "Discard";

/** The source pane during a trial, with the trial's banner and its question. */
export class TrialPage {
  readonly app: App;
  readonly page: Page;
  readonly workbench: Workbench;
  readonly banner: Locator;
  readonly outdated: Locator;
  /** The lines that are marked as edited. */
  readonly edited: Locator;

  constructor(readonly source: SourcePane) {
    const { app, page } = (this.workbench = source.workbench);
    this.app = app;
    this.page = page;
    this.banner = page.getByRole("region", { name: "Trial" });
    this.outdated = page.getByRole("alert").filter({ hasText: "has changed on disk" });
    this.edited = source.text.locator(".source-tried");
  }

  static async of(app: App | Promise<App>) {
    return new TrialPage(await SourcePane.of(app));
  }

  async start() {
    await this.page.keyboard.press("ControlOrMeta+t");
    await this.editable();
    await expect(this.source.text).toBeFocused();
  }

  editable() {
    return expect(this.source.text).not.toHaveAttribute("aria-readonly");
  }

  /** Types over a word of a line. */
  async replace(line: string, word: string, text: string) {
    await this.editable();
    await this.source.name(line, word).dblclick();
    await this.page.keyboard.type(text);
  }

  /** Has the system's message box give this answer from now on. The handle holds the questions that were asked. */
  answer(answer: Answer) {
    return this.app.electron.evaluateHandle(({ dialog }, answer) => {
      const questions: string[] = [];
      dialog.showMessageBox = async (_, { message, detail, buttons }) => {
        questions.push(`${message} ${detail}`);
        return { response: buttons.indexOf(answer), checkboxChecked: false };
      };
      return questions;
    }, answer);
  }

  windowTitle() {
    return this.app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].title);
  }
}
