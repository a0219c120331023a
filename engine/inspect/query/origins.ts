import { dirname } from "node:path";
import { memoize } from "../../context/memoize.ts";
import { didYouMean } from "../../context/near-names.ts";
import { NO_POSITION, type Position } from "../../context/sources.ts";
import type { Database, Work } from "../database.ts";
import { defList, type DefSet } from "./def-list.ts";
import { inSteps } from "./steps.ts";
import { QueryError, type Operand } from "./syntax.ts";

export function baseName(path: string): string {
  return path.slice(withSlashes(path).lastIndexOf("/") + 1);
}

export function fileNames({ context }: Database): string[] {
  return [...new Set(context.sources.files.map((file) => baseName(file.path)))];
}

/** The operand is the end of a path, or failing that any part of a file's name. */
export function* defsFromFile(database: Database, operand: Operand): Work<DefSet> {
  const wanted = withSlashes(operand.text).toLowerCase();
  const endsPath = (path: string): boolean => path === wanted || path.endsWith(`/${wanted}`);
  const paths = database.context.sources.files.map((file) => withSlashes(file.path).toLowerCase());
  const test = paths.some(endsPath) ? endsPath : (path: string) => baseName(path).includes(wanted);
  if (!paths.some(test)) {
    const advice = didYouMean(baseName(operand.text), database.index(fileNames));
    throw new QueryError("unknown-name", `no file named '${operand.text}' was read${advice}`, operand);
  }
  return yield* defsPassingThrough(database, (path) => test(path.toLowerCase()));
}

/** The defs that a statement in the root's folder, or below it, had a part in making. */
export function localDefs(database: Database): Work<DefSet> {
  return defsPassingThrough(database, inRootFolder(database));
}

/** As `localDefs`, for one record at a time. */
export function localTest(database: Database): (record: object) => boolean {
  const { model } = database;
  const isInFolder = inRootFolder(database);
  const isLocalAt = memoize((at: Position) => at === NO_POSITION || isInFolder(pathAt(database, at)));
  return (record) => isLocalAt(model.positionOf(record)) || model.originOf(record).some(isLocalAt);
}

function inRootFolder({ context }: Database): (path: string) => boolean {
  const folder = dirname(withSlashes(context.sources.files[0]?.path ?? ""));
  const prefix = folder.replace(/\/?$/, "/");
  return (path) => (folder === "." ? !/^(\.\.|\w:)?\//.test(path) : path.startsWith(prefix));
}

function* defsPassingThrough(database: Database, test: (path: string) => boolean): Work<DefSet> {
  const set = new Uint8Array(database.model.defs.length);
  for (const [path, ids] of yield* database.slowIndex(defsByFile)) if (test(path)) for (const id of ids) set[id] = 1;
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
  return withSlashes(context.sources.fileAt(at).path);
}

function withSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}
