import * as v from "valibot";
import type { Database } from "../database.ts";
import type { RecordModel, ValueShape } from "../model.ts";
import { shortened } from "../text.ts";
import { fixedBits, hex, isFixed } from "./bit-slices.ts";
import { commentAt } from "./comment.ts";
import { findRecord, recordKeySchema } from "./record-ref.ts";
import { childrenOf, hasChildren } from "./value-children.ts";
import { plainText, valueText, type ValueText } from "./value-text.ts";

const CHILDREN_AT_ONCE = 200;
const LONG_STRING = 32;
const OPEN_LINES = 8;
const SHORT_BITS = 16;
const MAX_TEXT = 100_000;
const SEARCHED_CHARACTERS = 4_000;

export const fieldRowsSchema = v.object({
  record: recordKeySchema,
  /** Matches a field's name or its value. */
  filter: v.optional(v.string(), ""),
  hideDefaults: v.optional(v.boolean(), false),
  /** The selected field, which is shown even at its default, and at more length. */
  keep: v.optional(v.string()),
  /** The keys of the rows that the user has opened or closed. */
  toggled: v.optional(v.array(v.string()), []),
});
type Arguments = v.InferOutput<typeof fieldRowsSchema>;

export type FieldRow = { readonly key: string; readonly depth: number; readonly expanded?: boolean } & (
  | { readonly kind: "group"; readonly declaredIn?: string; readonly comment?: string; readonly count: number }
  | ValueRow
  /** The whole of a long string or of code. */
  | { readonly kind: "text"; readonly text: string }
  /** The place for the diagram of the bits at `path`. */
  | { readonly kind: "encoding"; readonly path: string }
  /** Toggle it to see the next children. */
  | { readonly kind: "more"; readonly count: number }
);

/** Its key is its path for `valueAt`. */
interface ValueRow {
  readonly kind: "value";
  readonly label: string;
  readonly text: ValueText;
  /** A number in the bases that `text` does not use. */
  readonly otherBases?: readonly string[];
  /** Bits few enough to show in all bases at once, as an opcode is. */
  readonly isShortBits?: boolean;
  /** A dag, or a list that starts with one. */
  readonly isPattern?: boolean;
  /** A list that starts with a record. */
  readonly listsRecords?: boolean;
  /** These three are for the record's own fields. */
  readonly type?: string;
  readonly comment?: string;
  readonly isDefault?: boolean;
}

export interface FieldRows {
  readonly rows: readonly FieldRow[];
  /** How many fields are left out for being at their default. */
  readonly hidden: number;
  readonly hiddenFields: readonly string[];
}

/** A record's fields under the classes that declare them, with the values that are open. */
export function fieldRows(database: Database, args: Arguments): FieldRows {
  const { model } = database;
  const record = findRecord(model, args.record);
  const values = model.valuesOf(record);
  const fields = model.fieldsOf(record);
  const filter = args.filter.trim().toLowerCase();
  const matches = (slot: number): boolean =>
    fields[slot].name.toLowerCase().includes(filter) ||
    plainText(valueText(model, values[slot], SEARCHED_CHARACTERS))
      .toLowerCase()
      .includes(filter);

  const groups = new Map<object | undefined, number[]>();
  const hiddenFields: string[] = [];
  fields.forEach(({ name, declaredIn }, slot) => {
    // Whoever types a field's name wants it, default or not.
    if (filter !== "" && !matches(slot)) return;
    if (filter === "" && args.hideDefaults && name !== args.keep && model.hasDefault(record, slot))
      hiddenFields.push(name);
    else if (groups.has(declaredIn)) groups.get(declaredIn)?.push(slot);
    else groups.set(declaredIn, [slot]);
  });

  const writer = new RowWriter(model, args);
  for (const [owner, slots] of groups) {
    const declaredIn = owner && model.nameOf(owner);
    const key = `:${declaredIn ?? ""}`;
    const expanded = filter !== "" || !writer.toggled.has(key);
    const comment = owner && cachedComment(database, owner, model.positionOf(owner));
    writer.rows.push({ kind: "group", key, depth: 0, expanded, declaredIn, comment, count: slots.length });
    for (const slot of expanded ? slots : []) {
      const field = fields[slot];
      writer.add(field.name, 1, field.name, values[slot], {
        type: field.type,
        comment: cachedComment(database, field, field.position),
        isDefault: owner !== record && model.hasDefault(record, slot),
      });
    }
  }
  return { rows: writer.rows, hidden: hiddenFields.length, hiddenFields };
}

class RowWriter {
  readonly rows: FieldRow[] = [];
  readonly toggled: ReadonlySet<string>;

