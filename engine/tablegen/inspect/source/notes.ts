import type { Severity } from "../../../context/diagnostics.ts";
import { NO_POSITION, type Position, type Span } from "../../../context/sources.ts";
import { Token } from "../../syntax/tokens.ts";
import { recordRef, type RecordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import { letSummaries } from "../explain/lets.ts";
import type { SourceLocation } from "../../../inspect/location.ts";
import { append } from "../../../inspect/query/caches.ts";
import { stage } from "../../../inspect/query/steps.ts";
import { tableGenOf } from "../open.ts";
import { readingsOf } from "../../../inspect/source/files.ts";
import { madeBy, madeIndex } from "./made.ts";
import { scannedFile, SWITCHED_OFF } from "./scanned-file.ts";
import { locateSpan } from "./symbols.ts";

const MAX_PROBLEMS = 1_000;
/** A generated file may be one line, whose end has no room for a note on each statement. */
const MAX_COLUMN = 1_000;

/** Something to say beside a line. */
export type SourceNote = { readonly location: SourceLocation } & (
  | { readonly kind: "made"; readonly keyword: string; readonly count: number; readonly only?: RecordRef }
  | { readonly kind: "let"; readonly target: string; readonly wins: number; readonly loses: number }
  | { readonly kind: "off" }
  | { readonly kind: "problem"; readonly severity: Severity; readonly text: string }
);

/** Builds what the notes of any file need, which takes about a second on a large target. */
export function* prepareNotes(database: Database): Work<void> {
  if (database.language !== "tablegen") return;
  yield* stage(0, 0.2, database.slowIndex(madeIndex));
  yield* stage(0.2, 1, database.slowIndex(letsByFile));
}

/** The notes of `count` lines from `firstLine` on. */
export function* sourceNotes(database: Database, path: string, firstLine: number, count: number): Work<SourceNote[]> {
  const [file] = readingsOf(database, path);
  const isWanted = ({ location: { line } }: SourceNote): boolean => line >= firstLine && line < firstLine + count;
  const problems = problemNotes(database, path).filter(isWanted);
  if (database.language !== "tablegen") return problems;
  const startOf = (line: number): Position => (line > file.lineCount ? Infinity : file.lineStart(line));
  const statements = yield* statementNotes(database, path, {
    start: startOf(firstLine),
    end: startOf(firstLine + count),
  });
  const lets = (yield* database.slowIndex(letsByFile)).get(path) ?? [];
  return [...statements.filter(isWanted), ...lets.filter(isWanted), ...problems];
}

function* letsByFile(database: Database): Work<Map<string, SourceNote[]>> {
  const notes = new Map<string, SourceNote[]>();
  for (const { location, target, wins, loses } of yield* letSummaries(database))
    append(notes, location.file, { kind: "let", location, target, wins, loses });
  return notes;
}

/** Of the tokens in a span, and perhaps of one on each side. */
function* statementNotes(database: Database, path: string, { start, end }: Span): Work<SourceNote[]> {
  const { model, context } = tableGenOf(database);
  const scanned = scannedFile(database, path);
  const index = yield* database.slowIndex(madeIndex);
  const first = Math.max(scanned.indexAt(start), 0);
  return scanned.tokens.slice(first, scanned.indexAt(end) + 1).flatMap((token, offset): SourceNote[] => {
    const at = first + offset;
    if (token.kind === SWITCHED_OFF) return [{ kind: "off", location: locateSpan(database, token) }];
    const defs = madeBy(index, scanned, at);
    // After an error, a statement may have made nothing only because the load never came to it or to its user.
    if (!defs || (defs.length === 0 && context.diagnostics.errorCount > 0)) return [];
    if (scanned.file.columnAt(token.start) > MAX_COLUMN) return [];
    const only = defs.length === 1 ? recordRef(model, defs[0]) : undefined;
    const next = scanned.beside(at, 1);
    if (token.kind === Token.Def && next && only?.name === scanned.textOf(next)) return [];
    const keyword = scanned.textOf(token);
    return [{ kind: "made", location: locateSpan(database, token), keyword, count: defs.length, only }];
  });
}

function problemNotes(database: Database, path: string): SourceNote[] {
  const { sources, diagnostics } = database.context;
  const readings = readingsOf(database, path);
  return diagnostics.all
    .filter(({ position }) => position !== NO_POSITION && readings.includes(sources.fileAt(position)))
    .slice(0, MAX_PROBLEMS)
    .map(({ severity, text, position }) => ({
      kind: "problem",
      location: locateSpan(database, { start: position, end: position }),
      severity,
      text,
    }));
}
