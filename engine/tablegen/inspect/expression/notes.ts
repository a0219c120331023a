import type { Span } from "../../../context/sources.ts";
import { shortened } from "../../../inspect/text.ts";
import { IF } from "../../operators/conditionals.ts";
import { isConcrete, Kind, type Value } from "../../values/value.ts";
import { brief } from "../explain/shown.ts";
import { sequenceOf } from "./rounds.ts";
import type { Term } from "./term.ts";

/** What there is to say of a stretch of an expression. */
export type Note = { readonly span: Span; readonly term: Term } & (
  { readonly kind: "untaken" | "opens" } | { readonly kind: "value"; readonly value: Value }
);

const MOST_NOTES = 2_000;
const SHORT = 32;
const LONG = 600;

/** In the order of the text, where a value stands at the end of its stretch. */
export function notesOn(root: Term): Note[] {
  const notes: Note[] = [];
  const subjects = new Set<string>();
  const visit = (term: Term, outer: Term | undefined): void => {
    const { written, form } = term;
    if (written.isImplied || written.form === "literal" || notes.length > MOST_NOTES) return;
    const opens = (start: number, end: number): number => notes.push({ kind: "opens", span: { start, end }, term });
    if (written.form === "name" || written.form === "defvar") opens(written.start, written.end);
    if (form?.variables.length) opens(written.start, written.start + form.operator.name.length);
    const untaken = untakenIn(term);
    const parts = [...term.operands.filter(Boolean), ...term.others];
    for (const part of parts.sort((left, right) => left.written.start - right.written.start)) {
      if (!untaken.includes(part)) visit(part, term);
      else if (!part.written.isImplied) notes.push({ kind: "untaken", span: part.written, term: part });
    }
    if (form?.field) opens(written.end - form.field.text.length, written.end);
    const value = isWorthAValue(term, outer) ? shownValue(term) : undefined;
    // The record in `record.field` is told once, however many of its fields are read.
    const subject = value && outer?.form?.field && `${written.value.id} ${value.id}`;
    if (value && !(subject && subjects.has(subject))) notes.push({ kind: "value", span: written, term, value });
    if (subject) subjects.add(subject);
  };
  visit(root, undefined);
  return notes;
}

/** A value to stand beside its text. */
export function valueLabel({ context }: Term, value: Value): { text: string; longer?: string } {
  const [text, longer] = [SHORT, LONG].map((room) => brief(value, context, room).replace(/\s*\n\s*/g, " "));
  const short = shortened(value.kind === Kind.Def ? text.replace(/ \(anonymous_\d+\)$/, "") : text, 2 * SHORT);
  return short === longer ? { text: short } : { text: short, longer };
}

function untakenIn(term: Term): Term[] {
  const { taken, operands } = term;
  if (taken !== undefined) {
    const isTested = (index: number): boolean => index < taken && index % 2 === 0;
    return term.form?.operator === IF
      ? [operands[3 - taken]]
      : operands.filter((_, index) => index !== taken && !isTested(index));
  }
  const items = sequenceOf(term)?.final;
  return items?.kind === Kind.List && items.operands.length === 0 ? operands.slice(-1) : [];
}

/** Not where the text says as much, nor where the value would only be repeated. */
function isWorthAValue(term: Term, outer: Term | undefined): boolean {
  const { written, form, context } = term;
  if (written.form === "container" || written.form === "instance") return false;
  if (!form) return true;
  if (outer?.taken !== undefined && outer.operands[outer.taken] === term && term.taken !== undefined) return false;
  if (term.taken === term.operands.length - 1 && (term.final?.extent ?? 0) > SHORT) return false;
  const isCall = context.sources.textOf(written).startsWith(form.operator.name);
  // The conversions of `#`, the later operands of a chain, and the cases of `!switch` are not written as operators.
  const isImplied = !isCall && (form.operator.name === "!cast" || form.operator.name === "!eq");
  return !isImplied && (isCall || form.field !== undefined || outer?.form?.operator !== form.operator);
}

function shownValue({ final, written, scope }: Term): Value | undefined {
  if (!final || isConcrete(final)) return final;
  // The references to an encoding's operands stay, and a reference to a field that is unset.
  if (final.kind === Kind.Bits) return final.id === written.value.id ? undefined : final;
  const { record } = scope.holder;
  const slot = final.kind === Kind.Variable && record.reference ? record.layout.slotOf(final.data) : -1;
  return slot >= 0 && record.values[slot].kind === Kind.Unset ? record.values[slot] : undefined;
}
