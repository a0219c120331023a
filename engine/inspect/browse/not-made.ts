// What errors kept a load from making.
import { toDisplay } from "../../context/bytes.ts";
import type { Diagnostic } from "../../context/diagnostics.ts";
import { NO_POSITION, type Sources, type Span } from "../../context/sources.ts";
import type { Database } from "../database.ts";
import { locate, type SourceLocation } from "../location.ts";
import type { RecordModel } from "../model.ts";
import { baseName, shortened } from "../text.ts";

const HEAD_BYTES = 200;
const TITLE_LENGTH = 60;
/** A keyword with its name or, where there is none, with its first parent. */
const HEAD = /^\w+\s*:\s*\w+|^[^:;<{=\r\n]*/;

/** The error because of which something was not made. */
export interface Cause {
  readonly text: string;
  readonly location: SourceLocation | undefined;
}

export interface StatementNotMade {
  /** Its first words, such as `defm ADD`. */
  readonly title: string;
  readonly location: SourceLocation | undefined;
}

export interface LostStatements {
  readonly first: StatementNotMade;
  readonly cause: Cause;
  readonly count: number;
}

export function describeCause(sources: Sources, { text, position }: Diagnostic): Cause {
  return { text, location: locate(sources, position) };
}

export function describeStatement(sources: Sources, { start, end }: Span): StatementNotMade {
  const text = toDisplay(sources.textOf({ start, end: Math.min(end, start + HEAD_BYTES) }));
  const title = (HEAD.exec(text)?.[0] ?? "").replace(/\s+/g, " ").trim();
  return { title: shortened(title, TITLE_LENGTH), location: locate(sources, start) };
}

/** An index: the statements that each error kept from being made, in order. */
export function notMadeByCause({ model }: Database): ReadonlyMap<Diagnostic, readonly Span[]> {
  const byCause = new Map<Diagnostic, Span[]>();
  for (const statement of model.failures?.statements ?? []) {
    const statements = byCause.get(statement.cause) ?? [];
    statements.push(statement);
    byCause.set(statement.cause, statements);
  }
  return byCause;
}

/** For each file that lost statements to errors in other files: the first of them, its cause, and how many there are. */
export function notMadeInOtherFiles({ context: { sources }, model }: Database): LostStatements[] {
  const byFile = new Map<string, LostStatements>();
  for (const statement of model.failures?.statements ?? []) {
    const { path } = sources.fileAt(statement.start);
    if (path === sources.fileAt(statement.cause.position).path) continue;
    const lost = byFile.get(path) ?? {
      first: describeStatement(sources, statement),
      cause: describeCause(sources, statement.cause),
      count: 0,
    };
    byFile.set(path, { ...lost, count: lost.count + 1 });
  }
  return [...byFile.values()];
}

/** Records that are there only to be explained do not count. */
export function countMade(model: RecordModel, records: readonly object[]): number {
  const { failures } = model;
  return failures ? records.filter((record) => !failures.causeIn(record)).length : records.length;
}

/** As `File.td:12`. */
export function placeOfError(sources: Sources, { position }: Diagnostic): string {
  if (position === NO_POSITION) return "the root file";
  const file = sources.fileAt(position);
  return `${baseName(file.path)}:${file.lineAt(position)}`;
}

/** For a name that no whole record has: a clause that says why, if an error may be to blame. */
export function whyNotMade(model: RecordModel, kind: "def" | "class", name: string): string | undefined {
  const absence = model.failures?.absenceOf(kind, name);
  if (absence === undefined) return undefined;
  const { cause, isCertain, place } = absence;
  return `'${name}' ${isCertain ? "was" : "may be something that was"} not made, because of the error at ${place}: ${cause.text}`;
}
