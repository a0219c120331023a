import type { Span } from "../../../context/sources.ts";
import { recordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import { locateSpan } from "../../../inspect/source/files.ts";
import type { Made } from "../../../inspect/source/model.ts";
import { Token } from "../../syntax/tokens.ts";
import { tableGenOf } from "../open.ts";
import { madeBy, madeIndex } from "./made.ts";
import { scannedFile, type ScannedFile, type ScannedToken } from "./scanned-file.ts";
import { RECORDS, statementsOf } from "./statements.ts";

/** What the first statement to start on the line made, or else the innermost one around it. */
export function* madeOnLine(database: Database, path: string, line: Span): Work<Made | undefined> {
  const { model } = tableGenOf(database);
  const scanned = scannedFile(database, path);
  const statements = statementsOf(scanned).filter(({ kind }) => kind !== Token.Defvar && kind !== Token.Deftype);
  const touching = statements.filter(({ start, end }) => start <= line.end && end > line.start);
  const statement = touching.find(({ start }) => start >= line.start) ?? touching.at(-1);
  if (!statement) return undefined;
  let { at } = statement;
  // A let around statements makes nothing itself, and stands for the first of them.
  if (scanned.tokens[at].kind === Token.Let) {
    const inner = statements.find(
      ({ start, kind }) => start >= line.start && start < statement.end && kind !== Token.Let,
    );
    if (!inner) return undefined;
    at = inner.at;
  }
  const keyword = scanned.tokens[at];
  if (keyword.kind === Token.Defset) {
    const name = scanned.tokens.slice(at).find(({ symbol }) => symbol?.kind === "defset");
    return name && { subject: { kind: "defset", name: scanned.textOf(name) } };
  }
  const next = scanned.beside(at, 1);
  const name = next?.kind === Token.Identifier ? scanned.textOf(next) : "";
  const defs = madeBy(yield* database.slowIndex(madeIndex), scanned, at) ?? [];
  const record = keyword.kind === Token.Class ? model.findClass(name) : defs.at(0);
  if (!record) return keyword.kind === Token.Multiclass ? { subject: { kind: "multiclass", name } } : undefined;
  const field = fieldOn(scanned, line);
  return {
    subject: recordRef(model, record),
    field: field !== undefined && model.slotOf(record, field) >= 0 ? field : undefined,
    statement: defs.length > 1 ? locateSpan(database, keyword) : undefined,
  };
}

/** The first field that the line declares or sets. */
function fieldOn(scanned: ScannedFile, line: Span): string | undefined {
  const tokens = scanned.tokens
    .slice(Math.max(0, scanned.indexAt(line.start)), scanned.indexAt(line.end) + 1)
    .filter(({ start, kind }) => start >= line.start && kind !== Token.Comment);
  const isItsOwn = ({ start, symbol }: ScannedToken): boolean =>
    symbol?.kind === "field" && symbol.definition === start;
  if (RECORDS.includes(tokens[0]?.kind)) return undefined;
  const name = tokens[0]?.kind === Token.Let ? tokens[1] : tokens.find(isItsOwn);
  return name && scanned.textOf(name);
}
