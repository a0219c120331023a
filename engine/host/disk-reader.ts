import { readFileSync, readlinkSync, statSync, lstatSync } from "node:fs";
import type { FileReader, ReadResult } from "../context/context.ts";
import { limitExceeded, type Limits } from "../context/limits.ts";
import { decodeSource } from "./decode.ts";
import { realPath } from "./folders.ts";
import { unreadableFile } from "./messages.ts";
import { describeSystemError, errorCode } from "./system-error.ts";

/** Reads regular files. Paths are ordinary text, not bytes. */
export class DiskReader implements FileReader {
  read(path: string, limits: Limits): ReadResult {
    const refuse = (cause: string): ReadResult => ({ kind: "refused", reason: unreadableFile(path, cause) });
    if (path.includes("\0")) return { kind: "missing" };
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) {
        const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
        return isLink ? refuse(`it links to '${readlinkSync(path)}', which does not exist`) : { kind: "missing" };
      }
      if (stats.isDirectory()) return refuse("it is a folder");
      // Reading a pipe or a device could wait, or go on, for ever.
      if (!stats.isFile()) return refuse("it is not a regular file");
      if (stats.size > limits.fileBytes) return { kind: "refused", reason: limitExceeded(limits, "fileBytes") };
      return decodeSource(readFileSync(path));
    } catch (error) {
      const code = errorCode(error);
      return code === "ENOENT" || code === "ENOTDIR" ? { kind: "missing" } : refuse(describeSystemError(error));
    }
  }

  identify(path: string): string {
    return realPath(path);
  }
}
