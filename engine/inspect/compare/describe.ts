import { hex } from "../browse/bit-slices.ts";
import type { Change, Diff, FieldSlots } from "./diff.ts";
import { cellAt, CLASSES_FIELD, type Side } from "./sides.ts";

/** `before` is missing for an added field, `after` for a removed one. */
export interface FieldChange {
  readonly field: string;
  readonly before?: string;
  readonly after?: string;
  /** Only if the type changed. */
  readonly types?: { readonly before: string; readonly after: string };
  /** When the text is the same but for the numbers of anonymous records: what differs inside those. */
  readonly within?: readonly FieldChange[];
}

/** As the language's own tools print values, or shortened for people, with labels for anonymous records. */
export type Style = "printed" | "readable";

const MOST_WITHIN = 8;
const DEEPEST_WITHIN = 4;

/** An added or removed record gives all its fields. */
export function describeChange(diff: Diff, { status, old, current, fields }: Change, style: Style): FieldChange[] {
  if (status === "changed") return fields.map((slots) => describeField(diff, old, current, slots, style, 0));
  const [side, record, key] = status === "added" ? [diff.sides[1], current, "after"] : [diff.sides[0], old, "before"];
  const { records, layouts, classLists } = side.snapshot;
  const values = layouts[records[record].layout].map(({ name }, slot) => ({
    field: name,
    [key]: cellText(side, cellAt(side, record, slot), style),
  }));
  const classes = classLists[records[record].classes];
  return classes.length === 0 ? values : [{ field: CLASSES_FIELD, [key]: classes.join(", ") }, ...values];
}

function describeField(
  diff: Diff,
  old: number,
  current: number,
  slots: FieldSlots,
  style: Style,
  depth: number,
): FieldChange {
  const [before, after] = diff.sides;
  const field = slots.name;
  if (field === CLASSES_FIELD) return { field, before: classesOf(before, old), after: classesOf(after, current) };
  if (slots.old < 0) return { field, after: cellText(after, cellAt(after, current, slots.current), style) };
  const oldValue = cellAt(before, old, slots.old);
  if (slots.current < 0) return { field, before: cellText(before, oldValue, style) };
  const value = cellAt(after, current, slots.current);
  const types = { before: typeOf(before, old, slots.old), after: typeOf(after, current, slots.current) };
  const readsSame = before.textIds[oldValue] === after.textIds[value];
  const within = readsSame && depth < DEEPEST_WITHIN ? changesWithin(diff, oldValue, value, style, depth) : [];
  return {
    field,
    before: cellText(before, oldValue, style),
    after: cellText(after, value, style),
    ...(types.before !== types.after && { types }),
    ...(within.length > 0 && { within }),
  };
}

function changesWithin(diff: Diff, oldValue: number, value: number, style: Style, depth: number): FieldChange[] {
  const [before, after] = diff.sides;
  const oldMentions = before.snapshot.mentions.get(oldValue) ?? [];
  const found: FieldChange[] = [];
  const isDeep = after.snapshot.language.can.namedDefs;
  for (const [at, current] of (after.snapshot.mentions.get(value) ?? []).entries()) {
    const old = oldMentions[at];
    if (old === undefined || before.contentIds[old] === after.contentIds[current]) continue;
    for (const slots of diff.differences(old, current, isDeep)) {
      if (found.length >= MOST_WITHIN) return found;
      const { within, ...inner } = describeField(diff, old, current, slots, style, depth + 1);
      found.push(...(within ?? [{ ...inner, field: `${after.snapshot.records[current].name}.${inner.field}` }]));
    }
  }
  return found;
}

function cellText({ snapshot }: Side, value: number, style: Style): string {
  const text = snapshot.texts[value];
  if (style === "printed") return text;
  if (/^\{ [01, ]+ \}$/.test(text)) {
    const digits = text.replace(/\D/g, "");
    const number = BigInt(`0b0${digits}`);
    return digits.length < 8 ? String(number) : hex(number, digits.length);
  }
  const mentioned = snapshot.mentions.get(value)?.map((record) => snapshot.records[record]);
  if (!mentioned) return text;
  const labels = new Map(mentioned.map(({ name, label }) => [name, label]));
  return text.replace(/!\d+|\w+/g, (name) => {
    const label = labels.get(name);
    if (label === undefined) return name;
    // A label ends in its place, which would read as a change whenever a line moves.
    return snapshot.language.can.namedDefs ? label.replace(/ at [^<>]*$/, "") : `${name} ${label}`;
  });
}

function classesOf({ snapshot }: Side, record: number): string {
  return snapshot.classLists[snapshot.records[record].classes].join(", ");
}

function typeOf({ snapshot }: Side, record: number, slot: number): string {
  return snapshot.layouts[snapshot.records[record].layout][slot].type;
}
