import { memoize } from "../../context/memoize.ts";
import type { Database, Work } from "../database.ts";
import { visitUses } from "./uses.ts";
import { Recent } from "./caches.ts";
import { defsWhere, intersect, unite, type DefSet } from "./def-list.ts";
import { itemsTest } from "./equality.ts";
import { listOf, namedNumber } from "./field-types.ts";
import { shapeOf } from "./made-values.ts";
import { checkNameWord, checkOperand, noSuchRecord, refuseConnectives } from "./misunderstood.ts";
import { matchName } from "./names.ts";
import { defsFromFile, LOCAL, localTest } from "./origins.ts";
import { checkPath } from "./path-check.ts";
import { parsePath } from "./path-syntax.ts";
import { pathValues } from "./paths.ts";
import { matchPattern } from "./pattern.ts";
import { countMembers } from "./set-members.ts";
import { QueryError, QueryTooCostly, type FieldTerm, type Operand, type Query, type Term } from "./syntax.ts";
import { compareValues, valuesContaining } from "./value-tests.ts";

/** Decides whether a query goes on past a part that this database does not understand. */
export type Excuse = (part: string, error: QueryError) => Work<boolean>;

/** Throws a `QueryError` if a term is not understood, nor excused. The result is not to be changed. */
export function* matchQuery(database: Database, query: Query, excuse?: Excuse): Work<DefSet> {
  const excuseOrThrow = function* (part: string, error: unknown): Work<void> {
    const mayExcuse = excuse && error instanceof QueryError && !(error instanceof QueryTooCostly);
    if (!mayExcuse || !(yield* excuse(part, error))) throw error;
  };
  switch (query.kind) {
    case "not":
      return (yield* matchQuery(database, query.operand, excuse)).map((member) => member ^ 1);
    case "and":
    case "or": {
      const isAnd = query.kind === "and";
      const result = new Uint8Array(database.model.defs.length).fill(Number(isAnd));
      for (const operand of query.operands)
        (isAnd ? intersect : unite)(result, yield* matchQuery(database, operand, excuse));
      try {
        if (isAnd && !result.includes(1)) refuseConnectives(query.operands);
      } catch (error) {
        yield* excuseOrThrow(JSON.stringify(query), error);
      }
      return result;
    }
    default:
      try {
        // A keystroke changes one term, so the others are found here.
        return yield* database.index(recentTerms).get(query.source, () => matchTerm(database, query));
      } catch (error) {
        yield* excuseOrThrow(query.source, error);
        return yield* matchUnknown(database, query);
      }
  }
}

/** No def has what the term names, so every value differs from that. */
function* matchUnknown(database: Database, term: Term): Work<DefSet> {
  if (term.kind !== "field" || term.operator !== "!=") return new Uint8Array(database.model.defs.length);
  return yield* defsWith(database, term.path.text);
}

function* defsWith(database: Database, path: string): Work<DefSet> {
  const { entries, entryOf } = yield* pathValues(database, path);
  const isThere = entries.map(({ values }) => !values.every((value) => isAbsent(database, value)));
  return yield* defsWhere(database, (_, id) => entryOf[id] >= 0 && isThere[entryOf[id]]);
}

function isAbsent({ model }: Database, value: object): boolean {
  const shape = shapeOf(model, value);
  return shape.kind === "unset" && shape.isAbsent === true;
}

function* matchTerm(database: Database, term: Term): Work<DefSet> {
  const { operand } = term;
  switch (term.kind) {
    case "name": {
      const matches = yield* matchName(database, operand);
      if (operand.kind === "word") checkNameWord(database, operand, matches.includes(1));
      return matches;
    }
    case "is":
      return yield* matchClass(database, operand);
    case "file":
      return yield* defsFromFile(database, operand);
    case "uses": {
      const users = new Uint8Array(database.model.defs.length);
      yield* visitUses(database, yield* recordsNamed(database, "def", operand), (use) => (users[use.id] = 1));
      return users;
    }
    case "has":
      yield* checkPath(database, operand);
      return yield* defsWith(database, operand.text);
    case "field":
      return yield* matchField(database, term);
  }
}

function* matchClass(database: Database, operand: Operand): Work<DefSet> {
  const { model } = database;
  if (operand.kind === "word" && operand.text === "anonymous") {
    return yield* defsWhere(database, (def) => model.isAnonymous(def));
  }
  if (operand.kind === "word" && operand.text === LOCAL && !model.findClass(LOCAL)) {
    return yield* defsWhere(database, localTest(database));
  }
  const wanted = new Set(yield* recordsNamed(database, "class", operand));
  const hasWanted = memoize((classes: readonly object[]) => classes.some((parent) => wanted.has(parent)));
  return yield* defsWhere(database, (def) => hasWanted(model.superclassesOf(def)));
}

function* matchField(database: Database, term: FieldTerm): Work<DefSet> {
  const { path, operator, operand } = term;
  const types = yield* checkPath(database, path);
  const { entries, entryOf } = yield* pathValues(database, path.text);
  const distinct = new Set<object>();
  for (const entry of entries) for (const value of entry.values) distinct.add(value);
  const values = [...distinct];
  const passed = yield* operator === ":"
    ? valuesContaining(database, values, operand)
    : compareValues(database, values, operator === "!=" ? "=" : operator, operand, namedNumber(types, operand));
  if (operator === ":") yield* countMembers(database, parsePath(path).steps.at(-1)?.field ?? "", operand, passed);
  // A column shows the values of a path through a list as one list.
  const isWhole = operand.kind === "list" && /^!?=$/.test(operator) ? itemsTest(database, operand) : undefined;
  const found = entries.map(
    ({ values, isList }) => values.some((value) => passed.has(value)) || (isList && isWhole?.(values)),
  );
  if (!found.includes(true)) {
    const lists = isWhole && entries.some(({ isList }) => isList) ? types.map(listOf) : [];
    checkOperand(database, term, [...lists, ...types]);
  }
  return yield* defsWhere(database, (_, id) => entryOf[id] >= 0 && Boolean(found[entryOf[id]]) !== (operator === "!="));
}

function* recordsNamed(database: Database, kind: "def" | "class", operand: Operand): Work<object[]> {
  const { model } = database;
  const record = kind === "def" ? model.findDef(operand.text) : model.findClass(operand.text);
  if (record && operand.kind !== "pattern") return [record];
  const records = kind === "def" ? model.defs : model.classes;
  const names = records.map((other) => model.nameOf(other));
  if (operand.kind === "pattern") {
    const matches = yield* matchPattern(database, operand, names);
    return records.filter((_, index) => matches[index]);
  }
  throw new QueryError("unknown-name", noSuchRecord(database, kind, operand.text), operand);
}

function recentTerms(): Recent<DefSet> {
  return new Recent(64);
}
