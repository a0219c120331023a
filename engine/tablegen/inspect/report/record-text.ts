import { toDisplay } from "../../../context/bytes.ts";
import { partsOf } from "../../print/values.ts";
import { Kind, type Value } from "../../values/value.ts";
import { recordSummary } from "../../../inspect/browse/record-page.ts";
import { findRecord, type RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { OriginEntry } from "../explain/answers.ts";
import { explainerOf } from "../explain/explainer.ts";
import { recordOrigin } from "../explain/origin.ts";
import { recordTimeline } from "../explain/timeline.ts";
import { fieldWrites, overrideCounts } from "../explain/writes.ts";
import { clipped, columns, counted, page, section } from "../../../inspect/report/layout.ts";
import { placeText } from "../../../inspect/report/places.ts";

const VALUE_LENGTH = 160;

export function originText(database: Database, record: RecordKey): string {
  return page([headingOf(database, record), ...originLines(database, record)]);
}

/** The origin, and each field with the write that won. */
export function recordText(database: Database, record: RecordKey, { all = false }: { all?: boolean }): string {
  const { model } = database;
  const found = findRecord(model, record);
  const overrides = new Map(Object.entries(overrideCounts(database, record)));
  const fields = model.fieldsOf(found).map(({ name }, slot) => {
    const writes = fieldWrites(database, record, name);
    const winners = writes.filter(({ wins }) => wins);
    const value = valueLine(database, model.valuesOf(found)[slot], all ? Infinity : VALUE_LENGTH);
    const notes = [
      winners.length > 1 ? `the last of ${winners.length} winning writes` : "",
      overrides.has(name) ? `overrides ${overrides.get(name)}` : "",
    ].filter(Boolean);
    const place = placeText(database, (winners[0] ?? writes[0]).location);
    return {
      isDefault: record.kind === "def" && writes.length === 1 && model.hasDefault(found, slot),
      row: [place, `${name} = ${value}${notes.length > 0 ? `  (${notes.join("; ")})` : ""}`],
    };
  });
  const lines = (isDefault: boolean): string[] =>
    columns(fields.filter((field) => field.isDefault === isDefault).map(({ row }) => row));
  return page([
    headingOf(database, record),
    ...originLines(database, record),
    ...section("Fields, each with the write that won", lines(false)),
    ...section("Fields at their defaults", lines(true)),
  ]);
}

/** As `--print-records` prints it, except that an anonymous record reads as `Class<args>`. */
export function valueLine(database: Database, value: object, length: number): string {
  const { context, model } = explainerOf(database);
  const spell = (part: Value, room: number): string => {
    if (part.kind === Kind.Def) return model.labeller.withNumber(part.data);
    let text = "";
    for (const piece of partsOf(part)) {
      if (text.length > room) break;
      text += typeof piece === "string" ? toDisplay(piece) : spell(piece, room - text.length);
    }
    return text;
  };
  return clipped(spell(value as Value, Math.min(length, context.limits.stringBytes)), length);
}

export function timelineText(database: Database, record: RecordKey): string {
  const { events, finalPass } = recordTimeline(database, record);
  const rows = events.map(({ kind, title, location, changeCount, error }) => [
    placeText(database, location),
    kind,
    title + (error ? `  (failed here: ${error})` : changeCount ? `  (${counted(changeCount, "field")})` : ""),
  ]);
  const resolved = finalPass.map(
    ({ field, needs, changed }) =>
      field + (needs.length > 0 ? ` needs ${needs.join(", ")}` : "") + (changed ? "" : "  (stays as it was)"),
  );
  return page([
    headingOf(database, record),
    ...notMadeLines(database, record),
    ...section("Events, in order", columns(rows)),
    ...section("Final pass, in the order in which fields resolved", resolved),
  ]);
}

export function originLines(database: Database, record: RecordKey): string[] {
  const { entries, namePieces } = recordOrigin(database, record);
  const statements = entries.map((entry) => [placeText(database, entry.location), statementOf(entry)]);
  const pieces = namePieces.map(({ text, location }) => [placeText(database, location), text]);
  return [
    ...notMadeLines(database, record),
    ...section(entries.length > 1 ? "Origin, outermost first" : "Origin", columns(statements)),
    ...section("Pieces of the name", pieces.length > 1 ? columns(pieces) : []),
  ];
}

function notMadeLines(database: Database, record: RecordKey): string[] {
  const { notMade } = recordSummary(database, record);
  const rows = notMade?.location ? [[placeText(database, notMade.location), notMade.text]] : [];
  return section("Not made, because of this error, so its fields are not final", columns(rows));
}

function statementOf({ kind, name, multiclass }: OriginEntry): string {
  const use = multiclass && clipped(multiclass.text, VALUE_LENGTH);
  if (kind === "multiclass") return `parent multiclass ${use ?? name}`;
  return `${kind === "else" ? "else of if" : kind} ${name}`.trimEnd() + (use ? ` : ${use}` : "");
}

function headingOf(database: Database, record: RecordKey): string {
  const explainer = explainerOf(database);
  return `${record.kind} ${explainer.model.labeller.withNumber(explainer.record(record))}`;
}
