import type { TableRecord } from "../records/record.ts";
import type { Name } from "../values/names.ts";
import { TypeKind } from "../values/types.ts";
import { Kind } from "../values/value.ts";
import {
  EventKind,
  type AssignEvent,
  type DeclareEvent,
  type HistoryEvent,
  type InheritEvent,
  type InstantiateEvent,
  type Write,
} from "./events.ts";

export type ParentEvent = InheritEvent | InstantiateEvent;

/** The parents by which something reached a record, from the class that it is in out to the record's own parent. */
export interface Route {
  readonly event: ParentEvent;
  readonly outer: Route | undefined;
  /** The record's own. */
  readonly first: ParentEvent;
}

export function routeThrough(event: ParentEvent, outer: Route | undefined): Route {
  return { event, outer, first: outer?.first ?? event };
}

/** The record's own first. */
export function parentsOn(route: Route | undefined): ParentEvent[] {
  const parents: ParentEvent[] = [];
  for (let level = route; level !== undefined; level = level.outer) parents.push(level.event);
  return parents.reverse();
}

/** An event that sets a field, in a record's own history or in that of a class above it. */
export interface FieldEvent {
  readonly event: DeclareEvent | AssignEvent;
  readonly route: Route | undefined;
}

/** For each field, or each of the given ones, its events, latest first. One walk finds them all. */
export function fieldEventsOf(history: HistoryEvent | undefined, only?: ReadonlySet<Name>): Map<Name, FieldEvent[]> {
  const byField = new Map<Name, FieldEvent[]>();
  const [single] = only?.size === 1 ? only : [];
  const visit = (latest: HistoryEvent | undefined, route: Route | undefined): void => {
    for (let event = latest; event !== undefined; event = event.previous) {
      if (event.kind === EventKind.Declare || event.kind === EventKind.Assign) {
        const field = event.kind === EventKind.Declare ? event.subject.name : event.subject.field;
        if (only !== undefined && !only.has(field)) continue;
        if (!byField.get(field)?.push({ event, route })) byField.set(field, [{ event, route }]);
      } else if (event.kind === EventKind.Inherit || event.kind === EventKind.Instantiate) {
        if (single === undefined || event.subject.arguments.target.layout.slotOf(single) >= 0)
          visit(event.subject.history, routeThrough(event, route));
      }
    }
  };
  visit(history, undefined);
  return byField;
}

export function latestWriteOf(record: TableRecord, field: Name): FieldEvent["event"]["subject"] | undefined {
  return fieldEventsOf(record.history, new Set([field])).get(field)?.[0].event.subject;
}

/** A declaration together with its initializer, or an item of a `let`. */
export interface Outcome extends FieldEvent {
  /** None for a declaration without a value. */
  readonly write: Write | undefined;
  /** For a `bits` field, the indexes that no later write covers. */
  readonly winningBits: readonly number[] | undefined;
  /** The later write that left nothing of it. */
  readonly beatenBy: Outcome | undefined;
  /** Whether a later `let append` or `let prepend` builds on it. */
  readonly isExtended: boolean;
}

/** What became of each of a field's events. */
export function outcomesOf(record: TableRecord, field: Name, events: readonly FieldEvent[] = []): Outcome[] {
  const { kind, width } = record.layout.field(record.layout.slotOf(field)).type;
  const allBits = Array.from({ length: width }, (_, index) => width - 1 - index);
  const owners = new Map<number, Outcome>();
  const outcomes: Outcome[] = [];
  let whole: Outcome | undefined;
  let extension: Outcome | undefined;
  for (const { event, route } of events) {
    const write = event.kind === EventKind.Assign ? event.subject : undefined;
    const previous = outcomes.at(-1);
    if (write === undefined && previous?.write?.place === "declaration" && previous.event.previous === event) continue;
    const bits = write?.bits ?? allBits;
    const winningBits =
      kind === TypeKind.Bits
        ? bits.filter((bit) => !whole && !owners.has(bit)).sort((left, right) => right - left)
        : undefined;
    const isUnset = write === undefined || write.expression.value.kind === Kind.Unset;
    const covering = winningBits?.length === 0 ? owners.get(bits[0]) : undefined;
    const beatenBy = covering ?? whole ?? (isUnset ? extension : undefined);
    const outcome: Outcome = {
      event,
      route,
      write,
      winningBits,
      beatenBy,
      isExtended: !beatenBy && extension !== undefined,
    };
    for (const bit of winningBits ?? []) owners.set(bit, outcome);
    if (write && write.mode !== "set") extension = outcome;
    else if (write?.bits === undefined) whole ??= beatenBy ?? outcome;
    outcomes.push(outcome);
  }
  return outcomes;
}
