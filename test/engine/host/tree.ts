import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** Writes files into a folder that lasts for one test, and gives the function that makes paths in it. `@/` in a text stands for the folder. */
export function tree(files: Record<string, string | Uint8Array>) {
  const top = realpathSync.native(mkdtempSync(join(tmpdir(), "tdscope-")));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(top, name)), { recursive: true });
    const text = typeof content === "string" ? content.replaceAll("@/", `${top.replaceAll("\\", "/")}/`) : content;
    writeFileSync(join(top, name), text);
  }
  return (name = "") => join(top, name);
}

/** The same files, in a folder. */
export function under(folder: string, files: Record<string, string>) {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
}
