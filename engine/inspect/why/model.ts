// What a language tells of a load, so that its changes can be tied to edits.
import type { ByteString } from "../../context/bytes.ts";
import type { Position, SourceFile, Span } from "../../context/sources.ts";
import type { Database, Work } from "../database.ts";

/** A word of the source, or one line of a word that has several. It is never a comment. */
export interface Word {
  /** In its file. */
  readonly offset: number;
  readonly text: ByteString;
}

/** Text that has a part in a value: a write, an argument, a variable, or another field. */
export interface Ingredient {
  /** Says what it is and what it gives. One that both sides have alike made no difference, however it is written. */
  readonly signature: string | undefined;
  /** Without what had no say, such as a branch that was not taken. */
  readonly spans: readonly Span[];
  /** What else can change it, such as the other arguments of a list. It is looked at if `spans` explain nothing. */
  readonly around?: readonly Span[];
  readonly parts?: readonly Ingredient[];
  /** Only for a write that lost: the signatures of those under it. It counts if one of them wins on the other side. */
  readonly hides?: () => readonly (string | undefined)[];
}

/** A statement that sets a field of the records inside it. */
export interface Enclosure {
  /** As in `let Size = 4`. */
  readonly text: string;
  readonly span: Span;
  readonly wins: boolean;
}

export interface Recipe {
  readonly ingredients: readonly Ingredient[];
  readonly enclosures: readonly Enclosure[];
  /** The first words of the statements that made the record, which move if it does. */
  readonly heads: readonly Span[];
  /** The anonymous records that were made on the way to the value. */
  readonly helpers: readonly string[];
  /** The fields that were read on the way. */
  readonly reads: readonly (Subject & { readonly field: string })[];
  /** Whether the value also depends on what is not among the ingredients, such as which records there are. */
  readonly isPartial: boolean;
  /** How much was followed, in steps of about the same length. */
  readonly work: number;
}

export interface Subject {
  readonly kind: string;
  readonly name: string;
}

/** In place of a field's name. */
export const EVERY_FIELD = "*";

export interface Provenance {
  /** Of one field, or without one of the record's being there. Unless `isThorough`, only its writes. */
  recipeOf(subject: Subject, field: string | undefined, isThorough: boolean): Recipe;
  /** The words that decide how far the enclosure at this place reaches. */
  edgesOf(position: Position): Span[];
  /** The words of a file, in order, that lie outside the `unread` offsets. */
  wordsOf(file: SourceFile, unread: readonly Span[]): Word[];
  /** The statements that no recipe leads to. */
  unfollowed(): Span[];
  /** Whether these lines, which hold no word, may decide how other lines are read. */
  mayHideText(lines: ByteString): boolean;
  /** The macros that these words define. */
  switchesIn(words: readonly ByteString[]): string[];
}

export interface CauseModel {
  provenanceOf(database: Database): Provenance;
  /** Evaluates what an earlier load read, in one go. */
  loadAgain(inputs: LoadInputs, like: Database): Database;
  /** By an update of `earlier` if it can, and else in turns of about `turnMs`. `share` is how much of a load that took. */
  evaluate(
    variant: Variant,
    like: Database,
    earlier: Database | undefined,
    turnMs: number,
  ): Work<{ database: Database; share: number }>;
  /** Nothing if the record has no such field. */
  explain(database: Database, subject: Subject, field: string): { value: string; reasons: Reason[] } | undefined;
}

/** One line of a field's explanation. */
export interface Reason {
  readonly role: "wins" | "input" | "overridden" | "edited";
  readonly text: string;
  readonly note: string;
  readonly file: string;
  readonly line: number;
}

/** A load's inputs, with other texts for some files. */
export interface Variant {
  readonly inputs: LoadInputs;
  readonly texts?: ReadonlyMap<string, ByteString>;
  /** Those of another load, which these texts may include. */
  readonly formerFiles?: LoadInputs["files"];
}

/** All that a load read, as plain data. */
export interface LoadInputs {
  readonly files: readonly Pick<SourceFile, "path" | "text" | "base" | "includedAt">[];
  readonly defines: readonly string[];
  readonly llvmVersion: number;
}
