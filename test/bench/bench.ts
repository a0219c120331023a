import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

export const PROJECT = resolve(import.meta.dirname, "../..");
export const CLI = join(PROJECT, "dist/cli.js");

/** What a group of rows is given. */
export interface Bench {
  /** An llvm-project checkout. */
  readonly tree: string;
  readonly targets: readonly string[];
  readonly runs: number;
  readonly tblgen: string;
  /** A folder that is removed afterwards. */
  readonly scratch: string;
  report(row: Row): void;
}

export interface Row {
  readonly work: string;
  readonly unit: "s" | "ms" | "MB";
  readonly ours: readonly number[];
  /** With a baseline, the goals are ratios of the medians. Without one they are in `unit`. */
  readonly baseline?: { readonly name: string; readonly samples: readonly number[] };
  /** Which of the samples stands for them all; the median when left out. */
  readonly percentile?: number;
  readonly must?: number;
  readonly aim?: number;
}

export function tdscope(...args: string[]) {
  return [process.execPath, CLI, ...args];
}

/** A target's root file, and the flags that LLVM's build gives it. */
export function targetArguments({ tree }: Bench, target: string) {
  const folder = join(tree, "llvm/lib/Target", target);
  const root = join(folder, target === "PowerPC" ? "PPC.td" : `${target}.td`);
  if (!existsSync(root)) throw new Error(`${root} does not exist`);
  return [root, "-I", folder, "-I", join(tree, "llvm/include")];
}
