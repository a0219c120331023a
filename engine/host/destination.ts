import { accessSync, constants, fstatSync, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";

/** What writing to a path comes to. */
export type Destination =
  /** A regular file, perhaps a new one. No part of the path is a link. */
  | { readonly kind: "file"; readonly path: string }
  /** Such as /dev/stdout. Replacing the file behind it would undo the shell's `>>`. */
  | { readonly kind: "descriptor"; readonly descriptor: number }
  /** A device, a pipe, or something that opening will refuse. */
  | { readonly kind: "device" };

/** Throws what opening the path would: its folder is missing, its links loop, or the file is read-only. */
export function destinationOf(path: string): Destination {
  const stats = statSync(path, { throwIfNoEntry: false });
  const ownDescriptor = new RegExp(`^/(?:dev|proc/${process.pid})/fd/(\\d+)$`);
  // Windows has its devices and pipes under \\.\, and NUL in every folder.
  if (process.platform === "win32" && /^\\\\\.\\|(^|[\\/])(nul|con)$/i.test(path)) return { kind: "device" };
  if (path.endsWith("/")) return { kind: "device" };
  // Link by link, since the last may lead to a file that is yet to be made.
  for (let next = path; ;) {
    const folder = realpathSync.native(dirname(next));
    const real = join(folder, basename(next));
    const descriptor = ownDescriptor.exec(real)?.[1];
    if (descriptor !== undefined) return { kind: "descriptor", descriptor: Number(descriptor) };
    if (!lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink()) {
      if (stats && !stats.isFile()) return { kind: "device" };
      if (stats) accessSync(real, constants.W_OK);
      return { kind: "file", path: real };
    }
    const target = readlinkSync(real);
    // Not `join`, which would cancel a `..` against a link before it.
    next = isAbsolute(target) ? target : folder + sep + target;
  }
}

/** The same for every name, link and descriptor of one regular file. Nothing for anything else. */
export function identityOf(file: string | number): string | undefined {
  try {
    const stats = typeof file === "number" ? fstatSync(file, { bigint: true }) : statSync(file, { bigint: true });
    if (!stats.isFile()) return undefined;
    // Some network drives number no files.
    return stats.ino === 0n && typeof file === "string" ? realpathSync.native(file) : `${stats.dev}:${stats.ino}`;
  } catch {
    return undefined;
  }
}

/** The one of `paths` that is the file with this identity. */
export function findFile(paths: readonly string[], identity: string | undefined): string | undefined {
  return identity === undefined ? undefined : paths.find((path) => identityOf(path) === identity);
}

/** Makes a system error name the user's path, not a folder on the way to it or a temporary file. */
export function naming<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (error instanceof Error && "path" in error) Object.assign(error, { path, syscall: "open" });
    throw error;
  }
}
