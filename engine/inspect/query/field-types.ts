import type { FieldDeclaration, NamedNumbers, RecordModel } from "../model.ts";
import type { Operand } from "./syntax.ts";

/** What a field can hold, as far as it takes to tell a query that finds nothing from one that never could. */
export interface FieldType {
  /** `any` is what IR has for an operand: a node, a string or a constant. */
  readonly kind: "int" | "bits" | "string" | "dag" | "def" | "list" | "any";
  readonly text: string;
  /** Of a number, in bits. */
  readonly width?: number;
  readonly item?: FieldType;
  readonly ofClass?: object;
  readonly names?: NamedNumbers;
}

export const ANY_DEF: FieldType = { kind: "def", text: "a def" };
export const ANYTHING: FieldType = { kind: "any", text: "any value", width: 64 };

const MOST_TYPES_NAMED = 4;

/** Each distinct type once. */
export function typesOf(model: RecordModel, declarations: readonly FieldDeclaration<object>[]): FieldType[] {
  const types: FieldType[] = [];
  for (const { type, names } of declarations) {
    if (!types.some((known) => known.text === type && known.names === names)) types.push(typeOf(model, type, names));
  }
  return types;
}

export function typeOf(model: RecordModel, text: string, names?: NamedNumbers): FieldType {
  const ofClass = model.findClass(text);
  if (ofClass) return { kind: "def", text, ofClass };
  const [, head, inner] = /^(\w*)(?:<(.*)>)?$/.exec(text) ?? [];
  switch (head) {
    case "bit":
    case "bits":
      return { kind: "bits", text, width: Number(inner ?? 1), names };
    case "int":
    case "flags":
      return { kind: "int", text, width: 64, names };
    case "string":
    case "dag":
      return { kind: head, text };
    case "list":
      return { kind: "list", text, names, item: inner ? typeOf(model, inner) : { ...ANYTHING, names } };
    default:
      return { ...ANYTHING, text, names };
  }
}

export function listOf(item: FieldType): FieldType {
  return { kind: "list", text: `list<${item.text}>`, item };
}

export function innermost(type: FieldType): FieldType {
  return type.item ? innermost(type.item) : type;
}

export function mayLeadToDefs(type: FieldType): boolean {
  const { kind } = innermost(type);
  return kind === "def" || kind === "any";
}

export function describeTypes(types: readonly FieldType[]): string {
  const texts = [...new Set(types.map(({ text }) => text))];
  const rest = texts.length > MOST_TYPES_NAMED ? " or another" : "";
  return `of type ${texts.slice(0, MOST_TYPES_NAMED).join(" or ")}${rest}`;
}

/** The number that a word such as `DW_TAG_member` or `DIFlagA|DIFlagB` stands for in a field of one of the types. */
export function namedNumber(types: readonly FieldType[], { kind, text }: Operand): bigint | undefined {
  if (kind !== "word") return undefined;
  for (const { names, item } of types) {
    const numbers = text.split(/\s*\|\s*/).map((name) => (item ? undefined : names?.numberOf(name)));
    if (numbers.every((number) => number !== undefined)) return numbers.reduce((all, one) => all | BigInt(one), 0n);
  }
  return undefined;
}
