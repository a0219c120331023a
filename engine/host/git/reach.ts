// Which roots of a folder a change can reach, judged without evaluating any.
import { basename, join, relative, resolve } from "node:path";
import type { FileReader, ReadResult } from "../../context/context.ts";
import { DEFAULT_LIMITS } from "../../context/limits.ts";
import { memoize } from "../../context/memoize.ts";
import { isInside } from "../../is-inside.ts";
import { CachingReader } from "../caching-reader.ts";
import { includeFinderFor } from "../discovery.ts";
import { DiskReader } from "../disk-reader.ts";
import { realPath, statOf } from "../folders.ts";
import { IncludeGraph } from "../include-graph.ts";
import { homesOf } from "../include-places.ts";
import { comesFirst, scanIncludes } from "../include-scan.ts";
import { Project } from "../project.ts";
import { rootsAmong, surveyForRoots } from "../roots.ts";
import type { LoadRequest } from "../setup.ts";
import { tableGenFilesIn, wouldBeSurveyed } from "../survey.ts";
import { detectVersion } from "../version.ts";
import type { RevisionRange } from "./range.ts";

/** Absolute paths, of the roots that either side has. */
export interface Reach {
  readonly reached: readonly string[];
  /** Their loads would read the same texts on both sides. */
  readonly unreached: readonly string[];
  /** Those that were read to tell. */
  readonly files: readonly string[];
  /** What the unreached roots read, and git does not keep. */
  readonly borrowed: readonly string[];
}

/** @param request Its path is the folder. Without discovery, every root counts as reached. */
export async function findReach(request: LoadRequest, range: RevisionRange, discovery: boolean): Promise<Reach> {
  const top = resolve(request.path);
  const surveyed = surveyForRoots(top);
  const stored = [...new Set([range.old, range.current].flatMap((side) => side?.files([".td"]) ?? []))];
  const absent = stored.filter((file) => !statOf(file));
  const leftOut = absent.length > 0 && !range.current ? range.old.repository.leftOut() : undefined;
  const offDisk = absent.filter((file) => !leftOut?.has(file));
  const realTop = realPath(top);
  const files = offDisk
    .filter((file) => isInside(realTop, file))
    .map((file) => join(top, relative(realTop, file)))
    .filter((file) => wouldBeSurveyed(file, surveyed))
    .concat(surveyed.files);
  for (const side of [range.old, range.current]) side?.readAhead(files.map(realPath));

  const [old, current] = [range.old, range.current].map((side) => ({
    reader: new CachingReader(side ?? new DiskReader()),
    files: files.filter((file) => (side ? !side.lacks(file) : statOf(file))),
  }));
  const textIn = (reader: FileReader, path: string): string | undefined => textOf(reader.read(path, DEFAULT_LIMITS));
  const differs = memoize((path: string) => textIn(old.reader, path) !== textIn(current.reader, path));
  const versionDiffers = (folders: readonly string[]): boolean => {
    const [before, after] = [old, current].map(({ reader }) => detectVersion(folders, (path) => textIn(reader, path)));
    return before?.major !== after?.major;
  };
  // Discovery looks only in folders that the disk has, so it may not try the place that a revision has a file in.
  const hiddenNames = new Set(offDisk.map((file) => basename(file)));

  // A file that one above the folder includes may not evaluate alone, and is then loaded through that.
  const above = new Project(top).folders.slice(1).flatMap(tableGenFilesIn);
  const outer = new IncludeGraph(above, [], { reader: new CachingReader(new DiskReader()), limits: DEFAULT_LIMITS });

  const borrowed = new Set<string>();
  const isReached = async (root: string): Promise<boolean> => {
    if (!discovery || !old.files.includes(root) || differs(root) || outer.inclusionsOf(root).length > 0) return true;
    const reader = new CachingReader(current.reader);
    const finder = await includeFinderFor(root, request, { reader, limits: DEFAULT_LIMITS });
    // An include that is missing needs a load to tell whether it matters.
    if (!finder.findAhead()) return true;
    if (reader.pathsTried.some((path) => differs(path) || (path !== root && hiddenNames.has(basename(path)))))
      return true;
    // An untracked file may hide another from the revision, which its load finds out.
    const { doubtful } = range.old;
    if (doubtful.size > 0 && reader.pathsTried.some((path) => doubtful.has(range.old.identify(path)))) return true;
    const folders = [...homesOf(root), ...(request.includeDirs ?? []), ...finder.foldersUsed.map(({ path }) => path)];
    if (request.llvmVersion === undefined && versionDiffers(folders)) return true;
    for (const path of reader.pathsTried) if (range.old.borrowed.has(range.old.identify(path))) borrowed.add(path);
    return false;
  };

  const includesIn = ({ reader }: typeof old, file: string): string | undefined => {
    const text = textIn(reader, file);
    return (
      text && JSON.stringify(scanIncludes(text).map((each, at) => [each.name, at === 0 && comesFirst(text, each)]))
    );
  };
  const haveSameRoots =
    old.files.join() === current.files.join() &&
    files.filter(differs).every((file) => includesIn(old, file) === includesIn(current, file));
  const rootsOf = ({ files, reader }: typeof old): string[] =>
    rootsAmong(top, files, { reader, limits: DEFAULT_LIMITS }).map(({ path }) => path);
  const reach = { reached: [] as string[], unreached: [] as string[] };
  for (const root of new Set([...rootsOf(current), ...(haveSameRoots ? [] : rootsOf(old))]))
    reach[(await isReached(root)) ? "reached" : "unreached"].push(root);
  return {
    ...reach,
    borrowed: [...borrowed],
    files: current.reader.pathsTried.filter((path) => textIn(current.reader, path) !== undefined),
  };
}

function textOf(result: ReadResult): string | undefined {
  return result.kind === "text" ? result.text : undefined;
}
