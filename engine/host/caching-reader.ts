import type { FileReader, ReadResult } from "../context/context.ts";
import type { Limits } from "../context/limits.ts";

/** Lets discovery and the load that follows read each file once, and see the same text. */
export class CachingReader implements FileReader {
  private readonly results = new Map<string, ReadResult>();
  private hidden: ReadonlySet<string> = new Set();

  constructor(private readonly reader: FileReader) {}

  read(path: string, limits: Limits): ReadResult {
    if (this.hidden.has(path)) return { kind: "missing" };
    let result = this.results.get(path);
    if (!result) this.results.set(path, (result = this.reader.read(path, limits)));
    return result;
  }

  identify(path: string): string {
    return this.reader.identify(path);
  }

  /** Runs `action` as if these paths, spelled just so, did not exist. */
  without<Result>(paths: readonly string[], action: () => Result): Result {
    this.hidden = new Set(paths);
    try {
      return action();
    } finally {
      this.hidden = new Set();
    }
  }

  /** The context keeps its reader, and must not keep the files that discovery only looked at. */
  forget(): void {
    this.results.clear();
  }
}
