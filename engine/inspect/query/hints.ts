import { didYouMean } from "../../context/near-names.ts";
import { whyNotMade } from "../browse/not-made.ts";
import type { Database, Work } from "../database.ts";
import { recordFinder } from "../value-parts.ts";
import { defList } from "./def-list.ts";
import { MadeValue } from "./made-values.ts";
import { matchQuery } from "./match.ts";
import { pathValues } from "./paths.ts";
import { QueryError, type Query, type QueryProblem, type Term } from "./syntax.ts";

/** For a query that matches nothing: the term that is likeliest to be a slip, if there is one. */
export function* hintFor(database: Database, query: Query): Work<QueryProblem | undefined> {
  const terms = requiredTerms(query);
  for (const term of terms) {
    const { end } = term.operand;
    const starred = yield* starredInstead(database, query, term);
    if (starred) return { start: end - term.source.length, end, message: `to follow the field on, write ${starred}` };
  }
  for (const term of terms) {
    const { end } = term.operand;
    if ((yield* matchQuery(database, term)).includes(1)) continue;
    const advice = yield* adviceFor(database, term);
    if (advice === "" && terms.length === 1) return undefined;
    return { start: end - term.source.length, end, message: `no def matches '${term.source}'${advice}` };
  }
  return undefined;
}

function requiredTerms(query: Query): Term[] {
  if (query.kind === "and") return query.operands.flatMap(requiredTerms);
  return "source" in query ? [query] : [];
}

function* adviceFor(database: Database, term: Term): Work<string> {
  const { model } = database;
  const { kind, text } = term.operand;
  if (kind !== "word") return "";
  const why = whyNotMade(model, "class", text) ?? whyNotMade(model, "def", text);
  if (why) return `; ${why}`;
  if (term.kind === "name") return model.findClass(text) ? `; for the defs of that class, write is:${text}` : "";
  if (term.kind !== "field") return "";
  const { entries } = yield* pathValues(database, term.path.text);
  const recordsIn = database.index(recordFinder);
  const values = entries.flatMap((entry) => entry.values.filter((value) => !(value instanceof MadeValue)));
  const names = [...new Set(values.flatMap(recordsIn))].map((record) => model.nameOf(record));
  if (term.operator === "=" && names.includes(text)) return `; to look inside the value, write ':' for '='`;
  return didYouMean(text, names);
}

/** The term with a `*` after its path, if the query finds something with that. */
function* starredInstead(database: Database, query: Query, term: Term): Work<string | undefined> {
  if (term.kind !== "field" || term.operator !== ":" || !/\w$/.test(term.path.text)) return undefined;
  const path = { ...term.path, text: `${term.path.text}*` };
  const starred = { ...term, path, source: path.text + term.source.slice(term.path.text.length) };
  const swap = (part: Query): Query =>
    part === term ? starred : part.kind === "and" ? { ...part, operands: part.operands.map(swap) } : part;
  try {
    const matches = yield* matchQuery(database, swap(query));
    // A starred path also finds the def that it names, which is no news.
    const { names } = database.index(defList);
    return matches.some((isMatch, id) => isMatch && names[id] !== term.operand.text) ? starred.source : undefined;
  } catch (error) {
    if (error instanceof QueryError) return undefined;
    throw error;
  }
}
