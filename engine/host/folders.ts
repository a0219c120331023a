import { existsSync, readdirSync, readFileSync, realpathSync, statSync, type Dirent, type Stats } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { isInside } from "../is-inside.ts";

// Discovery looks in many places that may not exist or may be closed to us. Neither is an error.

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

/** As the shell's `<(...)` makes. */
export function isPipe(path: string): boolean {
  return path === "/dev/stdin" || (statOf(path)?.isFIFO() ?? false);
}

/** Absolute and, if the file exists, without links. */
export function realPath(path: string): string {
  try {
    // Most paths that a load tries lead nowhere, and an exception costs ten times as much as a look.
    return existsSync(path) ? realpathSync.native(path) : resolve(path);
  } catch {
    return resolve(path);
  }
}

/** By name, so that no result depends on the file system's order. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((left, right) => (left.name < right.name ? -1 : 1));
  } catch {
    return [];
  }
}

/** The text of a file that describes the set-up, if it is there. */
export function readSetupFile(path: string): string | undefined {
  try {
    return statOf(path)?.isFile() ? readFileSync(path, "utf8") : undefined;
  } catch {
    return undefined;
  }
}

/** The folder, made absolute, then each one above it. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [resolve(folder)];
  for (let last = folders[0]; dirname(last) !== last;) folders.push((last = dirname(last)));
  return folders;
}

/** How many names two absolute paths have in common at their start. */
export function sharedDepth(left: string, right: string): number {
  const [names, others] = [left.split(sep), right.split(sep)];
  const firstDifference = names.findIndex((name, index) => name !== others[index]);
  return firstDifference < 0 ? names.length : firstDifference;
}

/** Writes a discovered path the way the user wrote `model`: relative if that is, and if it is nearby. */
export function spelledLike(model: string, path: string): string {
  return isAbsolute(model) || !isInside(".", path) ? resolve(path) : relative(".", path) || ".";
}

/** From the folder, if the file is in it, and otherwise as `spelledLike` has it. */
export function nameInFolder(folder: string, path: string): string {
  const places = [resolve, realPath].map((spell) => [spell(folder), spell(path)] as const);
  const inside = places.find((pair) => isInside(...pair));
  return inside ? relative(...inside) : spelledLike(folder, path);
}
