import { join } from "node:path";
import { entriesOf } from "./folders.ts";

/** Large, and no home of the roots that people look for, unless they open one of these itself. */
const SKIPPED_FOLDERS = /^(?:\..*|node_modules|CMakeFiles|tests?|unittests|docs)$/;
const MAX_FOLDERS = 20_000;

export function tableGenFilesIn(folder: string): string[] {
  return entriesOf(folder)
    .filter((entry) => !entry.isDirectory() && isTableGenName(entry.name))
    .map(({ name }) => join(folder, name));
}

/** Shallowest first, so that a huge tree loses its deepest files. Links to folders are not followed. */
export function tableGenFilesUnder(top: string): string[] {
  const files: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (!entry.isDirectory()) {
        if (isTableGenName(entry.name)) files.push(join(folder, entry.name));
      } else if (!SKIPPED_FOLDERS.test(entry.name) && folders.length < MAX_FOLDERS) {
        folders.push(join(folder, entry.name));
      }
    }
  }
  return files;
}

function isTableGenName(name: string): boolean {
  return /\.td$/i.test(name);
}
