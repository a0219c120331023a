import { plainText } from "../browse/value-text.ts";
import type { Database, Work } from "../database.ts";
import { datumOf, datumText } from "./data.ts";
import type { DefSet } from "./def-list.ts";
import { innermost } from "./field-types.ts";
import { printed, shown } from "./made-values.ts";
import { matchQuery, type Excuse } from "./match.ts";
import { END_OF_TERM, parseQuery } from "./parse.ts";
import { checkPath } from "./path-check.ts";
import { PATH } from "./path-syntax.ts";
import { pathValues } from "./paths.ts";
import { scalars } from "./scalars.ts";
import { inSteps } from "./steps.ts";
import { isKeyword, QueryError, type Operand, type Query } from "./syntax.ts";

const EQUALITY = new RegExp(String.raw`(?<![^\s(-])(${PATH})\s*(?:!=|==?)\s*`, "g");
const TYPED_CONSTANT = new RegExp(
  String.raw`(?<![^\s(-])(${PATH})(:|\s*(?:!=|==?)\s*)((?:[ib]\d+|ptr|half|bfloat|float|double) [^\s()"=:]+)(?=[\s)]|$)`,
  "g",
);

/** By part of a query: why one database of several does not understand it. */
export type Doubts = Map<string, QueryError>;

/**
 * Reads a query and finds its defs. Throws a `QueryError` if any part of it is not understood. Given `doubts`, a term
 * that names something unknown goes there instead, and counts as a name that no def has.
 */
export function* runQuery(database: Database, text: string, doubts?: Doubts): Work<{ query: Query; matches: DefSet }> {
  const settled = yield* typedConstants(database, text);
  const excuse: Excuse = function* (part, error) {
    if (yield* printedValueAround(database, text, error, settled)) return false;
    doubts?.set(part, error);
    return true;
  };
  for (;;) {
    try {
      doubts?.clear();
      const query = parseQuery(text, settled);
      return { query, matches: yield* matchQuery(database, query, doubts && excuse) };
    } catch (error) {
      const value = error instanceof QueryError && (yield* printedValueAround(database, text, error, settled));
      if (!value) throw error;
      settled.set(value.start, value);
    }
  }
}

/** `value=i32 4` is one term where a field can hold a constant, but `VT=i32 add` is two. */
function* typedConstants(database: Database, text: string): Work<Map<number, Operand>> {
  const constants = new Map<number, Operand>();
  for (const { 0: term, 1: path, 2: operator, 3: constant, index } of text.matchAll(TYPED_CONSTANT)) {
    if (operator === ":" && isKeyword(path)) continue;
    try {
      const types = yield* checkPath(database, { text: path, start: index });
      if (!types.some((type) => innermost(type).kind === "any")) continue;
    } catch (error) {
      // It is reported in its turn, unless this is inside quotes.
      if (error instanceof QueryError) continue;
      throw error;
    }
    const end = index + term.length;
    constants.set(end - constant.length, { kind: "word", text: constant, start: end - constant.length, end });
  }
  return constants;
}

/**
 * No grammar covers all that is printed: strings are not escaped, and a def's name may be any text. So where a query
 * is not understood, this looks for the longest value of the field whose printed form stands after the `=`.
 */
function* printedValueAround(
  database: Database,
  text: string,
  { range }: QueryError,
  settled: ReadonlyMap<number, Operand>,
): Work<Operand | undefined> {
  for (const { 0: head, 1: path, index } of text.matchAll(EQUALITY)) {
    const start = index + head.length;
    if (start > range.end) break;
    if (settled.has(start)) continue;
    const { entries } = yield* pathValues(database, path);
    let found: Operand | undefined;
    yield* inSteps(entries.length, 2_048, (entry) => {
      for (const value of entries[entry].values) {
        for (const form of formsOf(database, value, text.length)) {
          const end = (END_OF_TERM.lastIndex = start + form.length);
          if (end <= (found?.end ?? range.start) || !text.startsWith(form, start) || !END_OF_TERM.test(text)) continue;
          found = { kind: "quoted", text: database.index(scalars)(value).text, start, end };
        }
      }
    });
    if (found) return found;
  }
  return undefined;
}

/** As `records` prints it, as the window shows it, and as it is exported. */
function formsOf(database: Database, value: object, length: number): string[] {
  const { model } = database;
  return [printed(model, value), plainText(shown(model, value, length)), datumText(datumOf(database, value))];
}
