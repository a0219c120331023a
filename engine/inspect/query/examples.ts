import { NO_POSITION } from "../../context/sources.ts";
import type { Database } from "../database.ts";
import { baseName } from "../text.ts";
import { recordFinder } from "../value-parts.ts";
import { append } from "./caches.ts";
import { localTest } from "./origins.ts";
import { numberOf, operandFor, scalars } from "./scalars.ts";
import { containsTerm, quote, quoteName } from "./syntax.ts";

export interface QueryExample {
  readonly query: string;
  readonly meaning: string;
}

const SHORT = 24;

/** One query of each form, all made from one typical def, so each matches at least that def. */
export function queryExamples(database: Database): QueryExample[] {
  const { model, context } = database;
  const def = typicalDef(database);
  if (!def) return [];
  const scalarOf = database.index(scalars);
  const examples: QueryExample[] = [];
  const add = (query: string, meaning: string): number => examples.push({ query, meaning });

  const stem = /^[A-Za-z_]{2,5}/.exec(model.nameOf(def))?.[0];
  if (stem && stem.toLowerCase() !== "or") add(stem.toLowerCase(), "Part of a name, in any case");
  if (stem) add(`/^${stem}/`, "A name, by regular expression");
  const classes = model.superclassesOf(def).map((record) => model.nameOf(record));
  const kind = classes.find(isWellKnown) ?? model.parentsOf(def).map(({ parent }) => model.nameOf(parent))[0];
  if (kind !== undefined) add(`is:${quoteName(kind)}`, "Defs of a class");

  const fields = model
    .fieldsOf(def)
    .map(({ name }, slot) => ({ name, slot, value: model.valuesOf(def)[slot] }))
    .sort((left, right) => Number(model.hasDefault(def, left.slot)) - Number(model.hasDefault(def, right.slot)))
    .map((field) => ({ ...field, shape: model.shapeOf(field.value) }));
  const offered = new Map<string, QueryExample[]>();
  const offer = (query: string, meaning: string): void => append(offered, meaning, { query, meaning });
  for (const { name, value, shape } of fields) {
    const number = numberOf(shape);
    const named = database
      .index(recordFinder)(value)
      .findLast((record) => isWorthNaming(database, record));
    if (number !== undefined && number > 1n && number < 1_000n) offer(`${name}>=${number}`, "A number's range");
    if (shape.kind === "record" && named) offer(`${name}=${operandFor(scalarOf(value))}`, "A field's value");
    if (shape.kind === "list" && named)
      offer(containsTerm(name, quoteName(model.nameOf(named))), "A field that holds a def");
    if (named) offer(`uses:${quoteName(model.nameOf(named))}`, "Defs that refer to a def");
    const word = shape.kind === "string" ? /[A-Za-z]{4,12}/.exec(shape.text)?.[0] : undefined;
    if (word) offer(containsTerm(name, quote(word)), "A field that holds some text");
    if (shape.kind !== "record") continue;
    const inner = model.valuesOf(shape.record).findIndex((item) => numberOf(model.shapeOf(item)) !== undefined);
    if (inner < 0) continue;
    const path = `${name}.${model.fieldsOf(shape.record)[inner].name}`;
    offer(`${path}=${operandFor(scalarOf(model.valuesOf(shape.record)[inner]))}`, "Following a reference");
  }
  for (const offers of offered.values()) examples.push(offers.find(({ query }) => query.length <= SHORT) ?? offers[0]);

  const start = model.originOf(def)[0] ?? NO_POSITION;
  if (start !== NO_POSITION && context.sources.files.length > 1) {
    add(`file:${quoteName(baseName(context.sources.fileAt(start).path))}`, "Defs made in a file");
  }
  return examples;
}

function isWellKnown(className: string): boolean {
  return className === "Instruction" || className === "Op";
}

function isWorthNaming({ language, model }: Database, record: object): boolean {
  return !language.can.namedDefs || !model.isAnonymous(record);
}

/** The middle def of the layout that holds most of the target's own data. */
function typicalDef(database: Database): object | undefined {
  const { model } = database;
  const byLayout = new Map<readonly object[], object[]>();
  for (const def of model.defs) if (isWorthNaming(database, def)) append(byLayout, model.fieldsOf(def), def);
  const candidates = [...byLayout]
    .map(([layout, defs]) => ({ def: defs[defs.length >> 1], weight: layout.length * defs.length }))
    .sort((left, right) => right.weight - left.weight);
  return (candidates.find(({ def }) => database.index(localTest)(def)) ?? candidates[0])?.def;
}
