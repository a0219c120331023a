import type { Position } from "../../../context/sources.ts";
import { recordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import { locate } from "../../../inspect/location.ts";
import { EventKind } from "../../history/events.ts";
import { fieldEventsOf, type FieldEvent } from "../../history/writes.ts";
import type { TableRecord } from "../../records/record.ts";
import { isConcrete, Kind, type Value } from "../../values/value.ts";
import { tableGenOf } from "../open.ts";
import type { FactSource } from "../../../inspect/views/view.ts";

/** The record and the line where a fact is written. Without a field, that is the statement that made the record. */
export function sourceOf(database: Database, record: TableRecord, field?: string): FactSource {
  const { context, model } = tableGenOf(database);
  const name = field === undefined ? undefined : context.names.find(field);
  const latest = name && fieldEventsOf(record.history, new Set([name])).get(name)?.[0];
  const position = (latest && spelledAt(latest)) ?? model.originOf(record)[0];
  return { record: recordRef(model, record), field, location: locate(context.sources, position) };
}

/** The write's own place, or that of the argument which classes only handed on to it. Nothing if a class computes it. */
function spelledAt({ event, route }: FieldEvent): Position | undefined {
  if (event.kind !== EventKind.Assign) return undefined;
  let { position } = event.subject;
  let value: Value | undefined = event.subject.expression.value;
  for (let level = route; level && value?.kind === Kind.Variable; level = level.outer) {
    const { target, expressions, start } = level.event.subject.arguments;
    const id: number = value.id;
    value = expressions[target.parameters.findIndex(({ variable }) => variable.id === id)]?.value;
    position = start;
  }
  const isSpelled = value && (!route || isConcrete(value) || value.kind === Kind.Dag || value.kind === Kind.List);
  return isSpelled ? position : undefined;
}
