import type { LimitName } from "./limits.ts";
import type { Position } from "./sources.ts";

export type Severity = "error" | "warning" | "note";

/** What a catalogue function returns: the words of a diagnostic, without a place. Text is decoded, for display. */
export interface Message {
  readonly code: string;
  readonly text: string;
  /** Which one was passed, when the code is `limit`. */
  readonly limit?: LimitName;
  readonly undefinedName?: UndefinedName;
  readonly misspelling?: Misspelling;
  /** The name that it is about, if one change to that name's definition can give this error in many places. */
  readonly subject?: string;
}

/** The name that an error found no definition of. A `variable` may be a def too. */
export interface UndefinedName {
  readonly kind: "class" | "multiclass" | "variable" | "def";
  readonly name: string;
}

/** An unknown name, and the known ones that may be meant, nearest first. */
export interface Misspelling {
  readonly written: string;
  readonly near: readonly string[];
}

/** A file that the load did not read, and that defines an undefined name. */
export interface DefiningHeader {
  /** What to write in an `include` to get it. */
  readonly include: string;
  readonly path: string;
  readonly line: number;
}

export interface Note {
  readonly text: string;
  /** `NO_POSITION` for advice that belongs to no line. */
  readonly position: Position;
}

export interface Diagnostic extends Message {
  readonly severity: Severity;
  /** `NO_POSITION` only when the root file itself cannot be read. */
  readonly position: Position;
  readonly notes: readonly Note[];
  readonly definedIn?: readonly DefiningHeader[];
}

/** Unwinds a statement or a whole load after an error. The error is already in `Diagnostics.all`. */
export class LoadStopped extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    // One error can skip thousands of statements, and taking the stack would be a good part of that.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(diagnostic.text);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

export class Diagnostics {
  readonly all: Diagnostic[] = [];
  errorCount = 0;

  get lastError(): Diagnostic | undefined {
    return this.all.findLast(({ severity }) => severity === "error");
  }

  report(severity: Severity, message: Message, position: Position, notes: readonly Note[] = []): Diagnostic {
    const diagnostic = { ...message, severity, position, notes };
    this.all.push(diagnostic);
    if (severity === "error") this.errorCount++;
    return diagnostic;
  }

  addNote(diagnostic: Diagnostic, note: Note): void {
    Object.assign(diagnostic, { notes: [...diagnostic.notes, note] });
  }

  /** Reports an error and stops. */
  stop(message: Message, position: Position, notes: readonly Note[] = []): never {
    throw new LoadStopped(this.report("error", message, position, notes));
  }
}
