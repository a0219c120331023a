import type { FileReader, ReadResult } from "../context/context.ts";
import type { Limits } from "../context/limits.ts";

/** Lets discovery and the load that follows read each file once, and see the same text. */
export class CachingReader implements FileReader {
  private readonly results = new Map<string, ReadResult>();

  constructor(private readonly reader: FileReader) {}

  read(path: string, limits: Limits): ReadResult {
    let result = this.results.get(path);
    if (!result) this.results.set(path, (result = this.reader.read(path, limits)));
    return result;
  }

  identify(path: string): string {
    return this.reader.identify(path);
  }

  /** The context keeps its reader, and must not keep the files that discovery only looked at. */
  forget(): void {
    this.results.clear();
  }
}
