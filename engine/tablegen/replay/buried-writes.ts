import { EventKind, type HistoryEvent } from "../history/events.ts";
import type { Name } from "../values/names.ts";

/** More replaced writes than this are not worth tracing until someone opens them. */
export const MANY_WRITES = 100;

/** The writes that a later one replaces before any pass sees them, where a field has many such in a row. */
export function buriedWrites(events: readonly HistoryEvent[]): Set<HistoryEvent> {
  const buried = new Set<HistoryEvent>();
  if (events.length <= MANY_WRITES) return buried;
  const runs = new Map<Name, HistoryEvent[]>();
  const endRun = (field: Name): void => {
    const run = runs.get(field) ?? [];
    if (run.length > MANY_WRITES) for (const event of run) buried.add(event);
    runs.delete(field);
  };
  for (const event of events.toReversed()) {
    if (event.kind === EventKind.Declare) endRun(event.subject.name);
    else if (event.kind !== EventKind.Assign) [...runs.keys()].forEach(endRun);
    else if (runs.has(event.subject.field)) runs.get(event.subject.field)?.push(event);
    else if (event.subject.mode === "set" && !event.subject.bits) runs.set(event.subject.field, []);
  }
  [...runs.keys()].forEach(endRun);
  return buried;
}
