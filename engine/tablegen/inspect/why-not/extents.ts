// Where statements end, from the tokens of a file. The parser keeps no tree that could say.
import type { Position } from "../../../context/sources.ts";
import type { Database } from "../../../inspect/database.ts";
import { Token } from "../../syntax/tokens.ts";
import { SWITCHED_OFF, tokenAt, type ScannedFile } from "../source/scanned-file.ts";

const UNSEEN: readonly number[] = [Token.Comment, Token.Directive, SWITCHED_OFF];
const OPENERS: readonly number[] = [Token.LeftParen, Token.LeftBracket, Token.LeftBrace, Token.Less];
const CLOSERS: readonly number[] = [Token.RightParen, Token.RightBracket, Token.RightBrace, Token.Greater];
const ENDS_IN_A_BRACE: readonly number[] = [Token.LeftBrace, Token.Def, Token.Class, Token.Multiclass, Token.Defset];
const GOES_ON_WITH_A_NAME: readonly number[] = [Token.Colon, Token.Paste];

/** What the `let ... in` with an item at this position covers. */
export function extentOfLet(database: Database, position: Position): { end: Position; hasBraces: boolean } {
  const { scanned, index } = tokenAt(database, position);
  const first = after(scanned, find(scanned, index, Token.In));
  const end = scanned.tokens[lastOf(scanned, first)].end - scanned.tokens[index].start + position;
  return { end, hasBraces: scanned.tokens[first].kind === Token.LeftBrace };
}

/** Where the first branch of the `if` at this position ends, and where the whole of it does. */
export function extentOfIf(database: Database, position: Position): { middle: Position; end: Position } {
  const { scanned, index } = tokenAt(database, position);
  const endOf = (first: number): Position =>
    scanned.tokens[lastOf(scanned, first)].end - scanned.tokens[index].start + position;
  return { middle: endOf(after(scanned, find(scanned, index, Token.Then))), end: endOf(index) };
}

/** The last token of the statement or block that starts at `first`. */
function lastOf(scanned: ScannedFile, first: number): number {
  const { tokens } = scanned;
  const { kind } = tokens[first];
  if (first === tokens.length - 1) return first;
  if (kind === Token.Include) return after(scanned, first);
  if (kind === Token.Let || kind === Token.Foreach)
    return lastOf(scanned, after(scanned, find(scanned, first, Token.In)));
  if (kind === Token.If) {
    const last = lastOf(scanned, after(scanned, find(scanned, first, Token.Then)));
    const next = after(scanned, last);
    return tokens[next].kind === Token.Else ? lastOf(scanned, after(scanned, next)) : last;
  }
  for (let at = first, depth = 0; at < tokens.length; at++) {
    const current = tokens[at].kind;
    depth += Number(OPENERS.includes(current)) - Number(CLOSERS.includes(current));
    if (depth > 0) continue;
    if (current === Token.Semicolon) return at;
    const endsBody = current === Token.RightBrace && ENDS_IN_A_BRACE.includes(kind);
    if (endsBody && !GOES_ON_WITH_A_NAME.includes(tokens[after(scanned, at)].kind)) return at;
  }
  return tokens.length - 1;
}

/** These two stop at the last token of the file. */
function find({ tokens }: ScannedFile, from: number, kind: Token): number {
  let at = from;
  while (at < tokens.length - 1 && tokens[at].kind !== kind) at++;
  return at;
}

function after({ tokens }: ScannedFile, index: number): number {
  let at = index + 1;
  while (at < tokens.length && UNSEEN.includes(tokens[at].kind)) at++;
  return Math.min(at, tokens.length - 1);
}
