import type { Database, Work } from "../../../inspect/database.ts";
import type { SourceLocation } from "../../../inspect/location.ts";
import { inFirstReading, locateSpan, readingsOf } from "../../../inspect/source/files.ts";
import type { SourceNote } from "../../../inspect/source/model.ts";
import { Token } from "../../syntax/tokens.ts";
import { describeLet, tallyLets } from "../explain/lets.ts";
import { tableGenOf } from "../open.ts";
import { statementNotes } from "../source/notes.ts";
import { scannedFile } from "../source/scanned-file.ts";
import { statementAround, statementsOf } from "../source/statements.ts";

export interface LetFate {
  readonly target: string;
  /** From the field's name to the end of the value. */
  readonly location: SourceLocation;
  readonly wins: number;
  readonly loses: number;
  /** It stands in the body of a def, and wins there and nowhere else. */
  readonly isObvious: boolean;
}

/** What the statements of a file made. */
export function* madeInFile(database: Database, path: string): Work<Extract<SourceNote, { kind: "made" }>[]> {
  const [{ base, text }] = readingsOf(database, path);
  const notes = yield* statementNotes(database, path, { start: base, end: base + text.length });
  return notes.filter((note) => note.kind === "made");
}

/** A file that is included twice has each let once, with the defs of both readings. */
export function* letsInFile(database: Database, path: string): Work<LetFate[]> {
  const { sources, lets } = tableGenOf(database).context;
  const tallies = yield* database.slowIndex(tallyLets);
  const scanned = scannedFile(database, path);
  const statements = statementsOf(scanned);
  const fates = new Map<number, LetFate>();
  lets.forEach((write, id) => {
    if (sources.fileAt(write.position).path !== path) return;
    const start = inFirstReading(database, write.position);
    const [wins, loses] = (["wins", "loses"] as const).map(
      (outcome) => (tallies.get(write)?.[outcome] ?? 0) + (fates.get(start)?.[outcome] ?? 0),
    );
    const isObvious =
      wins === 1 && loses === 0 && statementAround(statements, scanned.indexAt(start))?.kind === Token.Def;
    const location = locateSpan(database, { start: write.position, end: write.expression.end });
    fates.set(start, { target: describeLet(database, id).target, location, wins, loses, isObvious });
  });
  return [...fates.values()];
}
