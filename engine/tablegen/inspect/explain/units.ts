import type { Sources, Span } from "../../../context/sources.ts";
import { Scanner } from "../../syntax/scanner.ts";
import { Token } from "../../syntax/tokens.ts";

/** A token, a pair of brackets with what is between them, or a stretch that is known to be one value. */
export interface Unit extends Span {
  /** For brackets, the opening one. None for a known stretch. */
  readonly token: Token | undefined;
  readonly inner: Unit[];
  end: number;
}

const OPENERS: readonly Token[] = [Token.LeftParen, Token.LeftBracket, Token.LeftBrace, Token.Less];
const CLOSERS: readonly Token[] = [Token.RightParen, Token.RightBracket, Token.RightBrace, Token.Greater];

/** @param known In order. Their text is not scanned, so a whole tree of expressions is scanned once. */
export function unitsOf(sources: Sources, span: Span, known: readonly Span[]): Unit[] {
  const open: Unit[] = [{ start: span.start, end: span.end, token: undefined, inner: [] }];
  const add = (start: number, end: number, token?: Token): void => {
    const unit = { start, end, token, inner: [] };
    open[open.length - 1].inner.push(unit);
    if (token !== undefined && OPENERS.includes(token)) open.push(unit);
  };
  const scan = (start: number, end: number): void => {
    if (start >= end) return;
    const scanner = new Scanner(sources.textOf({ start, end }));
    scanner.atLineStart = false;
    for (let token = scanner.next(); token !== Token.End; token = scanner.next()) {
      if (CLOSERS.includes(token) && open.length > 1) (open.pop() as Unit).end = start + scanner.end;
      else if (token !== Token.Comment) add(start + scanner.start, start + scanner.end, token);
    }
  };
  let at = span.start;
  for (const { start, end } of known) {
    if (start < at || end > span.end) continue;
    scan(at, start);
    add(start, (at = end));
  }
  scan(at, span.end);
  return open[0].inner;
}

/** The runs of units between separators. */
export function splitAt(units: readonly Unit[], ...separators: Token[]): Unit[][] {
  const runs: Unit[][] = [[]];
  for (const unit of units) {
    if (unit.token !== undefined && separators.includes(unit.token)) runs.push([]);
    else runs[runs.length - 1].push(unit);
  }
  return runs.filter((run) => run.length > 0);
}

export function extentOf(units: readonly Unit[]): Span {
  return { start: units[0].start, end: units[units.length - 1].end };
}
