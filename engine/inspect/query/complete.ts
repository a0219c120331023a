import { bitSlices } from "../browse/bit-slices.ts";
import { countClasses } from "../browse/class-index.ts";
import type { Database, Work } from "../database.ts";
import { recordFinder } from "../value-parts.ts";
import { Recent } from "./caches.ts";
import { computedFields } from "./computed-fields.ts";
import { defList } from "./def-list.ts";
import { MadeValue, shapeOf } from "./made-values.ts";
import { fileNames } from "./origins.ts";
import { isComputed, PATH, routeOf } from "./path-syntax.ts";
import { defLayouts, layoutsAt, pathValues, type Layout } from "./paths.ts";
import { operandFor, scalars } from "./scalars.ts";
import { inSteps } from "./steps.ts";
import { isKeyword, quoteName, type Keyword, type Range } from "./syntax.ts";

export interface Suggestion {
  readonly text: string;
  readonly detail?: string;
  /** Of defs. */
  readonly count?: number;
}

/** Each suggestion replaces the range. */
export interface Completions extends Range {
  readonly suggestions: readonly Suggestion[];
}

const MOST_SUGGESTIONS = 50;
/** There are hundreds, so they wait until a part of a name is typed. */
const SHORTEST_FOR_COMPUTED = 3;
const REPEATED = "any number of steps";

const HALF_TERM = new RegExp(String.raw`^(?:(${PATH})(:|!=|==?))?([\w!$.+*{},@-]*)$`);

const KEYWORD_DETAILS: Readonly<Record<Keyword, string>> = {
  is: "defs of a class",
  uses: "defs that refer to a def",
  file: "defs made in a file",
  has: "defs that have a field",
};

