// Tells a term that finds nothing from one that was not understood. What finds something was understood.

import { didYouMean } from "../../context/near-names.ts";
import { whyNotMade } from "../browse/not-made.ts";
import type { Database } from "../database.ts";
import { defList } from "./def-list.ts";
import { bitsOf, fits, parseNumber } from "./equality.ts";
import { ANYTHING, describeTypes, innermost, namedNumber, type FieldType } from "./field-types.ts";
import { defFields } from "./path-check.ts";
import { QueryError, type FieldTerm, type Operand, type Query } from "./syntax.ts";

/** Why an operand cannot be of a type. Without a message, the type says it all. */
interface Objection {
  readonly at: Operand;
  readonly message?: string;
}

const PLAIN_WORD = /^[\p{L}\p{N}_$.+-]+$/u;
const IN_QUOTES = "to look for text, put it in double quotes";

export function checkNameWord(database: Database, word: Operand, isFound: boolean): void {
  const { text } = word;
  const fail = (message: string): never => {
    throw new QueryError("syntax", message, word);
  };
  if (!/[\p{L}\p{N}_]/u.test(text)) fail(`'${text}' is no term; a space is and, 'or' is or, and '-' is not`);
  if (isFound || /^(!\d+|[\p{L}\p{N}_]+|@[\w$.#-]+)$/u.test(text)) return;
  if (database.index(defFields).has(/^\.?(\w+)[.{[!~]/.exec(text)?.[1] ?? "")) {
    fail(`'${text}' is no term; a field's test is written as in Size=4, Inst{7-0}=0x91 or Predicates:HasAVX`);
  }
  if (/^[\w.-]+$/.test(text)) return;
  const advice = /[*?^$|]/.test(text) ? "for a pattern, write a regular expression such as /^ADD.*rr$/" : IN_QUOTES;
  fail(`'${text}' is neither a term nor a part of any name; ${advice}`);
}

/** For terms that together find nothing. `and` is also a part of many names, so it is no fault where they find some. */
export function refuseConnectives(terms: readonly Query[]): void {
  for (const [index, term] of terms.slice(0, -1).entries()) {
    if (term.kind !== "name" || term.operand.kind !== "word") continue;
    const { text } = term.operand;
    if (!(index === 0 ? /^not$/i : /^(and|or|not)$/i).test(text)) continue;
    const message = `a space is and, 'or' is or, and '-' is not; to look for '${text}' in names, write "${text}"`;
    throw new QueryError("syntax", message, term.operand);
  }
}

export function noSuchRecord(database: Database, kind: "def" | "class", name: string): string {
  const { model } = database;
  const names =
    kind === "def"
      ? database.index(defList).names
      : [...model.classes.map((record) => model.nameOf(record)), "anonymous", "local"];
  const isClass = kind === "def" && model.findClass(name);
  const advice = isClass ? `; for the defs of that class, write is:${name}` : didYouMean(name, names);
  return (isClass ? undefined : whyNotMade(model, kind, name)) ?? `there is no ${kind} named '${name}'${advice}`;
}

/** Throws a `QueryError` if no value of any of the types could pass the test. */
export function checkOperand(
  database: Database,
  { path, operator, operand }: FieldTerm,
  types: readonly FieldType[],
): void {
  const fail = (message: string, at = operand): never => {
    throw new QueryError("unknown-name", message, at);
  };
  const what = `'${path.text}' is ${describeTypes(types)}`;
  if (/[<>]/.test(operator)) {
    if (!types.some(({ width }) => width !== undefined)) fail(`'${operator}' compares numbers, but ${what}`);
    return;
  }
  const objections = types.map((type) => (operator === ":" ? whyNotInside : whyNotEqual)(database, operand, type));
  if (!objections.every((objection) => objection !== undefined)) {
    // Fields of one name may differ in type. That one of them is a string does not excuse a misspelt name.
    const isOnlyText = types.every((type, index) => objections[index] || innermost(type).kind === "string");
    const slip = objections.find((objection) => objection?.at.kind === "word" && objection.message?.endsWith("?"));
    if (isOnlyText && slip?.message) fail(slip.message, slip.at);
    return;
  }
  const { at, message } = objections.find((objection) => objection.message) ?? objections[0];
  if (message) fail(message, at);
  const looksInside =
    operator !== ":" && types.some((type) => holdsParts(type) && !whyNotInside(database, operand, type));
  const advice = looksInside ? `; to look inside the value, write ':' for '${operator}'` : "";
  fail(`${what}, so it never ${operator === ":" || at !== operand ? "holds" : "equals"} this${advice}`, at);
}

function holdsParts({ kind }: FieldType): boolean {
  return kind === "list" || kind === "dag";
}

function whyNotEqual(database: Database, at: Operand, type: FieldType): Objection | undefined {
  const { kind, text, items = [] } = at;
  if (kind === "pattern" || (kind === "word" && text === "?")) return undefined;
  if (type.kind === "string") return kind === "word" ? whyNotText(at) : undefined;
  const firstOf = (itemType: FieldType): Objection | undefined =>
    items.map((item) => whyNotEqual(database, item, itemType)).find(Boolean);
  switch (kind) {
    case "code":
      return type.kind === "any" ? undefined : { at };
    case "dag":
      return type.kind === "dag" || type === ANYTHING ? firstOf(ANYTHING) : { at };
    case "list":
    case "braces":
      if (type.item) return firstOf(type.item);
      if (type === ANYTHING) return kind === "list" ? firstOf(ANYTHING) : undefined;
      return kind === "braces" && type.kind === "bits" ? whyNotBits(database, at, type) : { at };
    case "quoted":
      // Any value that prints so will do.
      if (type.kind === "any" || (type.kind !== "def" && type.kind !== "int" && /^[[({]/.test(text))) return undefined;
      return whyNotWord(database, { ...at, kind: "word" }, type) && (whyNotWord(database, at, type) ?? { at });
    case "word":
      return whyNotWord(database, at, type);
  }
}

function whyNotWord(database: Database, at: Operand, type: FieldType): Objection | undefined {
  const { model } = database;
  const { text } = at;
  const number = parseNumber(at);
  if (holdsParts(type)) return { at };
  if (type.kind !== "def" && number !== undefined) return fits(number, type.width ?? 0) ? undefined : { at };
  if (namedNumber([type], at) !== undefined) return undefined;
  if (type.names) {
    const unknown = text.split(/\s*\|\s*/).find((name) => type.names?.numberOf(name) === undefined) ?? text;
    return { at, message: `'${unknown}' is no value of this field${didYouMean(unknown, type.names.names)}` };
  }
  if (type.kind === "int" || type.kind === "bits") return { at };
  // A constant, a local value, or an expression.
  if (type.kind === "any" && /^(null|poison|undef)$|^%|^\S+\s+[^\s|]|^!\w+\(/.test(text)) return undefined;
  const def = model.findDef(text);
  if (!def) return number === undefined ? { at, message: noSuchRecord(database, "def", text) } : { at };
  return !type.ofClass || model.superclassesOf(def).includes(type.ofClass) ? undefined : { at };
}

function whyNotBits(database: Database, braces: Operand, type: FieldType): Objection | undefined {
  const { items = [] } = braces;
  const stray = items.find((item) => !bitsOf(item).every((bit) => /^[01?]$|^!/.test(bit) || isField(database, bit)));
  return stray ? { at: stray } : items.flatMap(bitsOf).length === type.width ? undefined : { at: braces };
}

function isField(database: Database, bit: string): boolean {
  return database.index(defFields).has(bit.replace(/\{\d+\}$/, ""));
}

function whyNotText(at: Operand): Objection | undefined {
  return PLAIN_WORD.test(at.text) ? undefined : { at, message: `'${at.text}' is not understood; ${IN_QUOTES}` };
}

function whyNotInside(database: Database, at: Operand, outer: FieldType): Objection | undefined {
  const type = innermost(outer);
  const isText = at.kind === "quoted" || at.kind === "pattern";
  if (at.items && outer.item && !whyNotEqual(database, at, outer)) return undefined;
  if (at.items && outer.item?.item) return whyNotInside(database, at, outer.item);
  switch (type.kind) {
    case "string":
      return whyNotEqual(database, at, type);
    case "int":
      return isText ? (type.names ? undefined : { at }) : whyNotEqual(database, at, type);
    case "bits":
      return isText || database.index(defFields).has(at.text) ? undefined : whyNotEqual(database, at, type);
    default: {
      // A dag can hold anything, and so can an anonymous def.
      const value = at.kind === "word" ? at.text.replace(/(^|:)\$\w+$/, "") : at.text;
      if (isText || value === "") return undefined;
      if (type.names && at.kind === "word") return whyNotEqual(database, at, type);
      const objection = whyNotEqual(database, { ...at, text: value }, ANYTHING);
      const lacksAdvice = objection?.message !== undefined && !objection.message.includes(";");
      return lacksAdvice ? { ...objection, message: `${objection.message}; ${IN_QUOTES}` } : objection;
    }
  }
}
