import { resolve } from "node:path";
import type { FileReader, ReadResult } from "../context/context.ts";
import { limitExceeded, type Limits } from "../context/limits.ts";
import { decodeSource } from "./decode.ts";

/** Contents by path. A string is ordinary text, and is read as UTF-8. */
export type MemoryFiles = Readonly<Record<string, string | Uint8Array>>;

/** Reads from memory. With a `fallback`, the files lie over another reader, as an editor's unsaved buffers do. */
export class MemoryReader implements FileReader {
  private readonly files = new Map<string, { readonly size: number; readonly result: ReadResult }>();

  constructor(
    files: MemoryFiles,
    private readonly fallback?: FileReader,
  ) {
    this.put(files);
  }

  /** `null` takes a file away again. */
  put(files: Readonly<Record<string, MemoryFiles[string] | null>>): void {
    for (const [path, content] of Object.entries(files)) {
      const bytes = content === null ? undefined : Buffer.from(content);
      if (bytes) this.files.set(this.identify(path), { size: bytes.length, result: decodeSource(bytes) });
      else this.files.delete(this.identify(path));
    }
  }

  read(path: string, limits: Limits): ReadResult {
    const file = this.files.size > 0 ? this.files.get(this.identify(path)) : undefined;
    if (file === undefined) return this.fallback?.read(path, limits) ?? { kind: "missing" };
    if (file.size > limits.fileBytes) return { kind: "refused", reason: limitExceeded(limits, "fileBytes") };
    return file.result;
  }

  identify(path: string): string {
    return this.fallback?.identify(path) ?? resolve(path);
  }
}
