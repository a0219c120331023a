import { dirname, relative, resolve } from "node:path";
import type { SourceFile, Sources } from "../../context/sources.ts";
import { append } from "../query/caches.ts";
import { baseName } from "../text.ts";

/** Every reading of one file. */
export type Readings = readonly SourceFile[];
export type FilePair = readonly [old: Readings | undefined, current: Readings | undefined];

/** Gives each file its counterpart: by its place beside the root, then by its name, then by its lines. */
export function pairFiles(sides: readonly [Sources, Sources]): FilePair[] {
  const [old, current] = sides.map(readingsByFile);
  const pairs: FilePair[] = [];
  const pair = (left: Readings | undefined, right: Readings | undefined): void => {
    pairs.push([left, right]);
    if (left) old.delete(left);
    if (right) current.delete(right);
  };
  const folders = sides.map(({ files }) => dirname(files.at(0)?.path ?? ""));
  const keys: ((file: SourceFile, side: number) => string | undefined)[] = [
    (file, side) => (file === sides[side].files[0] ? "root" : undefined),
    ({ path }, side) => relative(folders[side], path),
    ({ path }) => resolve(path),
    ({ path }) => `${baseName(dirname(path))}/${baseName(path)}`,
    ({ path }) => baseName(path),
  ];
  for (const keyOf of keys) {
    const waiting = new Map<string | undefined, Readings[]>();
    for (const readings of old) append(waiting, keyOf(readings[0], 0), readings);
    waiting.delete(undefined);
    for (const readings of current) {
      const partner = waiting.get(keyOf(readings[0], 1))?.shift();
      if (partner) pair(partner, readings);
    }
  }
  for (const readings of current) {
    const lines = linesIn(readings);
    pair(
      [...old].find((other) => 2 * sharedCount(lines, linesIn(other)) > Math.max(lines.size, linesIn(other).size)),
      readings,
    );
  }
  for (const readings of old) pair(readings, undefined);
  return pairs;
}

function readingsByFile({ files }: Sources): Set<Readings> {
  const byPath = new Map<string, SourceFile[]>();
  for (const file of files) append(byPath, resolve(file.path), file);
  return new Set(byPath.values());
}

function linesIn([file]: Readings): Set<string> {
  return file.derived(distinctLines);
}

function distinctLines(text: string): Set<string> {
  return new Set(text.split("\n").map((line) => line.trim()));
}

function sharedCount(left: ReadonlySet<string>, right: ReadonlySet<string>): number {
  return [...left].filter((line) => right.has(line)).length;
}
