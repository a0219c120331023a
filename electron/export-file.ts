import { basename } from "node:path";
import { findFile, identityOf } from "../engine/host/destination.ts";
import { realPath } from "../engine/host/folders.ts";
import { replaceFile } from "../engine/host/replace-file.ts";
import { describeSystemError } from "../engine/host/system-error.ts";

/** Throws an error whose message is for the user. */
export function writeExport(path: string, text: string, loadedFiles: readonly string[]): void {
  const failure = (cause: string): Error => new Error(`${basename(path)} could not be saved: ${cause}.`);
  const identity = identityOf(path);
  // No export is a source file, and a load that failed has not read all of its own.
  const isSource = identity !== undefined && [path, realPath(path)].some((name) => /\.(td|ll)$/i.test(name));
  const source = findFile(loadedFiles, identity) ?? (isSource ? realPath(path) : undefined);
  if (source !== undefined) throw failure(`that would overwrite the source file ${source}. Choose another name`);
  try {
    replaceFile(path, [Buffer.from(text)]);
  } catch (error) {
    throw failure(describeSystemError(error));
  }
}
