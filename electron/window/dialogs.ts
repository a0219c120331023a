import { basename, dirname, join } from "node:path";
import { app, dialog, type BrowserWindow } from "electron";
import { LANGUAGES } from "../../engine/languages.ts";

const FILE_FILTERS = [
  {
    name: LANGUAGES.map(({ words }) => words.language).join(" and "),
    extensions: LANGUAGES.map(({ extensions: [usual] }) => usual.slice(1)),
  },
  { name: "All files", extensions: ["*"] },
];

export interface PickOptions {
  readonly kind: "file" | "folder";
  readonly title?: string;
  /** A file in the folder to start from. */
  readonly near?: string;
}

export async function pickPath(window: BrowserWindow, { kind, title, near }: PickOptions): Promise<string | undefined> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    title,
    defaultPath: near && dirname(near),
    properties: [kind === "file" ? "openFile" : "openDirectory"],
    filters: kind === "file" ? FILE_FILTERS : [],
  });
  return canceled ? undefined : filePaths[0];
}

export async function pickSavePath(window: BrowserWindow, name: string): Promise<string | undefined> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(app.getPath("home"), basename(name)),
    properties: ["createDirectory", "showOverwriteConfirmation"],
  });
  return canceled ? undefined : filePath;
}

export async function showAbout(window: BrowserWindow): Promise<void> {
  await dialog.showMessageBox(window, {
    title: "About tdscope",
    icon: join(app.getAppPath(), "assets/icon.png"),
    message: `tdscope ${app.getVersion()}`,
    detail: [
      "An inspector for LLVM's record databases: TableGen records and IR metadata.",
      `Electron ${process.versions.electron}, ${process.platform} ${process.arch}`,
      "Licensed under Apache-2.0. Not a part of the LLVM Project.",
    ].join("\n\n"),
    buttons: ["Close"],
  });
}
