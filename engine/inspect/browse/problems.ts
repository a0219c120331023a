import { toDisplay, type ByteString } from "../../context/bytes.ts";
import type { Severity } from "../../context/diagnostics.ts";
import { NO_POSITION, type Position, type Sources } from "../../context/sources.ts";
import type { Database } from "../database.ts";
import { locate, type SourceLocation } from "../location.ts";
import type { RecordModel } from "../model.ts";
import { shortened } from "../text.ts";
import { recordRef, type RecordRef } from "./record-ref.ts";
import type { ValueText } from "./value-text.ts";

const SEVERITIES: readonly Severity[] = ["error", "warning", "note"];
const BEFORE = 40;
const AFTER = 120;
const MAX_TEXT = 20_000;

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
}

export interface Problems {
  readonly total: number;
  readonly rows: readonly Problem[];
  /** The record that the load stopped in, which can be explained up to the failing step. */
  readonly stoppedIn: RecordRef | undefined;
}

/** Errors, then warnings, then what `dump` printed; each in the order of the load. */
export function problems({ context, model }: Database, start: number, end: number): Problems {
  const { sources, diagnostics } = context;
  const sorted = SEVERITIES.flatMap((severity) => diagnostics.all.filter((found) => found.severity === severity));
  const rows = sorted.slice(start, end).map(({ severity, code, text, position, notes }) => ({
    severity,
    code,
    text: linked(model, text),
    location: locate(sources, position),
    excerpt: position === NO_POSITION ? undefined : excerpt(sources, position),
    notes: notes.map((note) => ({ text: linked(model, note.text), location: locate(sources, note.position) })),
    includedFrom: includeChain(sources, position),
  }));
  const stoppedIn = model.unfinished?.at(-1);
  return { total: sorted.length, rows, stoppedIn: stoppedIn && recordRef(model, stoppedIn) };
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
  const before = inert(line.slice(0, column)).trimStart();
  const rest = inert(line.slice(column));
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
