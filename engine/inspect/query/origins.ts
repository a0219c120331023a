import { memoize } from "../../context/memoize.ts";
import { didYouMean } from "../../context/near-names.ts";
import { NO_POSITION, type Position } from "../../context/sources.ts";
import type { Database, Work } from "../database.ts";
import { localFiles, pathsNamed, pathsOf } from "../file-paths.ts";
import { baseName } from "../text.ts";
import { defList, type DefSet } from "./def-list.ts";
import { inSteps } from "./steps.ts";
import { QueryError, type Operand } from "./syntax.ts";

/** After `is:`, unless a class has that name. */
export const LOCAL = "local";

export function fileNames(database: Database): string[] {
  return [...new Set(pathsOf(database).map(baseName))];
}

/** The operand is the end of a path, or failing that any part of a file's name. */
export function* defsFromFile(database: Database, operand: Operand): Work<DefSet> {
  const wanted = operand.text.toLowerCase();
  const named = pathsNamed(database, operand.text, (path) => path.toLowerCase());
  const all = pathsOf(database);
  const paths = named.length > 0 ? named : all.filter((path) => baseName(path).toLowerCase().includes(wanted));
  if (paths.length === 0) {
    const advice = didYouMean(baseName(operand.text), database.index(fileNames));
    throw new QueryError("unknown-name", `no file named '${operand.text}' was read${advice}`, operand);
  }
  return yield* defsPassingThrough(database, new Set(paths));
}

/** The defs that a statement in the root's folder, or below it, had a part in making. */
export function localDefs(database: Database): Work<DefSet> {
  return defsPassingThrough(database, database.index(localFiles));
}

/** As `localDefs`, for one record at a time. */
export function localTest(database: Database): (record: object) => boolean {
  return passesThrough(database, database.index(localFiles));
}

export function passesThrough(database: Database, paths: ReadonlySet<string>): (record: object) => boolean {
  const { model } = database;
  const isAt = (at: Position): boolean => at === NO_POSITION || paths.has(pathAt(database, at));
  return (record) => isAt(model.positionOf(record)) || model.originOf(record).some(isAt);
}

function* defsPassingThrough(database: Database, paths: ReadonlySet<string>): Work<DefSet> {
  const set = new Uint8Array(database.model.defs.length);
  const byFile = yield* database.slowIndex(defsByFile);
  for (const path of paths) for (const id of byFile.get(path) ?? []) set[id] = 1;
  return set;
}

/** For each path, the ids of the defs whose origin passes through it. */
function* defsByFile(database: Database): Work<Map<string, number[]>> {
  const { defs } = database.index(defList);
  const byFile = new Map<string, number[]>();
  const idsAt = memoize((at: Position) => {
    const path = pathAt(database, at);
    if (!byFile.has(path)) byFile.set(path, []);
    return byFile.get(path) as number[];
  });
  yield* inSteps(defs.length, 4_096, (id) => {
    for (const at of database.model.originOf(defs[id]))
      if (at !== NO_POSITION && idsAt(at).at(-1) !== id) idsAt(at).push(id);
  });
  return byFile;
}

function pathAt({ context }: Database, at: Position): string {
  return context.sources.fileAt(at).path;
}
