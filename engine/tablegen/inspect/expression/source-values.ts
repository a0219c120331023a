import type { Span } from "../../../context/sources.ts";
import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import { readingsOf } from "../../../inspect/source/files.ts";
import { EventKind, eventsOf, type HistoryEvent } from "../../history/events.ts";
import type { Expression } from "../../history/expression-log.ts";
import { outcomesOf, routeThrough, type Route } from "../../history/writes.ts";
import { bindingsOf } from "../../replay/event-bindings.ts";
import { explainerOf } from "../explain/explainer.ts";
import { locationOf } from "../explain/written-text.ts";
import type { SourceValues } from "./answers.ts";
import { nameDefinitions } from "./definitions.ts";
import { FieldEvaluation, holderOf, type FieldChoice } from "./field.ts";
import { notesOn, valueLabel, type Note } from "./notes.ts";
import { termOf, type Holder, type Scope, type Term } from "./term.ts";

const MOST_EXPRESSIONS = 1_000;

/**
 * The values that the expressions of a file took while a record was made.
 * @param choice Adds the expressions of other records that the field's explanation shows, such as those of a `Class<args>`.
 */
export function valuesInSource(database: Database, key: RecordKey, file: string, choice?: FieldChoice): SourceValues {
  const holder = holderOf(database, key);
  const { sources } = holder.evaluation.context;
  const readings = readingsOf(database, file);
  const isHere = ({ start }: Span): boolean => readings.includes(sources.fileAt(start));
  const terms = new Set([
    ...(choice ? termsShown(database, holder, choice) : []),
    ...ownTerms(database, holder, isHere),
  ]);
  const done: Span[] = [];
  const notes: Note[] = [];
  // One text can serve several records, and then the first in this order has it.
  for (const term of terms) {
    const { written } = term;
    if (done.length >= MOST_EXPRESSIONS) break;
    if (!isHere(written) || done.some(({ start, end }) => start < written.end && written.start < end)) continue;
    done.push(written);
    for (const note of notesOn(term)) {
      notes.push(note);
      if (note.kind === "opens" && note.term.written.variable) terms.add(nameDefinitions(note.term)[0].term);
    }
  }
  const own = notes.filter(({ span }) => isHere(span)).sort((left, right) => left.span.end - right.span.end);
  return {
    values: own.flatMap((note) =>
      note.kind === "value" ? [{ location: locationOf(sources, note.span), ...valueLabel(note.term, note.value) }] : [],
    ),
    untaken: own.filter(({ kind }) => kind === "untaken").map(({ span }) => locationOf(sources, span)),
  };
}

function termsShown(database: Database, holder: Holder, choice: FieldChoice): Term[] {
  if (!holder.record.layout.fields().some(({ name }) => name.text === choice.field)) return [];
  const evaluation = new FieldEvaluation(database, holder, choice);
  evaluation.answer();
  return evaluation.presenter.shown.filter(({ written }) => written.form !== "literal");
}

/** The writes that win, and the arguments, names, lists and conditions that led to the record. */
function ownTerms(database: Database, holder: Holder, isHere: (span: Span) => boolean): Term[] {
  const { record } = holder;
  const terms: Term[] = [];
  const add = (expression: Expression | undefined, scope: Scope): void => {
    if (expression && isHere(expression) && expression.endEntry > expression.firstEntry)
      terms.push(termOf(expression, scope));
  };
  for (const [field, events] of explainerOf(database).replay.fieldEventsOf(record)) {
    if (record.layout.slotOf(field) < 0) continue;
    for (const { write, beatenBy, event, route } of outcomesOf(record, field, events))
      if (!beatenBy) add(write?.expression, { holder, event, route });
  }
  const visit = (history: HistoryEvent | undefined, route: Route | undefined): void => {
    for (const event of eventsOf(history).reverse()) {
      if (event.kind === EventKind.Begin && !route) add(event.subject, { holder, event });
      if (event.kind === EventKind.Substitute) {
        const before = { holder, event: event.previous as HistoryEvent };
        for (const { kind, expression } of bindingsOf(event, record.name))
          add(expression, kind === "default" ? before : { holder, event });
        for (let frame = event.subject; frame?.kind === "round"; frame = frame.outer)
          if (frame.delay === 0) add(frame.loop.source, before);
      }
      if (event.kind !== EventKind.Inherit && event.kind !== EventKind.Instantiate) continue;
      const inner = routeThrough(event, route);
      for (const { kind, expression } of bindingsOf(event, record.name)) {
        if (kind === "default") add(expression, { holder, event, route: inner });
        else if (event.kind === EventKind.Inherit) add(expression, { holder, event, route });
      }
      visit(event.subject.history, inner);
    }
  };
  visit(record.history, undefined);
  return terms;
}
