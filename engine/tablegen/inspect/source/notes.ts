import type { Span } from "../../../context/sources.ts";
import type { SourceNote } from "../../../inspect/source/model.ts";
import { Token } from "../../syntax/tokens.ts";
import { recordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import { letSummaries } from "../explain/lets.ts";
import { append } from "../../../inspect/query/caches.ts";
import { stage } from "../../../inspect/query/steps.ts";
import { tableGenOf } from "../open.ts";
import { locateSpan } from "../../../inspect/source/files.ts";
import { madeBy, madeIndex } from "./made.ts";
import { scannedFile, SWITCHED_OFF } from "./scanned-file.ts";

/** A generated file may be one line, whose end has no room for a note on each statement. */
const MAX_COLUMN = 1_000;

/** Builds what the notes of any file need, which takes about a second on a large target. */
export function* prepareNotes(database: Database): Work<void> {
  yield* stage(0, 0.2, database.slowIndex(madeIndex));
  yield* stage(0.2, 1, database.slowIndex(letsByFile));
}

export function* notesIn(database: Database, path: string, span: Span): Work<SourceNote[]> {
  const statements = yield* statementNotes(database, path, span);
  return [...statements, ...((yield* database.slowIndex(letsByFile)).get(path) ?? [])];
}

function* letsByFile(database: Database): Work<Map<string, SourceNote[]>> {
  const notes = new Map<string, SourceNote[]>();
  const isIncomplete = Boolean(database.model.failures?.statements.length);
  for (const { location, target, wins, loses } of yield* letSummaries(database)) {
    // It may win in a def that was not made.
    if (wins > 0 || !isIncomplete) append(notes, location.file, { kind: "let", location, target, wins, loses });
  }
  return notes;
}

/** Of the tokens in a span, and perhaps of one on each side. */
export function* statementNotes(database: Database, path: string, { start, end }: Span): Work<SourceNote[]> {
  const { model, context } = tableGenOf(database);
  const scanned = scannedFile(database, path);
  const index = yield* database.slowIndex(madeIndex);
  const first = Math.max(scanned.indexAt(start), 0);
  return scanned.tokens.slice(first, scanned.indexAt(end) + 1).flatMap((token, offset): SourceNote[] => {
    const at = first + offset;
    if (token.kind === SWITCHED_OFF) return [{ kind: "off", location: locateSpan(database, token) }];
    const defs = madeBy(index, scanned, at);
    // After an error, a statement may have made nothing only because it, or its user, failed.
    if (!defs || (defs.length === 0 && context.diagnostics.errorCount > 0)) return [];
    if (scanned.file.columnAt(token.start) > MAX_COLUMN) return [];
    const only = defs.length === 1 ? recordRef(model, defs[0]) : undefined;
    const next = scanned.beside(at, 1);
    if (token.kind === Token.Def && next && only?.name === scanned.textOf(next)) return [];
    const keyword = scanned.textOf(token);
    return [{ kind: "made", location: locateSpan(database, token), keyword, count: defs.length, only }];
  });
}
