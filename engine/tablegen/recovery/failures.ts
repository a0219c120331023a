import type { ByteString } from "../../context/bytes.ts";
import { LoadStopped, type Diagnostic, type Message, type Note } from "../../context/diagnostics.ts";
import type { Position, SourceFile, Span } from "../../context/sources.ts";
import type { TableRecord } from "../records/record.ts";

/** A statement that did not run to its end. */
export interface FailedStatement extends Span {
  /** Its own error, or the one that kept something that it needs from being made. */
  readonly cause: Diagnostic;
}

/** A name that a failed statement would have defined. */
export interface LostName {
  /** Its text, or if that is computed, the pieces that it would have held, in order. */
  readonly pieces: readonly ByteString[];
  readonly isExact: boolean;
  readonly kind: "def" | "anonymous def" | "class" | "other";
}

const ANY_ANONYMOUS_NAME = "anonymous_0";

/** What a load could not make, and why. It tells an error of its own from one that only follows from another. */
export class Failures {
  readonly statements: FailedStatement[] = [];
  /** Those that were cut short, classes and multiclasses too. */
  readonly records = new Map<TableRecord, Diagnostic>();
  /** Defs that were made, but with a field that could not be resolved. */
  readonly unresolved = new Map<TableRecord, Diagnostic>();
  /** The files in which braces no longer pair up as they were meant to. */
  readonly damagedFiles = new Set<SourceFile>();
  /** The error that kept text from being read at all, such as a missing include. Any name may have been in there. */
  lostText: Diagnostic | undefined = undefined;
  /** The same, when the lexer has met it looking ahead. It is nothing to the statement before. */
  lostAhead: Diagnostic | undefined = undefined;
  /** Something that the statement under way has looked for in vain is owed to this, so an error there would be too. */
  suspect: Diagnostic | undefined = undefined;
  private readonly exactNames = new Map<ByteString, Diagnostic>();
  private readonly patterns = new Map<string, { readonly pieces: readonly ByteString[]; readonly cause: Diagnostic }>();
  private readonly defNames: { readonly name: LostName; readonly cause: Diagnostic }[] = [];
  private readonly byFault = new Map<string, Diagnostic>();

  beginStatement(): void {
    this.suspect = undefined;
    this.lostText ??= this.lostAhead;
  }

  lose(name: LostName, cause: Diagnostic): void {
    const { pieces, isExact, kind } = name;
    if (kind === "def" || kind === "anonymous def") this.defNames.push({ name, cause });
    if (isExact && !this.exactNames.has(pieces[0])) this.exactNames.set(pieces[0], cause);
    if (!isExact && !this.patterns.has(pieces.join("\n"))) this.patterns.set(pieces.join("\n"), { pieces, cause });
  }

  /** For a class, multiclass or type that does not exist. */
  causeOfMissingTemplate(name: ByteString): Diagnostic | undefined {
    return this.exactNames.get(name) ?? this.lostText;
  }

  /** For a def or a variable that does not exist. */
  causeOfMissing(name: ByteString): Diagnostic | undefined {
    if (this.statements.length === 0) return this.lostText;
    let cause = this.exactNames.get(name);
    if (cause) return cause;
    for (const pattern of this.patterns.values()) if (holdsInOrder(name, pattern.pieces)) cause = pattern.cause;
    if (cause) this.exactNames.set(name, cause);
    return cause ?? this.lostText;
  }

  /** Why a list of the defs with such names may lack some. */
  causeOfGapAmong(isWanted: (name: ByteString) => boolean): Diagnostic | undefined {
    const mayBeWanted = ({ pieces, isExact, kind }: LostName): boolean =>
      kind === "anonymous def" ? isWanted(ANY_ANONYMOUS_NAME) : !isExact || isWanted(pieces[0]);
    return this.defNames.find(({ name }) => mayBeWanted(name))?.cause ?? this.lostText;
  }

  suspectMissing(name: ByteString): void {
    this.suspect ??= this.causeOfMissing(name);
  }

  /** For a record that lacks what was wanted of it. */
  suspectRecord(record: TableRecord): void {
    if (this.records.size + this.unresolved.size > 0)
      this.suspect ??= this.records.get(record) ?? this.unresolved.get(record);
  }

  /** Ends the statement under way without a word, if there is a cause. */
  skipFor(cause: Diagnostic | undefined): void {
    if (cause) throw new LoadStopped(cause);
  }

  skipIfCutShort(record: TableRecord): void {
    if (this.records.size > 0) this.skipFor(this.records.get(record));
  }

  /** Many statements can run into one fault. Only the first of them calls `report`. */
  once(fault: string, report: () => Diagnostic): Diagnostic {
    const diagnostic = this.byFault.get(fault) ?? report();
    this.byFault.set(fault, diagnostic);
    return diagnostic;
  }
}

function holdsInOrder(name: ByteString, pieces: readonly ByteString[]): boolean {
  let from = 0;
  for (const piece of pieces) {
    const at = name.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return true;
}

/** The same for errors that one correction would mend. */
export function faultOf({ code, text }: Message, position: Position, notes: readonly Note[]): string {
  if (code === "included-twice") return `${code} ${notes.at(-1)?.position}`;
  // These name the record, but are about the `let` that they point at.
  return code === "unknown-field" || code === "field-mismatch" ? `${code} ${position}` : `${position} ${text}`;
}

const ENDS_THE_LOAD = ["limit", "runaway-recursion", "include-cycle"];

/** Going on from these would take as long again, for each statement that follows. */
export function endsTheLoad({ code }: Message): boolean {
  return ENDS_THE_LOAD.includes(code);
}
