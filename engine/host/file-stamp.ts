import type { Stats } from "node:fs";

/** Changes whenever what a path leads to is written, replaced, removed or made unreadable. */
export interface FileStamp {
  readonly path: string;
  readonly stamp: string;
}

export function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.mode}` : "missing";
}
