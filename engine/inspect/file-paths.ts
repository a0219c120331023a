import { dirname, resolve } from "node:path";
import { isInside } from "../is-inside.ts";
import type { Database } from "./database.ts";

// One load can spell its paths in several ways: the root as the user typed it, an include by the folder it was found in.

/** The paths of the load's files that lie in the root's folder or below it. A root that is a link has two folders. */
export function localFiles({ context: { reader, sources } }: Database): ReadonlySet<string> {
  const paths = sources.files.map(({ path }) => path);
  const spellings = [(path: string) => resolve(path), (path: string) => reader.identify(path)];
  return new Set(spellings.flatMap((spell) => paths.filter((path) => isInside(dirname(spell(paths[0])), spell(path)))));
}

/** The paths under which the load read this file, however the caller spells it. */
export function pathsOfFile({ context: { reader, sources } }: Database, file: string): string[] {
  const identity = reader.identify(file);
  return sources.files.map(({ path }) => path).filter((path) => reader.identify(path) === identity);
}

/** The paths that end in these whole names, or failing that those of the file which they lead to. */
export function pathsNamed(database: Database, name: string, fold = (path: string): string => path): string[] {
  const slashed = (path: string): string => fold(`/${path}`.replace(/[\\/]+(\.[\\/])?/g, "/"));
  const paths = database.context.sources.files.map(({ path }) => path);
  const named = paths.filter((path) => slashed(path).endsWith(slashed(name)));
  return named.length > 0 ? named : pathsOfFile(database, name);
}
