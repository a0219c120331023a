import type { Span } from "../../../context/sources.ts";
import { recordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import { locateSpan } from "../../../inspect/source/files.ts";
import type { Made } from "../../../inspect/source/model.ts";
import { Token } from "../../syntax/tokens.ts";
import { tableGenOf } from "../open.ts";
import { madeBy, madeIndex } from "./made.ts";
import { scannedFile, type ScannedFile, type ScannedToken } from "./scanned-file.ts";

const OPENING: readonly number[] = [Token.LeftBrace, Token.LeftBracket, Token.LeftParen, Token.Less];
const CLOSING: readonly number[] = [Token.RightBrace, Token.RightBracket, Token.RightParen, Token.Greater];
const RECORDS: readonly number[] = [Token.Def, Token.Defm, Token.Class];

/** From the index of its keyword to the end of its last token. */
interface Statement extends Span {
  readonly at: number;
}

/** What the first statement to start on the line made, or else the innermost one around it. */
export function* madeOnLine(database: Database, path: string, line: Span): Work<Made | undefined> {
  const { model } = tableGenOf(database);
  const scanned = scannedFile(database, path);
  const statements = statementsOf(scanned);
  const touching = statements.filter(({ start, end }) => start <= line.end && end > line.start);
  const statement = touching.find(({ start }) => start >= line.start) ?? touching.at(-1);
  if (!statement) return undefined;
  let { at } = statement;
  // A let around statements makes nothing itself, and stands for the first of them.
  if (scanned.tokens[at].kind === Token.Let) {
    const inner = statements.find(
      ({ start, at }) => start >= line.start && start < statement.end && scanned.tokens[at].kind !== Token.Let,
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

/** The statements that make records or hold others, in the order of their starts. */
function statementsOf({ tokens }: ScannedFile): Statement[] {
  const statements: Statement[] = [];
  /** The index of the first of these outside any brackets. */
  const find = (from: number, ...kinds: number[]): number => {
    let at = from;
    for (let depth = 0; at < tokens.length && (depth > 0 || !kinds.includes(tokens[at].kind)); at++)
      depth += Number(OPENING.includes(tokens[at].kind)) - Number(CLOSING.includes(tokens[at].kind));
    return at;
  };
  const pastRemarks = (from: number): number => {
    let at = from;
    while (tokens[at]?.kind === Token.Comment || tokens[at]?.kind === Token.Directive) at++;
    return at;
  };
  /** These two give the index after what they read. */
  const body = (from: number): number => {
    let at = pastRemarks(from);
    if (tokens[at]?.kind !== Token.LeftBrace) return statement(at);
    for (at++; at < tokens.length && tokens[at].kind !== Token.RightBrace;) at = statement(at);
    return at + 1;
  };
  const statement = (at: number): number => {
    const kind = tokens[at]?.kind;
    if (kind === Token.Defvar || kind === Token.Assert || kind === Token.Dump) return find(at, Token.Semicolon) + 1;
    const holdsOthers = kind === Token.Let || kind === Token.Foreach || kind === Token.If;
    if (!holdsOthers && !RECORDS.includes(kind) && kind !== Token.Multiclass && kind !== Token.Defset) return at + 1;
    const found = { at, start: tokens[at].start, end: 0 };
    statements.push(found);
    let end = holdsOthers ? body(find(at, Token.In, Token.Then) + 1) : find(at, Token.LeftBrace, Token.Semicolon);
    if (kind === Token.If && tokens[pastRemarks(end)]?.kind === Token.Else) end = body(pastRemarks(end) + 1);
    if (!holdsOthers && tokens[end]?.kind !== Token.LeftBrace) end++;
    else if (!holdsOthers) end = RECORDS.includes(kind) ? find(end + 1, Token.RightBrace) + 1 : body(end);
    found.end = tokens[Math.min(end, tokens.length) - 1].end;
    return end;
  };
  for (let at = 0; at < tokens.length;) at = statement(at);
  return statements;
}
