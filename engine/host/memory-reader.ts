import { resolve } from "node:path";
import type { FileReader, ReadResult } from "../context/context.ts";
import { limitExceeded, type Limits } from "../context/limits.ts";
import { decodeSource } from "./decode.ts";

/** Contents by path. A string is ordinary text, and is read as UTF-8. */
export type MemoryFiles = Readonly<Record<string, string | Uint8Array>>;

/** Reads from memory. With a `fallback`, the files lie over another reader, as an editor's unsaved buffers do. */
export class MemoryReader implements FileReader {
  private readonly files: ReadonlyMap<string, string | Uint8Array>;

  constructor(
    files: MemoryFiles,
    private readonly fallback?: FileReader,
  ) {
    this.files = new Map(Object.entries(files).map(([path, content]) => [this.identify(path), content]));
  }

  read(path: string, limits: Limits): ReadResult {
    const content = this.files.get(this.identify(path));
    if (content === undefined) return this.fallback?.read(path, limits) ?? { kind: "missing" };
    const bytes = Buffer.from(content);
    if (bytes.length > limits.fileBytes) return { kind: "refused", reason: limitExceeded(limits, "fileBytes") };
    return decodeSource(bytes);
  }

  identify(path: string): string {
    return this.fallback?.identify(path) ?? resolve(path);
  }
}