  constructor(
    private readonly model: RecordModel,
    private readonly args: Arguments,
  ) {
    this.toggled = new Set(args.toggled);
  }

  add(key: string, depth: number, label: string, value: object, declared?: Partial<ValueRow>): void {
    const { model } = this;
    const shape = model.shapeOf(value);
    const expanded = canOpen(model, shape) ? this.toggled.has(key) !== (depth === 1 && startsOpen(shape)) : undefined;
    const first = shape.kind === "list" && shape.items.length > 0 ? model.shapeOf(shape.items[0]) : shape;
    this.rows.push({
      ...declared,
      kind: "value",
      key,
      depth,
      expanded,
      label,
      text: valueText(model, value, key === this.args.keep ? 600 : 160),
      otherBases: otherBases(shape),
      isShortBits: shape.kind === "bits" && shape.bits.length <= SHORT_BITS,
      listsRecords: shape.kind === "list" && first.kind === "record",
      isPattern: first.kind === "dag" && first.arguments.length > 0,
    });
    if (!expanded) return;
    const inner = { key: `${key}/:`, depth: depth + 1 };
    if (shape.kind === "bits") this.rows.push({ ...inner, kind: "encoding", path: key });
    else if (shape.kind === "string") this.rows.push({ ...inner, kind: "text", text: dedent(shape.text) });
    else if (shape.kind === "expression") this.rows.push({ ...inner, kind: "text", text: dedent(model.print(value)) });
    else this.addChildren(key, depth + 1, value);
  }

  private addChildren(key: string, depth: number, value: object): void {
    const children = childrenOf(this.model, value, this.args.hideDefaults);
    for (const [index, child] of children.entries()) {
      const more = `${key}/:${index}`;
      if (index > 0 && index % CHILDREN_AT_ONCE === 0 && !this.toggled.has(more)) {
        return void this.rows.push({ kind: "more", key: more, depth, count: children.length - index });
      }
      this.add(`${key}/${child.step}`, depth, child.label, child.value);
    }
  }
}

function canOpen(model: RecordModel, shape: ValueShape<object, object>): boolean {
  if (shape.kind === "bits") return shape.bits.length > 1;
  if (shape.kind === "string") return shape.text.length > LONG_STRING || shape.text.includes("\n");
  if (shape.kind === "expression") return shape.parts.length > 1;
  return hasChildren(model, shape);
}

/** Encodings, and code of a few lines, say little when they are closed. */
function startsOpen(shape: ValueShape<object, object>): boolean {
  if (shape.kind === "bits") return shape.bits.some(isFixed) && shape.bits.some((bit) => typeof bit === "object");
  const lines = shape.kind === "string" && shape.isCode ? shape.text.trim().split("\n", OPEN_LINES + 1).length : 0;
  return lines > 1 && lines <= OPEN_LINES;
}

function otherBases(shape: ValueShape<object, object>): string[] | undefined {
  if (shape.kind === "int" && (shape.value > 1n || shape.value < 0n)) {
    const unsigned = shape.value < 0n ? BigInt.asUintN(64, shape.value) : shape.value;
    return [...(shape.symbol === undefined ? [] : [String(shape.value)]), hex(unsigned), binary(unsigned, 0)];
  }
  if (shape.kind !== "bits" || shape.bits.length < 2 || !shape.bits.every(isFixed)) return undefined;
  const { value } = fixedBits(shape.bits);
  const width = shape.bits.length;
  return [width < 8 ? hex(value) : String(value), binary(value, width)];
}

/** In groups of four. */
function binary(value: bigint, width: number): string {
  const digits = value.toString(2).padStart(width, "0");
  const head = digits.length % 4;
  return `0b${[digits.slice(0, head), ...(digits.slice(head).match(/..../g) ?? [])].filter(Boolean).join("_")}`;
}

/** Drops blank lines at the ends, and the indentation that all lines share. */
function dedent(text: string): string {
  const lines = shortened(text, MAX_TEXT).trimEnd().split(/\r?\n/);
  const indents = lines.map((line) => line.search(/\S/));
  const shared = indents.reduce((least, indent) => (indent < 0 ? least : Math.min(least, indent)), Infinity);
  const first = indents.findIndex((indent) => indent >= 0);
  return lines
    .slice(first)
    .map((line) => line.slice(shared))
    .join("\n");
}

function commentCache(): Map<object, string | undefined> {
  return new Map();
}

function cachedComment(database: Database, declaration: object, position: number): string | undefined {
  const cache = database.index(commentCache);
  if (!cache.has(declaration)) cache.set(declaration, commentAt(database.context.sources, position));
  return cache.get(declaration);
}
