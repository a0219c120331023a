import type { Position } from "../../../context/sources.ts";
import { recordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import { locate } from "../../../inspect/location.ts";
import { fieldEventsOf } from "../../history/writes.ts";
import type { TableRecord } from "../../records/record.ts";
import { tableGenOf } from "../open.ts";
import type { FactSource } from "./view.ts";

/**
 * Where a fact is written. That is the line of the record's own `let` if one sets the field. A class mostly just hands
 * on an argument, so its line would say nothing, and the record's own stands in.
 */
export function sourceOf(database: Database, record: TableRecord, field?: string): FactSource {
  const { context, model } = tableGenOf(database);
  const name = field === undefined ? undefined : context.names.find(field);
  const latest = name && fieldEventsOf(record.history, new Set([name])).get(name)?.[0];
  const position: Position = latest && !latest.route ? latest.event.subject.position : model.originOf(record)[0];
  return { record: recordRef(model, record), field, location: locate(context.sources, position) };
}
