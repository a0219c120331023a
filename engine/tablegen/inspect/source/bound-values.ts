import type { Position, Span } from "../../../context/sources.ts";
import type { TableGenContext } from "../../context.ts";
import { Carrier } from "../../replay/carry.ts";
import { EventKind, eventsOf, type Frame, type HistoryEvent, type LoopHead } from "../../history/events.ts";
import { routeThrough, type Route } from "../../history/writes.ts";
import type { TableRecord, Template } from "../../records/record.ts";
import { FreeNames } from "../../values/free-names.ts";
import type { Value } from "../../values/value.ts";
import type { Database } from "../../../inspect/database.ts";
import { tableGenOf } from "../open.ts";
import { tokenAt } from "./scanned-file.ts";

/**
 * What a value that is written at `span` came to while the record was made. None if the record's making did not bind
 * its variables, as when it is written in a multiclass that the record does not come from.
 */
export function valueIn(database: Database, record: TableRecord, value: Value, span: Span): Value | undefined {
  const { context } = tableGenOf(database);
  const free = new FreeNames().of(value);
  const loops: LoopHead[] = [];
  // Loop variables have plain names, which any other loop or a field may share. So they are told apart by place.
  for (const [definition, name] of iteratorsUnder(database, context, span)) {
    if (!free.some(({ text }) => text === name)) continue;
    const loop = loopOf(record, definition);
    if (!loop) return undefined;
    loops.push(loop);
  }
  const ownsFreeName = ({ boundNames }: Template): boolean => boundNames.some((name) => free.includes(name));
  const binds = (frame: Frame): boolean =>
    frame.kind === "round" ? loops.includes(frame.loop) : ownsFreeName(frame.arguments.target);

  const events = eventsOf(record.history);
  const route = routeTo(record.history, ownsFreeName, undefined);
  const substitution = events.find((event) => framesIn(event).some(binds));
  const isBound = route !== undefined || substitution !== undefined;
  if (!isBound && !free.every((name) => record.layout.slotOf(name) >= 0)) return undefined;
  return new Carrier(context).carry(record, [value], substitution?.previous ?? events[0], route)[0];
}

/** The `foreach` that names its variable at `definition`, if it had a part in making the record. */
export function loopOf(record: TableRecord, definition: Position): LoopHead | undefined {
  return eventsOf(record.history)
    .flatMap(framesIn)
    .flatMap((frame) => (frame.kind === "round" ? [frame.loop] : []))
    .find(({ kind, position, source }) => kind === "foreach" && position < definition && definition < source.start);
}

function framesIn(event: HistoryEvent): Frame[] {
  const frames: Frame[] = [];
  if (event.kind === EventKind.Substitute)
    for (let frame = event.subject; frame; frame = frame.outer) frames.push(frame);
  return frames;
}

function routeTo(
  history: HistoryEvent | undefined,
  isWanted: (parent: Template) => boolean,
  outer: Route | undefined,
  seen = new Set<HistoryEvent>(),
): Route | undefined {
  // Latest first: of two ways to one class, the later one sets the fields.
  for (let event = history; event !== undefined && !seen.has(event); event = event.previous) {
    seen.add(event);
    if (event.kind !== EventKind.Inherit && event.kind !== EventKind.Instantiate) continue;
    const route = routeThrough(event, outer);
    const found = isWanted(event.subject.arguments.target)
      ? route
      : routeTo(event.subject.history, isWanted, route, seen);
    if (found) return found;
  }
  return undefined;
}

/** The names of the loop variables that a text uses from around it, also through `defvar`s, by where each is defined. */
function iteratorsUnder(database: Database, context: TableGenContext, span: Span): Map<Position, string> {
  const iterators = new Map<Position, string>();
  const spans = new Set([span]);
  for (const { start, end } of spans) {
    const { scanned, index } = tokenAt(database, start);
    const last = scanned.indexAt(scanned.tokens[index].start + end - start - 1);
    const own = new Set<Position>();
    for (const token of scanned.tokens.slice(index, last + 1)) {
      const { kind, position, definition = 0 } = token.symbol ?? {};
      if (kind === "iterator" && position === definition && last > index) own.add(definition);
      else if (kind === "iterator" && !own.has(definition)) iterators.set(definition, scanned.textOf(token));
      const variable = kind === "defvar" && context.variables.find((each) => each.position === definition);
      if (variable) spans.add(variable.expression);
    }
  }
  return iterators;
}
