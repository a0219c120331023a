import { basename } from "node:path";
import { dialog, type BrowserWindow } from "electron";
import type { Trial } from "./trial.ts";

const [KEEP, SAVE, DISCARD] = [0, 1, 2];

export interface GuardHost {
  window(): BrowserWindow;
  /** Resolves to whether the patch was saved. */
  savePatch(): Promise<boolean>;
}

/** Asks before anything that ends a trial with edits in it. */
export class TrialGuard {
  private question: Promise<boolean> | undefined;

  constructor(
    private readonly trial: Trial,
    private readonly host: GuardHost,
  ) {}

  /** Ends the trial and goes on: at once if nothing is lost, and else if the user agrees. `message` is the question. */
  endTrial(message: string, goOn: () => void = () => {}): void {
    const end = (): void => {
      this.trial.end();
      goOn();
    };
    if (this.trial.changedPaths.length === 0) return end();
    // An answer is to one question, so whatever comes while that is up is dropped.
    if (this.question) return;
    this.question = this.ask(message).finally(() => (this.question = undefined));
    void this.question.then((mayEnd) => mayEnd && end());
  }

  /** For an event that cannot wait: it is prevented, and `repeat` brings it about again. Says whether it was. */
  holdsBack(event: { preventDefault(): void }, message: string, repeat: () => void): boolean {
    const wouldLose = this.trial.changedPaths.length > 0;
    if (wouldLose) event.preventDefault();
    this.endTrial(message, wouldLose ? repeat : undefined);
    return wouldLose;
  }

  private async ask(message: string): Promise<boolean> {
    const names = new Intl.ListFormat("en-GB").format(this.trial.changedPaths.map((path) => basename(path)));
    // Not "Copy": on Linux the clipboard is emptied when its owner quits.
    const { response } = await dialog.showMessageBox(this.host.window(), {
      type: "warning",
      title: "tdscope",
      message,
      detail: `Your edits to ${names} are only in tdscope's memory.`,
      buttons: ["Keep the Trial", "Save the Patch…", "Discard"],
      defaultId: KEEP,
      cancelId: KEEP,
      noLink: true,
    });
    return response === DISCARD || (response === SAVE && (await this.host.savePatch()));
  }
}
