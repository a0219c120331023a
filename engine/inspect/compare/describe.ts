import { hex } from "../browse/bit-slices.ts";
import type { Change, Diff } from "./diff.ts";
import { lineDiff, needsLineDiff } from "./line-diff.ts";
import { CLASSES_FIELD, ORDER_FIELD, type FieldSlots, type Side } from "./sides.ts";
import { cellAt, familyAt, mentionsOf, type Snapshot } from "./snapshot.ts";
import { labelOf, ListedRecord, valueText } from "./spelling.ts";

/** `before` is missing for an added field, `after` for a removed one. */
export interface FieldChange {
  readonly field: string;
  readonly before?: string;
  readonly after?: string;
  /** For people, where the texts are code or long: just the lines that differ. */
  readonly lines?: readonly string[];
  /** Only if the type changed. */
  readonly types?: { readonly before: string; readonly after: string };
  /** When the text is the same but for the numbers of anonymous records: what differs inside those. */
  readonly within?: readonly FieldChange[];
}

/** As the language's own tools print values, or shortened for people, with labels for anonymous records. */
export type Style = "printed" | "readable";

/** The one field of a reordered record: which record of both sides comes before it. */
const PLACE_FIELD = "(follows)";
const MOST_WITHIN = 8;
const DEEPEST_WITHIN = 4;
const WORDS_AROUND = 6;

/** An added or removed record gives all its fields. */
export function describeChange(diff: Diff, { status, old, current, fields }: Change, style: Style): FieldChange[] {
  const [before, after] = diff.sides;
  if (status === "changed") return fields.map((slots) => describeField(diff, old, current, slots, style, 0));
  if (status === "reordered")
    return [{ field: PLACE_FIELD, before: predecessor(before, old, style), after: predecessor(after, current, style) }];
  const [{ snapshot }, record, key] = status === "added" ? [after, current, "after"] : [before, old, "before"];
  const { fields: declared, classes } = familyAt(snapshot, record);
  const values = declared.map(({ name }, slot) => ({
    field: name,
    [key]: cellText(snapshot, cellAt(snapshot, record, slot), style),
  }));
  return classes.length === 0 ? values : [{ field: CLASSES_FIELD, [key]: classes.join(", ") }, ...values];
}

function predecessor({ snapshot, partners }: Side, record: number, style: Style): string {
  const { sequenceOf, sequences } = snapshot;
  for (let other = record - 1; other > sequences[sequenceOf[record]].owner; other--) {
    if (sequenceOf[other] !== sequenceOf[record] || partners[other] < 0) continue;
    const { name, label } = new ListedRecord(snapshot, other);
    return style === "readable" && label !== undefined ? withoutPlace(label) : name;
  }
  return "(nothing)";
}

function describeField(
  diff: Diff,
  old: number,
  current: number,
  slots: FieldSlots,
  style: Style,
  depth: number,
): FieldChange {
  const [{ snapshot: before, textIds: oldTextIds }, { snapshot: after, textIds }] = diff.sides;
  const families = [familyAt(before, old), familyAt(after, current)];
  const field = slots.name;
  if (slots.old < 0 && slots.current < 0) {
    const names = families.map((family) => new Set(family.fields.map(({ name }) => name)));
    const lists = families.map(({ classes }, side) =>
      field === ORDER_FIELD ? [...names[side]].filter((name) => names[1 - side].has(name)) : classes,
    );
    const texts = lists.map((list) => list.join(", "));
    return { field, ...(field === ORDER_FIELD && style === "readable" ? excerpts(texts) : beforeAndAfter(texts)) };
  }
  if (slots.old < 0) return { field, after: cellText(after, cellAt(after, current, slots.current), style) };
  const oldValue = cellAt(before, old, slots.old);
  if (slots.current < 0) return { field, before: cellText(before, oldValue, style) };
  const value = cellAt(after, current, slots.current);
  const { type, isSource } = families[1].fields[slots.current];
  const types = beforeAndAfter([families[0].fields[slots.old].type, type]);
  const readsSame = oldTextIds[oldValue] === textIds[value];
  const within = readsSame && depth < DEEPEST_WITHIN ? changesWithin(diff, oldValue, value, style, depth) : [];
  let texts = [cellText(before, oldValue, style), cellText(after, value, style)];
  if (!readsSame && texts[0] === texts[1])
    texts = [valueText(before, oldValue, { escapes: true }), valueText(after, value, { escapes: true })];
  const shown = isSource && style === "readable" ? excerpts(texts) : beforeAndAfter(texts);
  const isLong = style === "readable" && needsLineDiff([shown.before, shown.after]);
  return {
    field,
    ...shown,
    ...(isLong && { lines: lineDiff(texts[0], texts[1]) }),
    ...(types.before !== types.after && { types }),
    ...(within.length > 0 && { within }),
  };
}

function changesWithin(diff: Diff, oldValue: number, value: number, style: Style, depth: number): FieldChange[] {
  const [{ snapshot: before }, { snapshot: after }] = diff.sides;
  const oldMentions = mentionsOf(before, oldValue);
  const found: FieldChange[] = [];
  for (const [at, current] of mentionsOf(after, value).entries()) {
    const old = oldMentions.at(at);
    if (old === undefined || diff.isSame(old, current) || familyAt(after, current).identity === "place") continue;
    for (const slots of diff.differences(old, current)) {
      if (found.length >= MOST_WITHIN) return found;
      const { within, ...inner } = describeField(diff, old, current, slots, style, depth + 1);
      found.push(...(within ?? [{ ...inner, field: `${new ListedRecord(after, current).name}.${inner.field}` }]));
    }
  }
  return found;
}

function cellText(snapshot: Snapshot, value: number, style: Style): string {
  if (style === "printed") return valueText(snapshot, value);
  const text = snapshot.texts[value];
  if (/^\{ [01, ]+ \}$/.test(text)) {
    const digits = text.replace(/\D/g, "");
    const number = BigInt(`0b0${digits}`);
    return digits.length < 8 ? String(number) : hex(number, digits.length);
  }
  const mention = (record: number, name: string): string => {
    const label = familyAt(snapshot, record).identity === "place" ? undefined : labelOf(snapshot, record);
    if (label === undefined) return name;
    // A record that is a part of the value stands for itself.
    return snapshot.changesSpread ? withoutPlace(label) : `${name} ${label}`;
  };
  return valueText(snapshot, value, { mention });
}

/** A label may end in its place, which would read as a change whenever a line moves. */
function withoutPlace(label: string): string {
  return label.replace(/ at [^<>]*:\d+$/, "");
}

function beforeAndAfter([before, after]: readonly string[]): { before: string; after: string } {
  return { before, after };
}

/** Two long texts without most of the words that they start and end with alike. */
function excerpts(texts: readonly string[]): { before: string; after: string } {
  const [old, current] = texts.map((text) => text.split(" "));
  const shorter = Math.min(old.length, current.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === current[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === current.at(-1 - end)) end++;
  const [head, tail] = [start, end].map((count) => (texts[0] === texts[1] ? 0 : Math.max(0, count - WORDS_AROUND)));
  return beforeAndAfter(
    [old, current].map(
      (words) => `${head ? "… " : ""}${words.slice(head, words.length - tail).join(" ")}${tail ? " …" : ""}`,
    ),
  );
}
