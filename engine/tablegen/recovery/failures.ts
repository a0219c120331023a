import type { ByteString } from "../../context/bytes.ts";
import type { Context } from "../../context/context.ts";
import { LoadStopped, type Diagnostic, type Message, type Note } from "../../context/diagnostics.ts";
import { NO_POSITION, type Position, type SourceFile, type Span } from "../../context/sources.ts";
import type { TableRecord } from "../records/record.ts";
import { ANY, NamePatterns } from "./name-patterns.ts";

/** A statement that did not run to its end. */
export interface FailedStatement extends Span {
  /** Its own error, or the one that kept something that it needs from being made. */
  readonly cause: Diagnostic;
  /** Not so for a stray brace, an `assert` and the like. */
  readonly definesNames: boolean;
}

/** A name that a failed statement would have defined. */
export interface LostName {
  /** Its text, with `ANY` for what is computed. */
  readonly pattern: ByteString;
  /** A template is a class, a multiclass or a type. */
  readonly kind: "def" | "anonymous def" | "variable" | "template";
}

const ANY_ANONYMOUS_NAME = "anonymous_0";
/** A class that is renamed may have thousands of users. */
const MOST_ALIKE_ERRORS = 20;
const MORE_ALIKE: Note = { text: "more statements fail in the same way, and are not listed", position: NO_POSITION };

/** What a load could not make, and why. It tells an error of its own from one that only follows from another. */
export class Failures {
  readonly statements: FailedStatement[] = [];
  /** Those that were cut short: the defs that met an error of their own, and all classes and multiclasses. */
  readonly records = new Map<TableRecord, Diagnostic>();
  /** Defs that were made, but with a field that could not be resolved, or without parents that follow a slip. */
  readonly unresolved = new Map<TableRecord, Diagnostic>();
  /** The files in which braces no longer pair up as they were meant to. */
  readonly damagedFiles = new Set<SourceFile>();
  /** The code blocks that seem to lack their end, and the statements that they have taken in. */
  readonly swallowed: { readonly position: Position; readonly text: ByteString }[] = [];
  /** The errors that were put down to a statement before them that is never closed, with the note that says so. */
  readonly openBraces = new Map<Diagnostic, Note>();
  /** The error that kept text from being read at all, such as a missing include. Any name may have been in there. */
  lostText: Diagnostic | undefined = undefined;
  /** The same, when the lexer has met it looking ahead. It is nothing to the statement before. */
  lostAhead: Diagnostic | undefined = undefined;
  /** Something that the statement under way has looked for in vain is owed to this, so an error there would be too. */
  suspect: Diagnostic | undefined = undefined;
  private readonly templates = new NamePatterns<Diagnostic>();
  private readonly values = new NamePatterns<Diagnostic>();
  private readonly defs = new Map<ByteString, { readonly name: LostName; readonly cause: Diagnostic }>();
  private readonly bySubject = new Map<string, Diagnostic[]>();
  private readonly byFault = new Map<string, Diagnostic>();

  beginStatement(): void {
    this.suspect = undefined;
    this.lostText ??= this.lostAhead;
  }

  lose(name: LostName, cause: Diagnostic): void {
    const { pattern, kind } = name;
    (kind === "template" ? this.templates : this.values).add(pattern, cause);
    if (kind.endsWith("def") && !this.defs.has(pattern)) this.defs.set(pattern, { name, cause });
  }

  /** For a class, multiclass or type that does not exist. */
  causeOfMissingTemplate(name: ByteString): Diagnostic | undefined {
    return this.templates.find(name) ?? this.lostText;
  }

  /** For a def or a variable that does not exist. */
  causeOfMissing(name: ByteString): Diagnostic | undefined {
    return this.values.find(name) ?? this.lostText;
  }

  /** Whether a failed statement spells out this name, so that it is no guess. */
  isSurelyLost(name: ByteString, isTemplate: boolean): boolean {
    return (isTemplate ? this.templates : this.values).findExact(name) !== undefined;
  }

  /** Why a list of the defs with such names may lack some. */
  causeOfGapAmong(isWanted: (name: ByteString) => boolean): Diagnostic | undefined {
    for (const [pattern, { name, cause }] of this.defs) {
      if (name.kind === "anonymous def" ? isWanted(ANY_ANONYMOUS_NAME) : pattern.includes(ANY) || isWanted(pattern))
        return cause;
    }
    return this.lostText;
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

  /** Many statements can run into one fault. Only the first calls `report`, and only the first few about one subject. */
  once(message: Message, position: Position, notes: readonly Note[], report: () => Diagnostic): Diagnostic {
    const fault = faultOf(message, position, notes);
    const diagnostic = this.byFault.get(fault) ?? this.unlessRepeated(message, report);
    this.byFault.set(fault, diagnostic);
    return diagnostic;
  }

  /** Every fault is new again. */
  forgetFaults(): void {
    this.byFault.clear();
    this.bySubject.clear();
  }

  /** For a fault that no other statement can have caused. It is reported once, however often its file is read. */
  stopOnText(
    { diagnostics, sources }: Context,
    message: Message,
    position: Position,
    notes: readonly Note[] = [],
  ): never {
    const { path, base } = sources.fileAt(position);
    const fault = `${path} ${position - base} ${message.text}`;
    const diagnostic = this.byFault.get(fault) ?? diagnostics.report("error", message, position, notes);
    this.byFault.set(fault, diagnostic);
    throw new LoadStopped(diagnostic);
  }

  private unlessRepeated({ code, subject, undefinedName }: Message, report: () => Diagnostic): Diagnostic {
    if (subject === undefined) return report();
    const alike = this.bySubject.get(`${code} ${subject}`) ?? [];
    this.bySubject.set(`${code} ${subject}`, alike);
    if (alike.length < MOST_ALIKE_ERRORS) return alike[alike.push(report()) - 1];
    const last = alike[MOST_ALIKE_ERRORS - 1];
    if (last.notes.at(-1) !== MORE_ALIKE) Object.assign(last, { notes: [...last.notes, MORE_ALIKE] });
    // This spares each later use its search for near names.
    if (undefinedName?.kind.endsWith("class")) this.lose({ pattern: undefinedName.name, kind: "template" }, last);
    return last;
  }
}

/** The same for errors that one correction would mend. */
function faultOf({ code, text, subject }: Message, position: Position, notes: readonly Note[]): string {
  if (code === "included-twice") return `${code} ${notes.at(-1)?.position}`;
  if (code === "not-fully-resolved") return `${position} ${subject}`;
  // These name the record, but are about the `let` that they point at.
  return code === "unknown-field" || code === "field-mismatch" ? `${code} ${position}` : `${position} ${text}`;
}

const ENDS_THE_LOAD = ["limit", "runaway-recursion", "include-cycle"];

/** Going on from these would take as long again, for each statement that follows. */
export function endsTheLoad({ code }: Message): boolean {
  return ENDS_THE_LOAD.includes(code);
}
