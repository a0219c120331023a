import { basename, dirname, relative, resolve, sep } from "node:path";
import { DEFAULT_LIMITS } from "../context/limits.ts";
import { CachingReader } from "./caching-reader.ts";
import { projectFolders } from "./checkout.ts";
import { DiskReader } from "./disk-reader.ts";
import type { Files } from "./include-folders.ts";
import { IncludeGraph } from "./include-graph.ts";
import type { RootFile } from "./setup.ts";
import { tableGenFilesIn, tableGenFilesUnder } from "./tablegen-files.ts";

/** The files under a folder that nothing there includes, or that a root only extends. Namesakes of a folder lead. */
export function listRoots(folder: string): RootFile[] {
  const top = resolve(folder);
  const files = tableGenFilesUnder(top);
  const graph = new IncludeGraph(files, [], { reader: new CachingReader(new DiskReader()), limits: DEFAULT_LIMITS });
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
export function rootsThatInclude(path: string, includeDirs: readonly string[], files: Files): string[] {
  const explicit = includeDirs.map((folder) => resolve(folder));
  for (const file of new Set([resolve(path), files.reader.identify(path)])) {
    const project = projectFolders(dirname(file));
    const nearby = [...project, dirname(dirname(file)), ...explicit];
    // A root is nearly always beside or above its parts, which spares us a walk through the whole project.
    const scopes = [() => [...new Set(nearby)].flatMap(tableGenFilesIn)];
    if (project.length > 1) scopes.push(() => tableGenFilesUnder(project[project.length - 1]));
    for (const scope of scopes) {
      const graph = new IncludeGraph(scope(), explicit, files);
      if (graph.inclusionsOf(file).length > 0) return byLikelihood(file, rootsAbove(graph, file));
    }
  }
  return [];
}

function rootsAbove(graph: IncludeGraph, file: string): Map<string, number> {
  const distances = new Map<string, number>();
  const visits = [{ file, distance: 0, addsDefinitions: false }];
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
  const foldersOf = (path: string): string[] => dirname(path).split(sep);
  const merits = (root: string): number[] => [
    sharedLength(foldersOf(file), foldersOf(root)),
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

function sharedLength(left: readonly string[], right: readonly string[]): number {
  const firstDifference = left.findIndex((part, index) => part !== right[index]);
  return firstDifference < 0 ? left.length : firstDifference;
}

/** As X86/X86.td. */
function isNamesake(file: string): boolean {
  return stemOf(file).toLowerCase() === basename(dirname(file)).toLowerCase();
}

function stemOf(file: string): string {
  return basename(file).replace(/\.td$/i, "");
}
