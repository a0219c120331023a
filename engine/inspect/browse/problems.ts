import { toDisplay, type ByteString } from "../../context/bytes.ts";
import type { Diagnostic, Severity } from "../../context/diagnostics.ts";
import { NO_POSITION, type Position, type Sources } from "../../context/sources.ts";
import type { Database } from "../database.ts";
import { locate, type SourceLocation } from "../location.ts";
import type { RecordModel } from "../model.ts";
import { shortened } from "../text.ts";
import { describeStatement, notMadeByCause, type StatementNotMade } from "./not-made.ts";
import { recordRef, type RecordRef } from "./record-ref.ts";
import type { ValueText } from "./value-text.ts";

const SEVERITIES: readonly Severity[] = ["error", "warning", "note"];
const BEFORE = 40;
const AFTER = 120;
const MAX_TEXT = 20_000;
const NOT_MADE_AT_FIRST = 5;
/** Bytes of a line on each side of the fault, enough for any text of the lengths above. */
const NEARBY = 1_000;

export interface Problem {
  readonly severity: Severity;
  readonly code: string;
  readonly text: ValueText;
  readonly location: SourceLocation | undefined;
  /** The source line: what comes before the fault, the word at it, and the rest. */
  readonly excerpt: readonly [string, string, string] | undefined;
  /** Among them, the chain of instantiations. */
  readonly notes: readonly { readonly text: ValueText; readonly location: SourceLocation | undefined }[];
  /** The includes that lead to the file, innermost first. */
  readonly includedFrom: readonly SourceLocation[];
  /** The def or class that it cut short, which can be explained up to the failing step. */
  readonly record: RecordRef | undefined;
  /** How many statements it kept from being made, and the first few of them. */
  readonly notMade: { readonly total: number; readonly first: readonly StatementNotMade[] };
}

export interface Problems {
  readonly total: number;
  readonly rows: readonly Problem[];
  /** How many statements all the errors together kept from being made. */
  readonly notMade: number;
}

/** Errors, then warnings, then what `dump` printed; each in the order of the load. */
export function problems(database: Database, start: number, end: number): Problems {
  const sorted = database.index(sortedDiagnostics);
  const rows = sorted.slice(start, end).map((diagnostic) => describeProblem(database, diagnostic));
  return { total: sorted.length, rows, notMade: database.model.failures?.statements.length ?? 0 };
}

export function describeProblem(database: Database, diagnostic: Diagnostic): Problem {
  const { context, model } = database;
  const { sources } = context;
  const { severity, code, text, position, notes } = diagnostic;
  const record = database.index(recordsByCause).get(diagnostic);
  return {
    severity,
    code,
    text: linked(model, text),
    location: locate(sources, position),
    excerpt: position === NO_POSITION ? undefined : excerpt(sources, position),
    notes: notes.map((note) => ({ text: linked(model, note.text), location: locate(sources, note.position) })),
    includedFrom: includeChain(sources, position),
    record: record && recordRef(model, record),
    notMade: {
      total: database.index(notMadeByCause).get(diagnostic)?.length ?? 0,
      first: notMadeBy(database, diagnostic, NOT_MADE_AT_FIRST),
    },
  };
}

/** The first statements that the problem of this row kept from being made. */
export function notMadeByProblem(database: Database, row: number, count: number): StatementNotMade[] {
  return notMadeBy(database, database.index(sortedDiagnostics)[row], count);
}

function notMadeBy(database: Database, cause: Diagnostic, count: number): StatementNotMade[] {
  const statements = database.index(notMadeByCause).get(cause) ?? [];
  return statements.slice(0, count).map((statement) => describeStatement(database.context.sources, statement));
}

function sortedDiagnostics({ context }: Database): Diagnostic[] {
  return SEVERITIES.flatMap((severity) => context.diagnostics.all.filter((found) => found.severity === severity));
}

/** For each error the first record, which is the one that it was met in. */
function recordsByCause({ model }: Database): Map<Diagnostic | undefined, object> {
  const isListed = (record: object): boolean =>
    record === (model.isClass(record) ? model.findClass(model.nameOf(record)) : model.findDef(model.nameOf(record)));
  const records = model.failures?.records.filter(isListed).reverse() ?? [];
  return new Map(records.map((record) => [model.failures?.causeIn(record), record]));
}

/** A message puts names between single quotes. Those that are records become links. */
function linked(model: RecordModel, message: string): ValueText {
  const text = shortened(message, MAX_TEXT);
  return text.split(/(?<=')([\w!]+)(?=')/).map((piece, index) => {
    const record = index % 2 === 1 ? (model.findDef(piece) ?? model.findClass(piece)) : undefined;
    return record ? { kind: recordRef(model, record).kind, name: piece } : piece;
  });
}

function excerpt(sources: Sources, position: Position): [string, string, string] {
  const file = sources.fileAt(position);
  const line = file.lineText(file.lineAt(position));
  const column = file.columnAt(position) - 1;
  const before = inert(line.slice(Math.max(0, column - NEARBY), column)).trimStart();
  const rest = inert(line.slice(column, column + NEARBY));
  const word = /^(!?\w{1,80}|"[^"]{0,80}"|.)/u.exec(rest)?.[0] ?? " ";
  const after = rest.slice(word.length);
  return [before.length > BEFORE ? `…${before.slice(-BEFORE)}` : before, word, shortened(after, AFTER)];
}

/** Decodes, and marks the characters that would reorder the line on screen. */
function inert(bytes: ByteString): string {
  return toDisplay(bytes).replace(/\p{Bidi_Control}/gu, "\ufffd");
}

function includeChain(sources: Sources, position: Position): SourceLocation[] {
  if (position === NO_POSITION) return [];
  const { includedAt } = sources.fileAt(position);
  const location = locate(sources, includedAt);
  return location ? [location, ...includeChain(sources, includedAt)] : [];
}
