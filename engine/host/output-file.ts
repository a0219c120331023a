import { closeSync, openSync, readFileSync, readSync, statSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { destinationOf, identityOf, naming, type Destination } from "./destination.ts";
import { writeAll } from "./streams.ts";

const CHUNK_BYTES = 1 << 20;

/** A command's whole output, in a file without a name, and the file that it is to replace. */
export interface Draft {
  readonly path: string;
  readonly descriptor: number;
}

/**
 * Takes output of any size, piece by piece. A device or a pipe gets each piece at once. A file is not touched: the
 * pieces collect in a draft, which the system removes however the process ends.
 */
export class OutputFile {
  private opened: { readonly kind: Destination["kind"]; readonly descriptor: number } | undefined;

  constructor(readonly path: string) {}

  write(bytes: Uint8Array): void {
    writeAll((this.opened ??= this.open()).descriptor, bytes);
  }

  /** Gives what is left to `publish`, if anything. */
  finish(): Draft | undefined {
    const { kind, descriptor } = (this.opened ??= this.open());
    if (kind === "device") closeSync(descriptor);
    return kind === "file" ? { path: this.path, descriptor } : undefined;
  }

  /** Whether the file is there with just these bytes, and they are not none. */
  holds(bytes: Uint8Array): boolean {
    if (bytes.length === 0 || identityOf(this.path) === undefined) return false;
    return statSync(this.path).size === bytes.length && readFileSync(this.path).equals(bytes);
  }

  private open(): NonNullable<OutputFile["opened"]> {
    return naming(this.path, () => {
      const destination = destinationOf(this.path);
      if (destination.kind === "descriptor") return destination;
      if (destination.kind === "device") return { kind: "device", descriptor: openSync(this.path, "w") };
      // Beside the file, since the system's folder for such things may be memory.
      const name = join(dirname(destination.path), `.tdscope-${process.pid}-${Math.random().toString(36).slice(2)}`);
      const descriptor = openSync(name, "wx+", 0o600);
      unlinkSync(name);
      return { kind: "file", descriptor };
    });
  }
}

/** For the main thread, the only one that can hold a signal back until the file is whole. */
export async function publish({ path, descriptor }: Draft): Promise<void> {
  const { replaceFile } = await import("./replace-file.ts");
  try {
    // Waiting for the disk can take longer than the command did, and the output can be made again.
    replaceFile(path, chunksOf(descriptor), { waitsForDisk: false });
  } finally {
    closeSync(descriptor);
  }
}

function* chunksOf(descriptor: number): Iterable<Uint8Array> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let position = 0, count; (count = readSync(descriptor, buffer, { position })) > 0; position += count) {
    yield buffer.subarray(0, count);
  }
}
