import { basename, dirname, relative, resolve } from "node:path";
import { toBytes } from "../context/bytes.ts";
import { DEFAULT_LIMITS } from "../context/limits.ts";
import { CachingReader, type FileAccess } from "./caching-reader.ts";
import { DiskReader } from "./disk-reader.ts";
import { sharedDepth, spelledLike } from "./folders.ts";
import { IncludeGraph } from "./include-graph.ts";
import { isLlvmCheckout } from "./llvm-checkout.ts";
import { Project } from "./project.ts";
import type { RootFile, Setup } from "./setup.ts";
import { isTableGenName, survey, tableGenFilesIn, type Survey } from "./survey.ts";

/** In folders, and in .td files. */
const SMALL_PROJECT = 100;

/** The files under a folder that nothing there includes, or that a root only extends. Namesakes of a folder lead. */
export function listRoots(folder: string): RootFile[] {
  const top = resolve(folder);
  return rootsAmong(top, surveyForRoots(top).files, diskAccess());
}

export function surveyForRoots(top: string): Survey {
  return survey(top, { entersCheckouts: true, skipsTests: true });
}

/** As `listRoots`, for files that need not be those of the disk. */
export function rootsAmong(top: string, files: readonly string[], access: FileAccess): RootFile[] {
  const graph = new IncludeGraph(files, [], access);
  const isTop = (file: string): boolean => graph.inclusionsOf(file).length === 0;
  const isWrapped = (file: string): boolean =>
    graph.inclusionsOf(file).some(({ includer }) => isTop(includer) && graph.includeCount(includer) === 1);
  // An included file that includes nothing itself is a library of classes, which is no place to start.
  return files
    .filter((file) => isTop(file) || (graph.includeCount(file) > 0 && (opensSomeRoot(graph, file) || isWrapped(file))))
    .sort((left, right) => Number(isNamesake(right)) - Number(isNamesake(left)) || (left < right ? -1 : 1))
    .map((path) => ({ path, relativePath: relative(top, path) }));
}

/** The roots that include a file after definitions which it may need, likeliest first. Paths are absolute. */
export function rootsThatInclude(path: string, includeDirs: readonly string[], access: FileAccess): string[] {
  for (const { file, graph } of graphsAround(path, includeDirs, access)) {
    if (graph.inclusionsOf(file).length > 0) return byLikelihood(file, rootsAbove(graph, file, true));
  }
  return [];
}

/**
 * The other roots that include the opened file, likeliest first. For a file that was loaded alone this takes a search,
 * which is no part of the load so that it delays nothing. A `quick` one settles for the first roots that it finds.
 */
export function rootsToOffer(setup: Setup, quick?: QuickSearch): readonly string[] {
  const { opened, root, otherRoots, includeDirs } = setup;
  if (opened !== root || !isTableGenName(opened)) return otherRoots;
  const explicit = includeDirs.filter(({ origin }) => origin === "explicit").map(({ path }) => path);
  const roots: string[] = [];
  for (const { file, graph } of graphsAround(opened, explicit, diskAccess(), quick)) {
    roots.push(...byLikelihood(file, rootsAbove(graph, file, false)));
    if (quick && roots.length > 0) break;
  }
  return [...new Set(roots)].map((each) => spelledLike(opened, each));
}

/** A search that a command can afford. It looks through the project only if that is small. */
export interface QuickSearch {
  /** The files that the load read. They are the opened file's parts, so none is its root. */
  readonly parts: readonly string[];
}

/** A root is nearly always beside or above its parts, so those files come first, and the whole project after. */
function* graphsAround(
  path: string,
  includeDirs: readonly string[],
  access: FileAccess,
  quick?: QuickSearch,
): Generator<{ file: string; graph: IncludeGraph }> {
  const explicit = includeDirs.map((folder) => resolve(folder));
  const parts = new Set(quick?.parts.map((part) => resolve(part)));
  const textOf = (file: string): string => access.reader.peek(file, access.limits) ?? "";
  for (const file of new Set([resolve(path), access.reader.identify(path)])) {
    const { folders, reach, top, isLoose } = Project.ofFile(file);
    const nearby = (): readonly string[] =>
      [...new Set([...folders, ...reach.slice(1, 2), ...explicit])].flatMap(tableGenFilesIn);
    const whole = (): readonly string[] => {
      if (isLoose) return [];
      if (!quick) return survey(top, { skipsTests: true }).files;
      if (isLlvmCheckout(top)) return [];
      const { files, isComplete } = survey(top, { skipsTests: true, maxFolders: SMALL_PROJECT });
      return isComplete && files.length <= SMALL_PROJECT ? files : [];
    };
    for (const scope of [nearby, whole]) {
      const files = scope();
      // Mostly no file so much as names this one, and a text search shows that sooner than a graph.
      const name = toBytes(`${basename(file)}"`);
      if (files.some((each) => !parts.has(each) && textOf(each).includes(name)))
        yield { file, graph: new IncludeGraph(files, explicit, access) };
    }
  }
}

function diskAccess(): FileAccess {
  return { reader: new CachingReader(new DiskReader()), limits: DEFAULT_LIMITS };
}

function rootsAbove(graph: IncludeGraph, file: string, needsDefinitions: boolean): Map<string, number> {
  const distances = new Map<string, number>();
  const visits = [{ file, distance: 0, addsDefinitions: !needsDefinitions }];
  const seen = new Set<string>();
  for (const visit of visits) {
    const inclusions = graph.inclusionsOf(visit.file);
    const isRoot = inclusions.length === 0 || opensSomeRoot(graph, visit.file);
    if (isRoot && visit.addsDefinitions && visit.file !== file) distances.set(visit.file, visit.distance);
    for (const { includer, comesFirst } of inclusions) {
      const addsDefinitions = visit.addsDefinitions || !comesFirst;
      const key = `${addsDefinitions} ${includer}`;
      if (!seen.has(key)) visits.push({ file: includer, distance: visit.distance + 1, addsDefinitions });
      seen.add(key);
    }
  }
  return distances;
}

/** A file that a root includes before anything else needs nothing from that root, as RISCV.td in RISCVGISel.td. */
function opensSomeRoot(graph: IncludeGraph, file: string): boolean {
  return graph
    .inclusionsOf(file)
    .some(({ includer, comesFirst }) => comesFirst && graph.inclusionsOf(includer).length === 0);
}

function byLikelihood(file: string, distances: ReadonlyMap<string, number>): string[] {
  const merits = (root: string): number[] => [
    sharedDepth(dirname(file), dirname(root)),
    Number(basename(file).startsWith(stemOf(root))),
    Number(isNamesake(root)),
    -distances.get(root)!,
  ];
  const compare = (left: string, right: string): number => {
    const leftMerits = merits(left);
    return (
      merits(right)
        .map((merit, index) => merit - leftMerits[index])
        .find(Boolean) ?? (left < right ? -1 : 1)
    );
  };
  return [...distances.keys()].sort(compare);
}

/** As X86/X86.td. */
function isNamesake(file: string): boolean {
  return stemOf(file).toLowerCase() === basename(dirname(file)).toLowerCase();
}

function stemOf(file: string): string {
  return basename(file).replace(/\.td$/i, "");
}
