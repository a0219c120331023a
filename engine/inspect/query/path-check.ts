import { didYouMean } from "../../context/near-names.ts";
import type { Database, Work } from "../database.ts";
import type { FieldDeclaration } from "../model.ts";
import { append } from "./caches.ts";
import { checkComputed } from "./computed-fields.ts";
import { ANY_DEF, describeTypes, innermost, mayLeadToDefs, typesOf, type FieldType } from "./field-types.ts";
import { isComputed, parsePath } from "./path-syntax.ts";
import { defLayouts, layoutsAt, pathValues, type Layout } from "./paths.ts";
import { QueryError, QueryTooCostly, type Path, type Range } from "./syntax.ts";

type Declarations = ReadonlyMap<string, FieldDeclaration<object>[]>;

/** The types that the values of a path can have. Throws a `QueryError` at the first step that no record can take. */
export function* checkPath(database: Database, path: Path): Work<FieldType[]> {
  if (isComputed(path.text)) return checkComputed(database, path);
  const { steps, slice } = parsePath(path);
  const fail = (message: string, range: Range): never => {
    throw new QueryError("unknown-name", message, range);
  };
  const upTo = (end: number): string => path.text.slice(0, end - path.start);
  let types: FieldType[] = [];
  for (const [depth, step] of steps.entries()) {
    const { field, start, end } = step;
    const owner = upTo(start - 1);
    const fields = depth === 0 ? database.index(defFields) : byName(yield* layoutsAt(database, owner));
    const subject = depth === 0 ? "no def has" : `'${owner}' leads to no record with`;
    const declarations =
      fields.get(field) ?? fail(`${subject} a field named '${field}'${didYouMean(field, fields.keys())}`, step);
    types = typesOf(database.model, declarations);
    if (!step.repeats) continue;
    if (!types.some(mayLeadToDefs)) {
      fail(`'*' repeats a step from def to def, but '${field}' is ${describeTypes(types)}`, { start, end: end + 1 });
    }
    types = [ANY_DEF, ...types.map(innermost)];
    try {
      yield* pathValues(database, upTo(end + 1));
    } catch (error) {
      // Only here is it known where the path stands in the query.
      if (!(error instanceof QueryTooCostly)) throw error;
      throw new QueryTooCostly(error.kind, error.message, { start: path.start, end: end + 1 });
    }
  }
  if (!slice) return types;
  const highest = slice.bits.reduce((left, right) => Math.max(left, right));
  if (!types.some(({ width = 0 }) => highest < width)) {
    fail(`'${upTo(slice.start)}' has no bit ${highest}: it is ${describeTypes(types)}`, slice);
  }
  return [{ kind: "bits", text: `bits<${slice.bits.length}>`, width: slice.bits.length }];
}

export function defFields(database: Database): Declarations {
  return byName(database.index(defLayouts));
}

function byName(layouts: ReadonlyMap<Layout, number>): Declarations {
  const fields = new Map<string, FieldDeclaration<object>[]>();
  for (const layout of layouts.keys()) for (const field of layout) append(fields, field.name, field);
  return fields;
}
