import type { ByteString } from "../context/bytes.ts";
import type { FileReader, ReadResult } from "../context/context.ts";
import type { Limits } from "../context/limits.ts";

/** How discovery reads files. */
export interface FileAccess {
  readonly reader: CachingReader;
  readonly limits: Limits;
}

/** Lets discovery and the load that follows read each file once, and see the same text. */
export class CachingReader implements FileReader {
  private readonly results = new Map<string, ReadResult>();

  constructor(private readonly reader: FileReader) {}

  /** Every path that `read` was asked for, whether or not a file was there. */
  get pathsTried(): string[] {
    return [...this.results.keys()];
  }

  read(path: string, limits: Limits): ReadResult {
    let result = this.results.get(path);
    if (!result) this.results.set(path, (result = this.reader.read(path, limits)));
    return result;
  }

  /** The text of a file that is only looked into, and so is neither kept nor counted as tried. */
  peek(path: string, limits: Limits): ByteString | undefined {
    const result = this.results.get(path) ?? this.reader.read(path, limits);
    return result.kind === "text" ? result.text : undefined;
  }

  identify(path: string): string {
    return this.reader.identify(path);
  }

  /** The context keeps its reader, and must not keep the files that discovery only looked at. */
  forget(): void {
    this.results.clear();
  }
}
