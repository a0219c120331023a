// Importing `atomically` installs signal handlers, and Ctrl-C then waits for a busy thread. Commands import this last.
import { closeSync, openSync, rmSync } from "node:fs";
import { writeFileSync } from "atomically";
import { destinationOf, naming } from "./destination.ts";
import { writeAll } from "./streams.ts";

/**
 * The one way in which tdscope writes a file. Afterwards it has all of its old contents or all of the new, and its
 * mode, owner and symbolic links. What cannot be replaced, such as a pipe, is written to.
 */
export function replaceFile(path: string, chunks: Iterable<Uint8Array>, { waitsForDisk = true } = {}): void {
  naming(path, () => {
    const destination = destinationOf(path);
    if (destination.kind === "descriptor") for (const chunk of chunks) writeAll(destination.descriptor, chunk);
    else if (destination.kind === "device") fill(path, chunks);
    else replace(destination.path, chunks, waitsForDisk);
  });
}

function replace(path: string, chunks: Iterable<Uint8Array>, fsync: boolean): void {
  let temporary: string | undefined;
  try {
    // Given the data, the library would want all of it in memory, and would take a short write for a whole one.
    writeFileSync(path, undefined, { fsync, tmpCreated: (created) => fill((temporary = created), chunks) });
  } catch (error) {
    // The library removes it in the background, which an exit can overtake.
    if (temporary !== undefined) rmSync(temporary, { force: true });
    throw error;
  }
}

function fill(path: string, chunks: Iterable<Uint8Array>): void {
  const descriptor = openSync(path, "w");
  try {
    for (const chunk of chunks) writeAll(descriptor, chunk);
  } finally {
    closeSync(descriptor);
  }
}
