import type { Span } from "../../context/sources.ts";
import type { RecordKey } from "../browse/record-ref.ts";
import type { Database } from "../database.ts";
import type { SourceLocation } from "../location.ts";
import { locateSpan, positionAt, type Cursor } from "./files.ts";
import type { Mention, NameDetails, SourceModel } from "./model.ts";

export interface Definition {
  readonly kind: string;
  /** What to call the kind. */
  readonly noun: string;
  readonly name: string;
  /** The name under the cursor. */
  readonly location: SourceLocation;
  readonly definition: SourceLocation;
}

export type NameInfo = Definition & NameDetails;

export function mentionAt(source: SourceModel, database: Database, cursor: Cursor): Mention | undefined {
  const position = positionAt(database, cursor);
  return position === undefined ? undefined : source.mentionAt(database, position);
}

export function definitionAt(source: SourceModel, database: Database, cursor: Cursor): Definition | undefined {
  const mention = mentionAt(source, database, cursor);
  return mention && describe(database, mention);
}

/** What the name at a place is, and its value in the record. */
export function nameInfo(
  source: SourceModel,
  database: Database,
  at: Cursor,
  record?: RecordKey,
): NameInfo | undefined {
  const mention = mentionAt(source, database, at);
  return mention && { ...describe(database, mention), ...source.detailsOf(database, mention, record) };
}

/** Every use of the name at the cursor, and its definition, in the order of the files. */
export function referencesAt(source: SourceModel, database: Database, cursor: Cursor): SourceLocation[] {
  const mention = mentionAt(source, database, cursor);
  return mention ? inOrder(source.referencesTo(database, mention)).map((span) => locateSpan(database, span)) : [];
}

export function describe(database: Database, mention: Mention): Definition {
  const { kind, noun = kind, name, definition } = mention;
  return { kind, noun, name, location: locateSpan(database, mention), definition: locateSpan(database, definition) };
}

/** In the order of the files, each place once. */
export function inOrder(spans: readonly Span[]): Span[] {
  const byStart = new Map(spans.map((span) => [span.start, span]));
  return [...byStart.values()].sort((left, right) => left.start - right.start);
}
