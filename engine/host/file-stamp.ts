import type { Stats } from "node:fs";
import { dirname } from "node:path";
import { memoize } from "../context/memoize.ts";
import { statOf } from "./folders.ts";

/** Changes whenever what a path leads to is written, replaced, removed or made unreadable. */
export interface FileStamp {
  readonly path: string;
  readonly stamp: string;
}

export const MISSING = "missing";

export function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.mode}` : MISSING;
}

export function stampNow(path: string): string {
  return stampOf(statOf(path));
}

/** What to watch for these stamps. One missing folder stands for all the places under it, which are most of them. */
export function fewestStamps(stamps: readonly FileStamp[]): FileStamp[] {
  const exists = memoize((path: string) => statOf(path) !== undefined);
  const fewest = new Map<string, string>();
  for (const { stamp, ...place } of stamps) {
    let { path } = place;
    while (stamp === MISSING && dirname(path) !== path && !exists(dirname(path))) path = dirname(path);
    fewest.set(path, stamp);
  }
  return [...fewest].map(([path, stamp]) => ({ path, stamp }));
}
