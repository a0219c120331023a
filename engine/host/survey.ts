import type { Dirent } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isInside } from "../is-inside.ts";
import { entriesOf, isFolder, readSetupFile, realPath } from "./folders.ts";
import { isLlvmCheckout } from "./llvm-checkout.ts";

const MAX_FOLDERS = 50_000;
const NEVER_SOURCES = /^(?:\.git|node_modules|CMakeFiles|bazel-.*)$/;
/** Large, and no home of the roots that people look for, unless they open one of these itself. */
const NO_ROOTS = /^(?:tests?|unittests|docs)$/;
const OUTPUT_MARKS = new Set(["CMakeCache.txt", "build.ninja", "CACHEDIR.TAG", "pyvenv.cfg"]);
const OUTPUT_NAME = /^(?:_?(?:build|install)(?:[-.].*)?|cmake-build-.*|out)$/i;

/** What lies under a folder, shallowest first and then by name. */
export interface Survey {
  readonly folders: readonly string[];
  readonly files: readonly string[];
  /** The LLVM checkouts that were met, and not entered. */
  readonly checkouts: readonly string[];
  /** False if the walk stopped at its limit, and left out the deepest folders. */
  readonly isComplete: boolean;
}

interface SurveyOptions {
  readonly maxFolders?: number;
  readonly entersCheckouts?: boolean;
  readonly skipsTests?: boolean;
}

/** Finds the .td files of a source tree. Builds and other worktrees hold only copies of them, and are left out. */
export function survey(top: string, options: SurveyOptions = {}): Survey {
  const { maxFolders = MAX_FOLDERS, entersCheckouts = false, skipsTests = false } = options;
  const [folders, files, checkouts]: string[][] = [[], [], []];
  const queue = [top];
  const trees = [realPath(top)];
  /** A link into a tree that is walked anyway, or around one, would show its files twice. */
  const leadsToNewTree = (link: string): boolean => {
    const target = realPath(link);
    if (!isFolder(target) || trees.some((tree) => isInside(tree, target) || isInside(target, tree))) return false;
    trees.push(target);
    return true;
  };
  for (let index = 0; index < Math.min(queue.length, maxFolders); index++) {
    const folder = queue[index];
    const entries = entriesOf(folder);
    if (index > 0) {
      const mayBeCheckout = !entersCheckouts && entries.some(({ name }) => name === "llvm" || name === "mlir");
      if (mayBeCheckout && isLlvmCheckout(folder)) {
        checkouts.push(folder);
        continue;
      }
      if (isOtherWorktree(folder, entries)) continue;
      if (basename(folder).startsWith(".") || isOutput(folder, entries)) {
        if (!entersCheckouts) checkouts.push(...subfoldersOf(folder).flatMap(fetchedCheckouts));
        continue;
      }
    }
    folders.push(folder);
    for (const entry of entries) {
      if (isTableGenFile(entry)) files.push(join(folder, entry.name));
      else if (entry.isFile() || NEVER_SOURCES.test(entry.name) || (skipsTests && NO_ROOTS.test(entry.name))) continue;
      else if (entry.isDirectory() || leadsToNewTree(join(folder, entry.name))) queue.push(join(folder, entry.name));
    }
  }
  return { folders, files, checkouts, isComplete: queue.length <= maxFolders };
}

/** Whether a survey that skips tests would have found this file, had the disk had it and its folders. */
export function wouldBeSurveyed(file: string, { folders }: Pick<Survey, "folders">): boolean {
  const folder = dirname(file);
  if (folders.includes(folder)) return true;
  if (isFolder(folder)) return false;
  const isSkipped = [/^\./, NEVER_SOURCES, NO_ROOTS, OUTPUT_NAME].some((pattern) => pattern.test(basename(folder)));
  return !isSkipped && wouldBeSurveyed(folder, { folders });
}

export function tableGenFilesIn(folder: string): string[] {
  return entriesOf(folder)
    .filter(isTableGenFile)
    .map(({ name }) => join(folder, name));
}

/** A build may fetch LLVM's sources, as into `build/_deps/llvm-src`. */
function fetchedCheckouts(folder: string): string[] {
  return isLlvmCheckout(folder) ? [folder] : subfoldersOf(folder).filter(isLlvmCheckout);
}

function subfoldersOf(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : []));
}

function isTableGenFile(entry: Dirent): boolean {
  return !entry.isDirectory() && isTableGenName(entry.name);
}

export function isTableGenName(name: string): boolean {
  return /\.td$/i.test(name);
}

function isOutput(folder: string, entries: readonly Dirent[]): boolean {
  // A build inside the sources leaves its marks among them.
  if (entries.some(({ name }) => name === "CMakeLists.txt")) return false;
  return OUTPUT_NAME.test(basename(folder)) || entries.some(({ name }) => OUTPUT_MARKS.has(name));
}

/** A submodule has a `.git` file too, but one that leads to `modules/NAME`. */
function isOtherWorktree(folder: string, entries: readonly Dirent[]): boolean {
  if (!entries.some(({ name }) => name === ".git")) return false;
  return /[\\/]worktrees[\\/][^\\/]+$/.test(readSetupFile(join(folder, ".git"))?.trim() ?? "");
}
