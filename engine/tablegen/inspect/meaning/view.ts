// What a view is. Each has a folder beside this file, and a line in views.ts.
import type { RecordRef } from "../../../inspect/browse/record-ref.ts";
import type { ValueText } from "../../../inspect/browse/value-text.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import type { SourceLocation } from "../../../inspect/location.ts";
import type { TableRecord } from "../../records/record.ts";

/** Says what a def means to the backend that reads it. It knows LLVM's shared classes, and no name of one target. */
export interface View {
  /** What its tab is called for this def, or nothing if it does not apply. This is asked of every def that is shown. */
  titleFor(database: Database, def: TableRecord): string | undefined;
  sections(database: Database, def: TableRecord): Work<FactSection[]>;
}

/** One without facts is left out. */
export interface FactSection {
  readonly title: string;
  readonly facts: readonly Fact[];
  /** For one that lists only some of what it stands for. */
  readonly count?: number;
  /** Finds its defs in the table. */
  readonly query?: string;
}

export interface Fact {
  /** What the fact is about, such as an operand's name. */
  readonly label?: string;
  readonly text: ValueText;
  /** Shown faintly after the text: a route, or a caveat. */
  readonly note?: ValueText;
  /** C++, shown whole. */
  readonly code?: string;
  /** Set where the records are at fault, or do not tell. */
  readonly isWarning?: boolean;
  readonly source?: FactSource;
  readonly children?: readonly Fact[];
  /** Whether its text is too important to be cut at the end of a line. */
  readonly wraps?: boolean;
  /** Whether the window hides its children at first. */
  readonly startsClosed?: boolean;
  /** The processors that it holds for, by their `-mcpu` names. */
  readonly cpus?: readonly string[];
}

/** The record and the line that a fact comes from. */
export interface FactSource {
  readonly record: RecordRef;
  readonly field: string | undefined;
  readonly location: SourceLocation | undefined;
}
