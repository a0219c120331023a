// The values that one written expression takes, over all the defs that it has a part in.
import type { Span } from "../../../context/sources.ts";
import { spelledText, valueText } from "../../../inspect/browse/value-text.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import type { SourceLocation } from "../../../inspect/location.ts";
import { inSteps } from "../../../inspect/query/steps.ts";
import { locateSpan, positionAt, type Cursor } from "../../../inspect/source/files.ts";
import { EntryKind } from "../../history/expression-log.ts";
import { OPERATORS } from "../../operators/index.ts";
import type { TableRecord } from "../../records/record.ts";
import { Token } from "../../syntax/tokens.ts";
import { isConcrete, Kind, type Value } from "../../values/value.ts";
import { writtenText } from "../explain/written-text.ts";
import { tableGenOf } from "../open.ts";
import { loopOf, valueIn } from "../source/bound-values.ts";
import { madeBy, madeIndex } from "../source/made.ts";
import { scannedFile, type ScannedFile } from "../source/scanned-file.ts";
import { CLOSING, OPENING, statementAround, statementsOf, type Statement } from "../source/statements.ts";
import { templateBefore } from "../source/symbols.ts";

const MOST_DEFS = 3_000;
const MOST_VALUES = 8;
const EXAMPLES = 2;
const TEXT_LENGTH = 120;

export interface TakenValues {
  readonly location: SourceLocation;
  readonly text: string;
  /** What it does, if it is an operator. */
  readonly does: string | undefined;
  /** Set if it has one value before any def is made. */
  readonly constant?: string;
  /** The commonest first. */
  readonly values: readonly { readonly text: string; readonly defs: number; readonly examples: readonly string[] }[];
  readonly otherValues: number;
  /** How many defs there are, and how many of them were looked at, at even steps. */
  readonly defs: number;
  readonly sampled: number;
}

interface Subject extends Span {
  readonly constant?: Value;
  valueFor(def: TableRecord): Value | undefined;
}

export function* valuesAt(database: Database, cursor: Cursor): Work<TakenValues | undefined> {
  const { model, context } = tableGenOf(database);
  const scanned = scannedFile(database, cursor.file);
  const position = positionAt(database, cursor) ?? Infinity;
  const index = scanned.indexAt(position);
  const token = scanned.tokens.at(index);
  const subject = token && position >= token.start && position < token.end && subjectAt(database, scanned, index);
  if (!subject) return undefined;
  const spell = (value: Value): string => spelledText(valueText(model, value, TEXT_LENGTH));
  const all = subject.constant ? [] : yield* defsOf(database, scanned, statementAround(statementsOf(scanned), index));
  const sampled = Math.min(all.length, MOST_DEFS);
  const taken = new Map<string, { text: string; defs: number; examples: string[] }>();
  yield* inSteps(sampled, 20, (step) => {
    const def = all[Math.floor((step * all.length) / sampled)];
    const value = subject.valueFor(def);
    if (!value || !isFinal(value)) return;
    // Two long values can be cut to one text.
    const key = model.print(value);
    const entry = taken.get(key) ?? { text: spell(value), defs: 0, examples: [] };
    if (entry.defs++ < EXAMPLES) entry.examples.push(model.nameOf(def));
    taken.set(key, entry);
  });
  return {
    location: locateSpan(database, subject),
    text: writtenText(context.sources, subject, TEXT_LENGTH),
    does: OPERATORS.get(scanned.textOf(token))?.does,
    constant: subject.constant && spell(subject.constant),
    values: [...taken.values()].sort((left, right) => right.defs - left.defs).slice(0, MOST_VALUES),
    otherValues: Math.max(0, taken.size - MOST_VALUES),
    defs: all.length,
    sampled,
  };
}

/** The bits of an encoding keep the names of its operands. */
function isFinal(value: Value): boolean {
  return isConcrete(value) || value.kind === Kind.Bits;
}

function subjectAt(database: Database, scanned: ScannedFile, index: number): Subject | undefined {
  const { model, context } = tableGenOf(database);
  const token = scanned.tokens[index];
  const { start, end, symbol } = token;
  const written = (value: Value, span: Span): Subject => ({
    start: span.start,
    end: span.end,
    constant: isConcrete(value) ? value : undefined,
    valueFor: (def) => valueIn(database, def, value, span),
  });
  const places = scanned.everywhere(start);
  // A literal or a def's name has no entry, and what is around it is not what was asked about.
  const isJoint = token.kind === Token.Paste || OPENING.includes(token.kind) || CLOSING.includes(token.kind);
  for (const place of places) {
    const entry = context.expressions
      .around(place)
      .map((each) => context.expressions.entry(each))
      .find(
        (each) =>
          each.kind !== EntryKind.Argument &&
          (isJoint || each.start === place || (symbol?.kind === "field" && each.end === place + end - start)),
      );
    if (entry && symbol?.kind !== "def") return written(context.values.byId(entry.result), entry);
  }
  if (symbol?.kind === "field") {
    const write = context.lets.find(({ position }) => places.includes(position));
    if (write) return written(write.expression.value, write.expression);
    const field = scanned.textOf(token);
    return { start, end, valueFor: (def) => def.values[model.slotOf(def, field)] };
  }
  if (symbol?.kind === "defvar") {
    const variable = context.variables.find(({ position }) => places.includes(position));
    return variable && written(variable.expression.value, variable.expression);
  }
  if (symbol?.kind === "iterator") {
    const valueFor = (def: TableRecord): Value | undefined => {
      const iterator = loopOf(def, symbol.definition)?.iterator;
      return iterator && valueIn(database, def, iterator, token);
    };
    return { start, end, valueFor };
  }
  const parameters = symbol?.kind === "argument" ? templateBefore(database, start)?.parameters : undefined;
  const parameter = parameters?.find(({ position }) => places.includes(position));
  return parameter && written(parameter.variable, token);
}

/** Those of a class, or those that the innermost statement which makes defs has made. */
function* defsOf(
  database: Database,
  scanned: ScannedFile,
  innermost: Statement | undefined,
): Work<readonly TableRecord[]> {
  const { model } = tableGenOf(database);
  for (let statement = innermost; statement; statement = statement.outer) {
    const name = statement.kind === Token.Class ? scanned.beside(statement.at, 1) : undefined;
    const record = name && model.findClass(scanned.textOf(name));
    const defs = record
      ? model.defs.filter((def) => model.superclassesOf(def).includes(record))
      : madeBy(yield* database.slowIndex(madeIndex), scanned, statement.at);
    if (defs) return model.failures ? defs.filter((def) => !model.failures?.causeIn(def)) : defs;
  }
  return [];
}
