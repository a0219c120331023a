import { dirname } from "node:path";
import type { Database } from "../database.ts";
import { localFiles, pathsOf } from "../file-paths.ts";
import { LOCAL, localTest, passesThrough } from "../query/origins.ts";
import { baseName } from "../text.ts";

/** The query that leaves out the records of the opened file's headers. It is empty if there is nothing to leave out. */
export function ownQuery(database: Database, opened: string): string {
  const { model } = database;
  const paths = pathsOf(database);
  if (paths.length === 1) return "";
  const isInFile = passesThrough(database, new Set([opened]));
  const isLocal = localTest(database);
  const standsAlone = opened === paths[0] ? hasHeadersBeside(database, isInFile, isLocal) : model.defs.some(isInFile);
  if (standsAlone) return model.defs.every(isInFile) ? "" : `file:${shortestName(opened, paths)}`;
  if (model.findClass(LOCAL) || database.index(localFiles).size === paths.length) return "";
  return model.defs.every(isLocal) || !model.defs.findLast(isLocal) ? "" : `is:${LOCAL}`;
}

/** In an include tree, what a root reads before its first def is a header, even from its own folder. */
function hasHeadersBeside(database: Database, isInRoot: (def: object) => boolean, isLocal: typeof isInRoot): boolean {
  const { defs } = database.model;
  if (!dirname(pathsOf(database)[0]).split(/[\\/]/).includes("include")) return false;
  const first = defs.findIndex(isInRoot);
  return first >= 0 && defs.slice(first).every((def) => isInRoot(def) || !isLocal(def));
}

/** As many of the path's last names as tell it from the others. `file:` ignores case. */
function shortestName(path: string, paths: readonly string[]): string {
  const names = path.split(/[\\/]/);
  const others = paths.filter((other) => other !== path).map((other) => other.replaceAll("\\", "/").toLowerCase());
  let name = baseName(path);
  for (
    let count = 2;
    count <= names.length && others.some((other) => other.endsWith(`/${name.toLowerCase()}`));
    count++
  )
    name = names.slice(-count).join("/");
  return /^[\w./]+$/.test(name) ? name : JSON.stringify(name);
}
