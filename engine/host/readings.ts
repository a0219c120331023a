import type { FileReader, ReadResult } from "../context/context.ts";
import { DEFAULT_LIMITS, type Limits } from "../context/limits.ts";
import { MISSING, stampNow } from "./file-stamp.ts";

export interface Reading {
  /** Taken before the read, so that an edit during a load is seen afterwards. */
  readonly stamp: string;
  readonly result: ReadResult;
}

/** What a load found at each path that matters to it. It is plain data, and enough to make that load again. */
export type Readings = ReadonlyMap<string, Reading>;

/** Notes what one load reads. The `given` readings lie over the disk. */
export class RecordingReader implements FileReader {
  private readonly taken: Map<string, Reading>;

  constructor(
    private readonly disk: FileReader,
    given: Readings = new Map(),
  ) {
    this.taken = new Map(given);
  }

  read(path: string, limits: Limits): ReadResult {
    return this.take(path, limits).result;
  }

  identify(path: string): string {
    return this.disk.identify(path);
  }

  /** Gives the readings of these paths, and forgets all: a context keeps its reader. */
  finish(paths: Iterable<string>): Readings {
    const readings = new Map(Array.from(paths, (path) => [path, this.take(path, DEFAULT_LIMITS)]));
    this.taken.clear();
    return readings;
  }

  private take(path: string, limits: Limits): Reading {
    let reading = this.taken.get(path);
    if (!reading) this.taken.set(path, (reading = { stamp: stampNow(path), result: this.disk.read(path, limits) }));
    return reading;
  }
}

/** The same paths as they are now. */
export function readAgain(readings: Readings, disk: FileReader): Readings {
  const now = new Map<string, Reading>();
  for (const [path, reading] of readings) {
    const stamp = stampNow(path);
    const isStillMissing = stamp === MISSING && reading.stamp === MISSING;
    now.set(path, isStillMissing ? reading : { stamp, result: disk.read(path, DEFAULT_LIMITS) });
  }
  return now;
}

/** A file that was saved with the text that it had is no difference. */
export function readAlike(left: Readings, right: Readings): boolean {
  if (left.size !== right.size) return false;
  for (const [path, { stamp, result }] of left) {
    const other = right.get(path);
    if (!other) return false;
    const isSame =
      result.kind === "text" && other.result.kind === "text"
        ? result.text === other.result.text && result.warning?.text === other.result.warning?.text
        : stamp === other.stamp;
    if (!isSame) return false;
  }
  return true;
}