export function* completeQuery(database: Database, query: string, cursor: number): Work<Completions> {
  // Finished texts and regular expressions are blanked, so that their spaces do not end a term.
  const before = query
    .slice(0, cursor)
    .replace(/"(?:[^"\\]|\\.)*"|\/(?:[^/\\]|\\.)*\//g, (text) => "#".repeat(text.length));
  const term = (before.split(/[\s()]/).at(-1) ?? "").replace(/^-+/, "");
  const [, path, operator, typed] = HALF_TERM.exec(term) ?? [];
  if (typed === undefined || /["/]/.test(before)) return { start: cursor, end: cursor, suggestions: [] };
  const end = cursor + (/^[\w!$]*/.exec(query.slice(cursor))?.[0].length ?? 0);
  const suggestions = yield* path === undefined
    ? termStarts(database, typed)
    : operands(database, path, operator, typed);
  return { start: cursor - typed.length, end, suggestions };
}

/** The paths that `typed` may be the start of. `layouts` are those that its first name is looked up in. */
export function* completePath(
  database: Database,
  typed: string,
  layouts: ReadonlyMap<Layout, number> = database.index(defLayouts),
): Work<Suggestion[]> {
  if (typed.includes("{")) return yield* completeSlice(database, typed);
  if (isComputed(typed)) return completeComputed(database, typed);
  const dot = typed.lastIndexOf(".");
  const fields = new Map<string, { text: string; detail: string; count: number }>();
  for (const [layout, count] of dot > 0 ? yield* layoutsAt(database, typed.slice(0, dot)) : layouts) {
    for (const { name, type } of layout) {
      const field = fields.get(name);
      if (field) field.count += count;
      else fields.set(name, { text: name, detail: type, count });
    }
  }
  const last = typed.slice(dot + 1);
  const whole = last.replace(/\*$/, "");
  const plain = best([...fields.values()].sort(byCount), last, Infinity).map(({ text, detail, count }) => ({
    text: typed.slice(0, dot + 1) + text,
    detail,
    count: dot > 0 ? undefined : count,
  }));
  // Once a field is spelled out, its star is offered too, if it leads to defs that have it again.
  const path = typed.slice(0, dot + 1) + whole;
  const recurs = fields.has(whole) && (yield* pathValues(database, `${path}.${whole}`)).entries.length > 0;
  const own = recurs ? plain.toSpliced(1, 0, { text: `${path}*`, detail: REPEATED, count: undefined }) : plain;
  return typed.length < SHORTEST_FOR_COMPUTED ? own : [...own, ...completeComputed(database, typed)];
}

function completeComputed(database: Database, typed: string): Suggestion[] {
  const fields = [...database.index(computedFields).values()].filter(({ whyEmpty }) => whyEmpty === undefined);
  return best(
    fields.map(({ name, type }) => ({ text: name, detail: type })),
    typed,
    Infinity,
  );
}

/** The slice as it is typed, then the runs of fixed bits and the operands that the field's values have most often. */
function* completeSlice(database: Database, typed: string): Work<Suggestion[]> {
  const path = typed.slice(0, typed.indexOf("{"));
  const { entries } = yield* pathValues(database, path);
  const counts = new Map<string, { text: string; detail: string; count: number }>();
  let width = 0;
  yield* inSteps(entries.length, 2_048, (entry) => {
    const shape = shapeOf(database.model, entries[entry].values[0]);
    if (shape.kind === "int") width = Math.max(width, 64);
    if (shape.kind !== "bits") return;
    width = Math.max(width, shape.bits.length);
    for (const { high, low } of bitSlices(shape.bits)) {
      const text = `${path}{${high === low ? high : `${high}-${low}`}}`;
      counts.set(text, { text, detail: `bits<${high - low + 1}>`, count: (counts.get(text)?.count ?? 0) + 1 });
    }
  });
  const closed = typed.endsWith("}") ? typed : `${typed}}`;
  const bits = routeOf(closed)?.slice?.bits;
  const own = bits?.every((bit) => bit < width) ? [{ text: closed, detail: `bits<${bits.length}>` }] : [];
  const common = [...counts.values()].filter(({ text }) => text.startsWith(typed) && text !== closed).sort(byCount);
  return [...own, ...common.map(({ text, detail }) => ({ text, detail }))];
}

function* termStarts(database: Database, typed: string): Work<Suggestion[]> {
  const keywords = Object.entries(KEYWORD_DETAILS).map(([keyword, detail]) => ({ text: `${keyword}:`, detail }));
  const fields = (yield* completePath(database, typed)).map((field) => {
    const { text, detail = "" } = field;
    const holdsParts = (detail === REPEATED || /^(list|dag|string|code)\b/.test(detail)) && !isKeyword(text);
    return { ...field, text: text + (holdsParts ? ":" : "=") };
  });
  // A bare word is most often part of a name, so only what starts with it is worth an interruption.
  const starts = ({ text }: Suggestion): boolean => text.toLowerCase().startsWith(typed.toLowerCase());
  return [...keywords, ...fields].filter(starts).slice(0, MOST_SUGGESTIONS);
}

function* operands(database: Database, path: string, operator: string, typed: string): Work<Suggestion[]> {
  switch (operator === ":" && isKeyword(path) ? path : undefined) {
    case "is":
      return best(database.index(classSuggestions), typed);
    case "file":
      return best(database.index(fileNames).map(nameSuggestion), typed);
    case "uses":
      return best(database.index(defSuggestions), typed);
    case "has":
      return (yield* completePath(database, typed)).slice(0, MOST_SUGGESTIONS);
    default: {
      const compute = (): Work<Suggestion[]> => valueSuggestions(database, path, operator === ":");
      return best(yield* database.index(recentValues).get(path + operator, compute), typed);
    }
  }
}

function* valueSuggestions(database: Database, path: string, looksInside: boolean): Work<Suggestion[]> {
  const { model } = database;
  const { entries, entryOf } = yield* pathValues(database, path);
  const defCounts = new Int32Array(entries.length);
  for (const entry of entryOf) if (entry >= 0) defCounts[entry]++;
  const recordsIn = database.index(recordFinder);
  const counts = new Map<string, number>();
  yield* inSteps(entries.length, 2_048, (entry) => {
    const texts = entries[entry].values.flatMap((value) =>
      looksInside && !(value instanceof MadeValue)
        ? recordsIn(value).map((record) => quoteName(model.nameOf(record)))
        : operandFor(database.index(scalars)(value)),
    );
    for (const text of new Set(texts)) counts.set(text, (counts.get(text) ?? 0) + defCounts[entry]);
  });
  return [...counts].map(([text, count]) => ({ text, count })).sort(byCount);
}

/** Those that contain `typed`: an equal one first, then those that start with it, each in the given order. */
function best<Item extends Suggestion>(items: readonly Item[], typed: string, most = MOST_SUGGESTIONS): Item[] {
  const wanted = new RegExp(typed.replace(/[^\w]/g, "\\$&"), "i");
  const ranks: Item[][] = [[], [], []];
  for (const item of items) {
    const at = item.text.search(wanted);
    const rank = at < 0 ? undefined : ranks[at > 0 ? 2 : Number(item.text.length > typed.length)];
    if (rank && rank.length < most) rank.push(item);
  }
  return ranks.flat().slice(0, most);
}

function byCount(left: { text: string; count: number }, right: { text: string; count: number }): number {
  return right.count - left.count || (left.text < right.text ? -1 : 1);
}

function classSuggestions({ model }: Database): Suggestion[] {
  const counts = countClasses(model, model.defs);
  const classes = model.classes.map((record) => ({
    ...nameSuggestion(model.nameOf(record)),
    count: counts.get(record) ?? 0,
  }));
  const anonymous = { text: "anonymous", count: model.defs.filter((def) => model.isAnonymous(def)).length };
  const extras = model.extras?.classes.map((record) => nameSuggestion(model.nameOf(record))) ?? [];
  return [...[anonymous, ...classes].sort(byCount), ...extras];
}

function defSuggestions(database: Database): Suggestion[] {
  return database.index(defList).names.map(nameSuggestion);
}

function nameSuggestion(name: string): Suggestion {
  return { text: quoteName(name) };
}

function recentValues(): Recent<Suggestion[]> {
  return new Recent(4);
}
