import type { ByteString } from "../../context/bytes.ts";
import type { Severity } from "../../context/diagnostics.ts";
import type { Position, Span } from "../../context/sources.ts";
import type { RecordKey, RecordRef } from "../browse/record-ref.ts";
import type { ValueText } from "../browse/value-text.ts";
import type { Database, Work } from "../database.ts";
import type { SourceLocation } from "../location.ts";

/** A language's source text as the questions see it. Positions and spans are in the first reading of their file. */
export interface SourceModel<M extends Mention = Mention> {
  /** The name that the position is in, or at either end of. */
  mentionAt(database: Database, position: Position): M | undefined;
  /** In any order and with repeats. The definition is among them, if it counts as a reference. */
  referencesTo(database: Database, mention: M): Span[];
  /** `record` is the one in which to look values up. */
  detailsOf(database: Database, mention: M, record: RecordKey | undefined): NameDetails;
  /** Gives the runs, in bytes, of a line of this file. `text` is as much of the line as is to be coloured. */
  colourer(database: Database, path: string): (line: number, text: ByteString) => Run[];
  /** At least the notes in this span of the file. */
  notesIn(database: Database, path: string, span: Span): Work<SourceNote[]>;
  /** What the statement on a line made. */
  madeOnLine(database: Database, path: string, line: Span): Work<Made | undefined>;
  /** Builds what the notes of any file need. */
  prepareNotes?(database: Database): Work<void>;
}

/** A name in the source, with what it means. */
export interface Mention extends Span {
  /** As the API gives it. */
  readonly kind: string;
  /** What to call the kind, where that is another word. */
  readonly noun?: string;
  readonly name: string;
  readonly definition: Span;
}

export interface Fact {
  readonly label: string;
  readonly value: ValueText;
}

export interface NameDetails {
  readonly type?: string;
  /** The class or multiclass that declares it. */
  readonly owner?: string;
  readonly comment?: string;
  readonly facts: readonly Fact[];
  /** How to get a value that is missing. */
  readonly hint?: string;
  /** Where the window tells more. */
  readonly opens?: {
    readonly subject: { readonly kind: "def" | "class" | "multiclass" | "defset" | "variable"; readonly name: string };
    readonly field?: string;
  };
}

export type Made = NonNullable<NameDetails["opens"]> & {
  /** Where the statement starts, if it made more than that one. */
  readonly statement?: SourceLocation;
};

export type Style = "keyword" | "string" | "number" | "comment" | "record" | "variable" | "field" | "off" | "invalid";

/** From the start of its line. */
export type Run = readonly [start: number, end: number, style: Style];

/** Something to say beside a line. */
export type SourceNote = { readonly location: SourceLocation } & (
  | { readonly kind: "made"; readonly keyword: string; readonly count: number; readonly only?: RecordRef }
  | { readonly kind: "let"; readonly target: string; readonly wins: number; readonly loses: number }
  | { readonly kind: "off" }
  /** What the line says, in other words. */
  | { readonly kind: "remark"; readonly text: string; readonly record?: RecordRef }
  /** `place` is that of the error, as `File.td:12`. */
  | { readonly kind: "notMade"; readonly place: string }
  | { readonly kind: "problem"; readonly severity: Severity; readonly text: string }
);
