import { NO_POSITION, type Position } from "../context/sources.ts";
import { describeStatement } from "../inspect/browse/not-made.ts";
import type { Database } from "../inspect/database.ts";

/** Every diagnostic, and the statements that errors kept from being made. */
export function problemsJson({ context: { sources, diagnostics }, model }: Database): object {
  const placeOf = (position: Position): object => {
    if (position === NO_POSITION) return { file: null, line: null, column: null };
    const file = sources.fileAt(position);
    return { file: file.path, line: file.lineAt(position), column: file.columnAt(position) };
  };
  return {
    diagnostics: diagnostics.all.map(({ severity, code, text, position, notes }) => ({
      severity,
      code,
      message: text,
      ...placeOf(position),
      notes: notes.map((note) => ({ message: note.text, ...placeOf(note.position) })),
    })),
    notMade: (model.failures?.statements ?? []).map((statement) => ({
      statement: describeStatement(sources, statement).title,
      ...placeOf(statement.start),
      cause: diagnostics.all.indexOf(statement.cause),
    })),
  };
}
