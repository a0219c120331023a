import { memoize } from "../../context/memoize.ts";
import { didYouMean } from "../../context/near-names.ts";
import type { Database, Work } from "../database.ts";
import { visitUses } from "./uses.ts";
import { Recent } from "./caches.ts";
import { defsWhere, intersect, unite, type DefSet } from "./def-list.ts";
import { matchName } from "./names.ts";
import { defsFromFile } from "./origins.ts";
import { checkPath, pathValues } from "./paths.ts";
import { matchPattern } from "./pattern.ts";
import { QueryError, type Operand, type Query, type Term } from "./syntax.ts";
import { compareValues, valuesContaining } from "./value-tests.ts";

/** Throws a `QueryError` if the query names something that the database lacks. The result is not to be changed. */
export function* matchQuery(database: Database, query: Query): Work<DefSet> {
  switch (query.kind) {
    case "not":
      return (yield* matchQuery(database, query.operand)).map((member) => member ^ 1);
    case "and":
    case "or": {
      const isAnd = query.kind === "and";
      const result = new Uint8Array(database.model.defs.length).fill(Number(isAnd));
      for (const operand of query.operands) (isAnd ? intersect : unite)(result, yield* matchQuery(database, operand));
      return result;
    }
    default:
      // A keystroke changes one term, so the others are found here.
      return yield* database.index(recentTerms).get(query.source, () => matchTerm(database, query));
  }
}

function* matchTerm(database: Database, term: Term): Work<DefSet> {
  const { operand } = term;
  switch (term.kind) {
    case "name":
      return yield* matchName(database, operand);
    case "is":
      return yield* matchClass(database, operand);
    case "file":
      return yield* defsFromFile(database, operand);
    case "uses": {
      const users = new Uint8Array(database.model.defs.length);
      yield* visitUses(database, yield* recordsNamed(database, "def", operand), (use) => (users[use.id] = 1));
      return users;
    }
    case "has": {
      yield* checkPath(database, operand);
      const { entryOf } = yield* pathValues(database, operand.text);
      return yield* defsWhere(database, (_, id) => entryOf[id] >= 0);
    }
    case "field":
      return yield* matchField(database, term);
  }
}

function* matchClass(database: Database, operand: Operand): Work<DefSet> {
  const { model } = database;
  if (operand.kind === "word" && operand.text === "anonymous") {
    return yield* defsWhere(database, (def) => model.isAnonymous(def));
  }
  const wanted = new Set(yield* recordsNamed(database, "class", operand));
  const hasWanted = memoize((classes: readonly object[]) => classes.some((parent) => wanted.has(parent)));
  return yield* defsWhere(database, (def) => hasWanted(model.superclassesOf(def)));
}

function* matchField(database: Database, { path, operator, operand }: Term & { kind: "field" }): Work<DefSet> {
  yield* checkPath(database, path);
  const { entries, entryOf } = yield* pathValues(database, path.text);
  const values = [...new Set(entries.flatMap((entry) => entry.values))];
  const passed = yield* operator === ":"
    ? valuesContaining(database, values, operand)
    : compareValues(database, values, operator === "!=" ? "=" : operator, operand);
  const matches = entries.map((entry) => entry.values.some((value) => passed.has(value)) !== (operator === "!="));
  return yield* defsWhere(database, (_, id) => entryOf[id] >= 0 && matches[entryOf[id]]);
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
  const advice =
    kind === "def" && model.findClass(operand.text)
      ? `; for the defs of that class, write is:${operand.text}`
      : didYouMean(operand.text, kind === "class" ? [...names, "anonymous"] : names);
  throw new QueryError("unknown-name", `there is no ${kind} named '${operand.text}'${advice}`, operand);
}

function recentTerms(): Recent<DefSet> {
  return new Recent(64);
}
