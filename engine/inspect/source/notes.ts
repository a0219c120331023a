import type { Severity } from "../../context/diagnostics.ts";
import { NO_POSITION } from "../../context/sources.ts";
import { Token } from "../../tablegen/syntax/tokens.ts";
import { recordRef, type RecordRef } from "../browse/record-ref.ts";
import type { Database, Work } from "../database.ts";
import type { SourceLocation } from "../location.ts";
import { tableGenOf } from "../tablegen/open.ts";
import { readingsOf } from "./files.ts";
import { madeBy, madeIndex } from "./made.ts";
import { scannedFile, SWITCHED_OFF } from "./scanned-file.ts";
import { locateSpan } from "./symbols.ts";

const MAX_PROBLEMS = 1_000;
/** A generated file may be one line, whose end has no room for a note on each statement. */
const MAX_COLUMN = 1_000;

/** Something to say beside a line. */
export type SourceNote = { readonly location: SourceLocation } & (
  | { readonly kind: "made"; readonly keyword: string; readonly count: number; readonly only?: RecordRef }
  | { readonly kind: "off" }
  | { readonly kind: "problem"; readonly severity: Severity; readonly text: string }
);

export function* sourceNotes(database: Database, path: string): Work<SourceNote[]> {
  const problems = problemNotes(database, path);
  return database.language === "tablegen" ? [...(yield* statementNotes(database, path)), ...problems] : problems;
}

function* statementNotes(database: Database, path: string): Work<SourceNote[]> {
  const { model, context } = tableGenOf(database);
  const scanned = scannedFile(database, path);
  const index = yield* database.slowIndex(madeIndex);
  return scanned.tokens.flatMap((token, at): SourceNote[] => {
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
