import type { Span } from "../../../context/sources.ts";
import { Token } from "../../syntax/tokens.ts";
import type { ScannedToken } from "./scanned-file.ts";

export const OPENING: readonly number[] = [Token.LeftBrace, Token.LeftBracket, Token.LeftParen, Token.Less];
export const CLOSING: readonly number[] = [Token.RightBrace, Token.RightBracket, Token.RightParen, Token.Greater];
export const RECORDS: readonly number[] = [Token.Def, Token.Defm, Token.Class];
const SIMPLE: readonly number[] = [Token.Defvar, Token.Deftype];
const LEADING_TO_OTHERS: readonly number[] = [Token.Let, Token.Foreach, Token.If];
const LISTED: readonly number[] = [...RECORDS, ...SIMPLE, ...LEADING_TO_OTHERS, Token.Multiclass, Token.Defset];
/** These begin a statement wherever they stand, and so end one whose brackets do not pair up. */
const NEVER_INSIDE: readonly number[] = [...RECORDS, Token.Multiclass, Token.Defset, Token.Foreach];
const DEEPEST = 200;

/** Indexes are those of tokens. Past the last token, they mean that the text ends first. */
export interface Statement extends Span {
  readonly kind: number;
  /** Of its keyword. */
  readonly at: number;
  /** Of the `{`, `;`, `in` or `then` after its head. */
  readonly headEnd: number;
  /** After its last token. */
  readonly next: number;
  readonly outer: Statement | undefined;
}

interface Tokens {
  readonly tokens: readonly ScannedToken[];
}

/** The statements that define something or hold others, in the order of their starts. The text need not parse. */
export function statementsOf({ tokens }: Tokens): Statement[] {
  const statements: Statement[] = [];
  const pastRemarks = (from: number): number => {
    let at = from;
    while (tokens[at]?.kind === Token.Comment || tokens[at]?.kind === Token.Directive) at++;
    return at;
  };
  /** Gives the index after the first of these, or that of the statement which comes before any. */
  const past = (at: number): number => (NEVER_INSIDE.includes(tokens[at]?.kind) ? at : at + 1);
  const find = (from: number, ...kinds: number[]): number => findOutsideBrackets(tokens, from, kinds, NEVER_INSIDE);
  /** These two give the index after what they read. */
  const body = (from: number, outer: Statement, depth: number): number => {
    let at = pastRemarks(from);
    if (tokens[at]?.kind !== Token.LeftBrace) return statement(at, outer, depth + 1);
    for (at++; at < tokens.length && tokens[at].kind !== Token.RightBrace;) at = statement(at, outer, depth + 1);
    return at + 1;
  };
  const statement = (at: number, outer: Statement | undefined, depth: number): number => {
    const kind = tokens[at]?.kind;
    if (kind === Token.Assert || kind === Token.Dump) return past(find(at + 1, Token.Semicolon));
    if (!LISTED.includes(kind) || depth > DEEPEST) return at + 1;
    const leadsToOthers = LEADING_TO_OTHERS.includes(kind);
    const headEnd = leadsToOthers
      ? find(at + 1, Token.In, Token.Then)
      : find(at + 1, Token.Semicolon, SIMPLE.includes(kind) ? Token.Semicolon : Token.LeftBrace);
    const found = { kind, at, headEnd, next: past(headEnd), outer, start: tokens[at].start, end: 0 };
    statements.push(found);
    if (leadsToOthers) found.next = body(found.next, found, depth);
    else if (tokens[headEnd]?.kind === Token.LeftBrace)
      found.next = RECORDS.includes(kind) ? past(find(headEnd + 1, Token.RightBrace)) : body(headEnd, found, depth);
    const after = pastRemarks(found.next);
    if (kind === Token.If && tokens[after]?.kind === Token.Else) found.next = body(after + 1, found, depth);
    found.end = tokens[Math.min(found.next, tokens.length) - 1].end;
    return found.next;
  };
  for (let at = 0; at < tokens.length;) at = statement(at, undefined, 0);
  return statements;
}

/** The index of the first token of these kinds outside any brackets, or of one of `stops` inside them too. */
export function findOutsideBrackets(
  tokens: readonly ScannedToken[],
  from: number,
  kinds: readonly number[],
  stops: readonly number[] = [],
): number {
  let depth = 0;
  for (let at = from; at < tokens.length; at++) {
    const { kind } = tokens[at];
    if ((depth <= 0 && kinds.includes(kind)) || stops.includes(kind)) return at;
    // No bracket that a statement's part opens outlasts its semicolon.
    if (kind === Token.Semicolon) depth = 0;
    else depth += Number(OPENING.includes(kind)) - Number(CLOSING.includes(kind));
  }
  return tokens.length;
}

/** The innermost statement that holds the token with this index. */
export function statementAround(statements: readonly Statement[], index: number): Statement | undefined {
  return statements.findLast(({ at, next }) => at <= index && index < next);
}
