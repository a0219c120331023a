import { clipboard, type BrowserWindow } from "electron";
import { writeExport } from "../export-file.ts";
import { pickSavePath } from "../window/dialogs.ts";
import type { Session } from "../../engine/session/session.ts";
import type { Patch } from "./state.ts";
import type { Trial } from "./trial.ts";

interface Host {
  readonly trial: Trial;
  readonly session: Session;
  readonly inputs: readonly string[];
  ensureWindow(): BrowserWindow;
  inform(text: string): void;
  complain(text: string): void;
}

export function copyPatch(host: Host): void {
  const { text, folder } = patchOf(host);
  clipboard.writeText(text);
  host.inform(`Copied the patch, for git apply in ${folder}`);
}

/** Resolves to whether it was saved. */
export async function savePatch(host: Host): Promise<boolean> {
  try {
    const { text, folder } = patchOf(host);
    const path = await pickSavePath(host.ensureWindow(), "trial.patch");
    if (!path) return false;
    writeExport(path, text, host.inputs);
    host.inform(`Saved the patch, for git apply in ${folder}`);
    return true;
  } catch (error) {
    host.complain((error as Error).message);
    return false;
  }
}

function patchOf({ trial, session }: Host): Patch {
  return trial.patch(session.state.database?.setup.root ?? trial.changedPaths[0]);
}
