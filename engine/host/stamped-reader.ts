import type { FileReader, ReadResult } from "../context/context.ts";
import type { Limits } from "../context/limits.ts";
import { DiskReader } from "./disk-reader.ts";
import { stampOf } from "./file-stamp.ts";
import { statOf } from "./folders.ts";

/** A file that is written twice within one tick of its file system's clock keeps its stamp. FAT's is the slowest. */
const SLOWEST_TICK_MS = 2_000;

/** Reads the disk for one database through all its updates, and each file again only when it has changed. */
export class StampedReader implements FileReader {
  private readonly disk = new DiskReader();
  private readonly known = new Map<string, { readonly stamp: string; readonly result: ReadResult }>();

  read(path: string, limits: Limits): ReadResult {
    const stats = statOf(path);
    // A program can set the time of modification back, but not the time of change.
    const stamp = `${stampOf(stats)} ${stats?.ctimeMs}`;
    const known = this.known.get(path);
    if (known?.stamp === stamp) return known.result;
    const isSettled = stats !== undefined && Date.now() - stats.ctimeMs > SLOWEST_TICK_MS;
    const result = this.disk.read(path, limits);
    if (isSettled && result.kind === "text") this.known.set(path, { stamp, result });
    else this.known.delete(path);
    return result;
  }

  identify(path: string): string {
    return this.disk.identify(path);
  }

  /** Lets go of the files that were only looked into. */
  keepOnly(paths: readonly string[]): void {
    const kept = new Set(paths);
    for (const path of this.known.keys()) if (!kept.has(path)) this.known.delete(path);
  }
}
