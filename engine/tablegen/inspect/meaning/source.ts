import { recordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import { locate } from "../../../inspect/location.ts";
import { EventKind } from "../../history/events.ts";
import { fieldEventsOf } from "../../history/writes.ts";
import type { TableRecord } from "../../records/record.ts";
import { isConcrete, Kind } from "../../values/value.ts";
import { tableGenOf } from "../open.ts";
import type { FactSource } from "./view.ts";

/**
 * Where a fact is written: at the last write of its field. Where a class only hands on an argument, its line would say
 * nothing, and the statement that made the record stands in.
 */
export function sourceOf(database: Database, record: TableRecord, field?: string): FactSource {
  const { context, model } = tableGenOf(database);
  const name = field === undefined ? undefined : context.names.find(field);
  const latest = name && fieldEventsOf(record.history, new Set([name])).get(name)?.[0];
  const write = latest?.event.kind === EventKind.Assign ? latest.event.subject : undefined;
  const value = write?.expression.value;
  const isSpelledThere =
    !latest?.route || value?.kind === Kind.Dag || value?.kind === Kind.List || (value && isConcrete(value));
  const position = write && isSpelledThere ? write.position : model.originOf(record)[0];
  return { record: recordRef(model, record), field, location: locate(context.sources, position) };
}
