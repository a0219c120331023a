import { dirname } from "node:path";
import { isInside } from "../is-inside.ts";
import type { Context } from "../context/context.ts";
import type { Database } from "./database.ts";

// One load can spell its paths in several ways: the root as the user typed it, an include by the folder it was found in.

/** Every file that was read, the root first, each spelling once. */
export function pathsOf({ context }: Database): string[] {
  return [...new Set(context.sources.files.map(({ path }) => path))];
}

/** The paths of the load's files that lie in the root's folder or below it. A root that is a link has two folders. */
export function localFiles(database: Database): ReadonlySet<string> {
  return new Set(pathsOf(database).filter(localPathTest(database.context)));
}

export function localPathTest({ sources, reader }: Context): (path: string) => boolean {
  const root = sources.files.at(0)?.path ?? "";
  const realFolder = dirname(reader.identify(root));
  return (path) => isInside(dirname(root), path) || isInside(realFolder, reader.identify(path));
}

/** The paths under which the load read this file, however the caller spells it. */
export function pathsOfFile(database: Database, file: string): string[] {
  const { reader } = database.context;
  const identity = reader.identify(file);
  return pathsOf(database).filter((path) => reader.identify(path) === identity);
}

/** The paths that end in these whole names, or failing that those of the file which they lead to. */
export function pathsNamed(database: Database, name: string, fold = (path: string): string => path): string[] {
  const slashed = (path: string): string => fold(`/${path}`.replace(/[\\/]+(\.[\\/])?/g, "/"));
  const named = pathsOf(database).filter((path) => slashed(path).endsWith(slashed(name)));
  return named.length > 0 ? named : pathsOfFile(database, name);
}
