// Discovery looks at the working tree's folders. These find what a revision has elsewhere.
import { basename, dirname, extname, normalize, sep } from "node:path";
import type { FileReader } from "../../context/context.ts";
import { DEFAULT_LIMITS } from "../../context/limits.ts";
import { CachingReader } from "../caching-reader.ts";
import { includeFinderFor } from "../discovery.ts";
import { DiskReader } from "../disk-reader.ts";
import { sharedDepth, statOf } from "../folders.ts";
import type { LoadRequest } from "../setup.ts";
import { detectVersion, type StatedVersion } from "../version.ts";
import type { Revision } from "./revision.ts";

/** The share of their lines that two files must have in common to count as one renamed, as in git. */
const SIMILAR = 0.5;

/** What the revision calls a file of another side, or of the working tree: the one most like it, among those that the other side lacks. */
export function formerPath(revision: Revision, path: string, other: Revision | undefined): string | undefined {
  const lines = linesIn(textOf(other ?? new DiskReader(), path));
  const files = revision.files([extname(path).toLowerCase()]);
  const likeness = (file: string): number => {
    const own = linesIn(textOf(revision, file));
    return [...own].filter((line) => lines.has(line)).length / Math.max(own.size, lines.size);
  };
  const depthOf = (file: string): number => sharedDepth(file, revision.identify(path));
  return files
    .filter((file) => (other ? !other.has(file) : !statOf(file)))
    .map((file) => ({ file, share: likeness(file) }))
    .filter(({ share }) => share >= SIMILAR)
    .sort((left, right) => right.share - left.share || depthOf(right.file) - depthOf(left.file))
    .at(0)?.file;
}

/** The folder in which the revision has this include, unless it has several that differ. */
export function folderHolding(revision: Revision, name: string): string | undefined {
  const ending = sep + normalize(name);
  const files = revision.files([extname(name).toLowerCase()]).filter((file) => file.endsWith(ending));
  return new Set(files.map((file) => revision.idOf(file))).size === 1 ? files[0].slice(0, -ending.length) : undefined;
}

/**
 * An untracked include is a later addition if the root finds another without it, as when a header is copied in from
 * outside. Says whether the revision has lost any such file.
 */
export async function disownHiding(revision: Revision, root: string, request: LoadRequest): Promise<boolean> {
  const { doubtful, disowned } = revision;
  const count = disowned.size;
  for (const path of [...doubtful].filter((each) => !disowned.has(each))) {
    disowned.add(path);
    const reader = new CachingReader(revision);
    (await includeFinderFor(root, request, { reader, limits: DEFAULT_LIMITS })).findAhead();
    const isOther = (tried: string): boolean =>
      basename(tried) === basename(path) && textOf(reader, tried) !== "" && !doubtful.has(revision.identify(tried));
    if (!reader.pathsTried.some(isOther)) disowned.delete(path);
  }
  return disowned.size > count;
}

/** The version of LLVM that the revision states, in the tree whose working copy states it in that file. */
export function versionAt(revision: Revision, versionFile: string): StatedVersion | undefined {
  return detectVersion([dirname(versionFile)], (path) => textOf(revision, path));
}

function textOf(reader: FileReader, path: string): string {
  const result = reader.read(path, DEFAULT_LIMITS);
  return result.kind === "text" ? result.text : "";
}

function linesIn(text: string): Set<string> {
  return new Set(text.split("\n").flatMap((line) => line.trim() || []));
}
