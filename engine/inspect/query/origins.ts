import { dirname } from "node:path";
import { didYouMean } from "../../context/near-names.ts";
import { NO_POSITION, type Position } from "../../context/sources.ts";
import type { Database, Work } from "../database.ts";
import { memoize } from "./caches.ts";
import { defsWhere, type DefSet } from "./def-list.ts";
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
  const passesThrough = originTest(database, (path) => test(withSlashes(path).toLowerCase()));
  return yield* defsWhere(database, passesThrough);
}

/** The defs that a statement in the root's folder, or below it, had a part in making. */
export function* localDefs(database: Database): Work<DefSet> {
  return yield* defsWhere(database, database.index(localTest));
}

export function localTest(database: Database): (def: object) => boolean {
  const folder = dirname(withSlashes(database.context.sources.files[0]?.path ?? ""));
  const isBelow = (path: string): boolean =>
    folder === "." ? !/^(\.\.|\w:)?\//.test(path) : path.startsWith(folder.replace(/\/?$/, "/"));
  return originTest(database, (path) => isBelow(withSlashes(path)));
}

function originTest({ model, context }: Database, test: (path: string) => boolean): (def: object) => boolean {
  const isIn = memoize((at: Position) => at !== NO_POSITION && test(context.sources.fileAt(at).path));
  return (def) => isIn(model.positionOf(def)) || model.originOf(def).some(isIn);
}

function withSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}
