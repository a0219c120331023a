// What a view is. A language lists its own in its descriptor's `views`.
import type { RecordRef } from "../browse/record-ref.ts";
import type { Subject } from "../browse/subject.ts";
import type { ValueText } from "../browse/value-text.ts";
import type { Database, Work } from "../database.ts";
import type { SourceLocation } from "../location.ts";

export interface Views {
  /** A def gets the sections of all that apply, and the title of the first. */
  readonly all: readonly View[];
  /** Reads an operand of `tdscope show`, where records also go by other names than their own. */
  parseSubject?(database: Database, text: string): Subject;
}

/** Says what a def means to those who read it. */
export interface View<R extends object = object> {
  /** What its tab is called for this def, or nothing if it does not apply. This is asked of every def that is shown. */
  titleFor(database: Database, def: R): string | undefined;
  sections(database: Database, def: R): Work<FactSection[]>;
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
