import type { TableRecord } from "../records/record.ts";
import type { Name } from "../values/names.ts";
import {
  EventKind,
  type AssignEvent,
  type DeclareEvent,
  type HistoryEvent,
  type InheritEvent,
  type InstantiateEvent,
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
