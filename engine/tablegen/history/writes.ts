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

/** An event that sets a field, in a record's own history or in that of a class above it. */
export interface FieldEvent {
  readonly event: DeclareEvent | AssignEvent;
  /** The parents through which it reached the record, the record's own first. */
  readonly through: readonly ParentEvent[];
}

/** Latest first. */
export function* fieldEventsOf(
  history: HistoryEvent | undefined,
  field: Name,
  through: readonly ParentEvent[] = [],
): Generator<FieldEvent> {
  for (let event = history; event !== undefined; event = event.previous) {
    if (
      event.kind === EventKind.Declare
        ? event.subject.name === field
        : event.kind === EventKind.Assign && event.subject.field === field
    ) {
      yield { event: event as FieldEvent["event"], through };
    } else if (event.kind === EventKind.Inherit || event.kind === EventKind.Instantiate) {
      if (event.subject.arguments.target.layout.slotOf(field) >= 0)
        yield* fieldEventsOf(event.subject.history, field, [...through, event]);
    }
  }
}

export function latestWriteOf(record: TableRecord, field: Name): FieldEvent["event"]["subject"] | undefined {
  for (const { event } of fieldEventsOf(record.history, field)) return event.subject;
  return undefined;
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

/** Every write of a field, latest first, and what became of it. */
export function outcomesOf(record: TableRecord, field: Name): Outcome[] {
  const { kind, width } = record.layout.field(record.layout.slotOf(field)).type;
  const allBits = Array.from({ length: width }, (_, index) => width - 1 - index);
  const owners = new Map<number, Outcome>();
  const outcomes: Outcome[] = [];
  let whole: Outcome | undefined;
  let extension: Outcome | undefined;
  for (const { event, through } of fieldEventsOf(record.history, field)) {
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
      through,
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
