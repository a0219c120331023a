import type { RecordRef } from "../../../inspect/browse/record-ref.ts";
import type { SourceLocation } from "../../../inspect/location.ts";

// What the explaining questions answer. All of it is plain data.

/** A piece of a printed value or of source text. */
export interface Segment {
  readonly text: string;
  /** `changed` is the part that a step rewrites. `elided` stands for a long stretch that was left out. */
  readonly role: "same" | "changed" | "elided";
  /** Where the text is the name of a record. */
  readonly record?: RecordRef;
}

export type MarkedText = readonly Segment[];

export interface WriteEntry {
  readonly kind: "declaration" | "let" | "append" | "prepend";
  /** Where the field is named. */
  readonly location: SourceLocation;
  /** The value as written, on one line; `?` for a declaration without one. */
  readonly text: string;
  /** Whether any of it is in the final value. */
  readonly wins: boolean;
  /** For a slice, the indexes written, in the order of the source. */
  readonly bits?: readonly number[];
  /** For a `bits` field, the indexes at which this write is the last, highest first. */
  readonly winningBits?: readonly number[];
  /** In a field that is written by slices, the bits that it still gives or, if it lost, those it wrote: `31, 28-24`. */
  readonly slice?: string;
  /** For a slice that wins whole and is no literal, the number that it came to. */
  readonly value?: string;
  /** One sentence on the rule that made it win or lose. */
  readonly rule: string;
  /** Where it stands, such as "in class Requires" or "around defm PSZ128". */
  readonly where: string;
  /** The parents through which it reached the record, the record's own first, each where it is listed. */
  readonly through: readonly { readonly parent: RecordRef; readonly location: SourceLocation }[];
  /** For a `let`, its `LetSummary.id`. */
  readonly letId?: number;
}

/** An argument, a variable or a field that went into a value. */
export interface FieldInput {
  readonly name: string;
  /** Whose it is, as in "argument of LongOp". */
  readonly owner: string;
  /** As it was given, which may be in terms of other names. Its start, if it is long. */
  readonly value: string;
  /** What it came to in the end. */
  readonly final: string;
  /** Whether passes after the one that gave it changed it. */
  readonly wasOpen: boolean;
  /** Where it was passed, defined or last written. */
  readonly location: SourceLocation;
  /** For a field, which has an explanation of its own. */
  readonly field?: { readonly record: RecordRef; readonly name: string };
}

export type StepKind =
  // A field's own steps
  | "declare"
  | "let"
  | "read"
  | "inherit"
  | "substitute"
  | "finish"
  // Inside those
  | "defvar"
  | "argument"
  | "name"
  | "variable"
  | "field"
  | "fold"
  | "branch"
  | "round"
  | "instance"
  | "cast"
  | "bits"
  | "group"
  | "waiting"
  | "error";

export interface Step {
  readonly kind: StepKind;
  /** A few words for a list, such as `prd = HasAVX512`. */
  readonly title: string;
  /** One sentence. */
  readonly why: string;
  /** The text that the step rewrites, or the statement that causes it. */
  readonly location: SourceLocation;
  /** One step's `after` is its next sibling's `before`. */
  readonly before: MarkedText;
  readonly after: MarkedText;
  /** False for a step that is hidden until asked for. A `waiting` step changes nothing but is always worth showing. */
  readonly matters: boolean;
  /** It belongs to a write that a later one replaces whole. */
  readonly isOverridden: boolean;
  /** How many steps it opens into. */
  readonly nestedCount: number;
  readonly links: readonly StepLink[];
}

/** Somewhere to go from a step. */
export type StepLink =
  /** Where an argument was passed or a variable defined. One for each level, innermost first. */
  | { readonly kind: "source"; readonly label: string; readonly location: SourceLocation }
  /** Another field of this record, or `other.field`. */
  | { readonly kind: "field"; readonly label: string; readonly record: RecordRef; readonly field: string }
  /** A `Class<args>` instance, a parent class, or the record that a `!cast` found. */
  | { readonly kind: "record"; readonly label: string; readonly record: RecordRef };

export interface FieldInputs {
  readonly inputs: readonly FieldInput[];
  /** The value takes too many steps to go through them all, so there may be more. */
  readonly isCut: boolean;
}

export interface OriginEntry {
  readonly kind: "defm" | "multiclass" | "foreach" | "if" | "else" | "def" | "instance" | "class";
  /** The name as written; for a multiclass parent, its name; `i = 3` for a loop; the condition for an `if`. */
  readonly name: string;
  readonly location: SourceLocation;
  /** For `defm` and `multiclass`, the one that is expanded, with its arguments as written. */
  readonly multiclass?: { readonly name: string; readonly text: string; readonly location: SourceLocation };
}

export interface Origin {
  /** With the label of the use that was asked about, for an instance. */
  readonly record: RecordRef;
  /** Outermost first, the record's own statement last. */
  readonly entries: readonly OriginEntry[];
  /** Joined, they are the record's name. */
  readonly namePieces: readonly { readonly text: string; readonly location: SourceLocation }[];
}

export interface TimelineEvent {
  readonly kind: "begin" | "declare" | "let" | "inherit" | "substitute" | "finish" | "error";
  readonly title: string;
  readonly why: string;
  readonly location: SourceLocation;
  /** How many fields it added or changed. */
  readonly changeCount: number;
  /** For `inherit`. */
  readonly parent?: RecordRef;
  /** The record failed in this event. */
  readonly error?: string;
}

export interface Timeline {
  readonly events: readonly TimelineEvent[];
  /** The fields that the final pass had work on, in the order in which they were done, each with those it needed. */
  readonly finalPass: readonly {
    readonly field: string;
    readonly needs: readonly string[];
    readonly changed: boolean;
  }[];
}

/** The record as it stood after an event. */
export interface Snapshot {
  readonly name: string;
  readonly fields: readonly {
    readonly name: string;
    readonly type: string;
    readonly value: MarkedText;
    readonly change: "added" | "changed" | "none";
    /** For a changed field. */
    readonly before?: MarkedText;
  }[];
}

/** One item of a `let`, counted in defs. */
export interface LetSummary {
  readonly id: number;
  readonly field: string;
  /** What stands before the `=`: `Size`, `Inst{7-4}` or `append Uses`. */
  readonly target: string;
  readonly location: SourceLocation;
  readonly text: string;
  readonly wins: number;
  readonly loses: number;
}

export interface NeverWinningLet extends LetSummary {
  /** `equal`: wherever it loses, the winner comes to the same value. `unused`: it reaches no def. */
  readonly verdict: "overridden" | "equal" | "unused";
  readonly beatenBy: readonly Rival[];
}

export interface LetOutcomes {
  readonly summary: LetSummary;
  /** The writes that win where it loses, with the number of defs for each, most first. */
  readonly beatenBy: readonly Rival[];
}

export interface Rival {
  readonly kind: WriteEntry["kind"];
  readonly location: SourceLocation;
  readonly text: string;
  readonly where: string;
  readonly defs: number;
}

export interface LetDefPage {
  readonly total: number;
  /** `rival` indexes `LetOutcomes.beatenBy`. */
  readonly rows: readonly { readonly record: RecordRef; readonly rival?: number }[];
}
