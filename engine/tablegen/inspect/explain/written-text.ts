import { toDisplay, type ByteString } from "../../../context/bytes.ts";
import type { Sources, Span } from "../../../context/sources.ts";
import { Scanner } from "../../syntax/scanner.ts";
import { Token } from "../../syntax/tokens.ts";
import { locate, type SourceLocation } from "../../../inspect/location.ts";
import { shortened } from "../../../inspect/text.ts";

/** Whole tokens of source text on one line, with one space for each run of blanks and comments. */
export function oneLine(text: ByteString): ByteString {
  const scanner = new Scanner(text);
  let line = "";
  for (let end = 0, token = scanner.next(); ; token = scanner.next()) {
    if (token === Token.Comment) continue;
    if (scanner.start > end) line += " ";
    if (token === Token.End) return line;
    line += text.slice(scanner.start, (end = scanner.end));
  }
}

export function writtenText(sources: Sources, span: Span, limit = Infinity): string {
  return shortened(toDisplay(oneLine(sources.textOf(span))), limit);
}

const OPENERS: readonly Token[] = [Token.LeftParen, Token.LeftBracket, Token.LeftBrace, Token.Less];
const CLOSERS: readonly Token[] = [Token.RightParen, Token.RightBracket, Token.RightBrace, Token.Greater];

/** The operands in the text of `!operator(a, b : c)`. */
export function writtenOperands(sources: Sources, call: Span): Span[] {
  const scanner = new Scanner(sources.textOf(call));
  const operands: Span[] = [];
  let operand: Span | undefined;
  for (let depth = 0, token = scanner.next(); token !== Token.End; token = scanner.next()) {
    if (token === Token.Comment) continue;
    if (depth === 1 && (token === Token.Comma || token === Token.Colon || token === Token.RightParen)) {
      if (operand) operands.push(operand);
      if (token === Token.RightParen) break;
      operand = undefined;
      continue;
    }
    if (depth > 0) operand = { start: operand?.start ?? call.start + scanner.start, end: call.start + scanner.end };
    depth += Number(OPENERS.includes(token)) - Number(CLOSERS.includes(token));
  }
  return operands;
}

export function locationOf(sources: Sources, { start, end }: Span): SourceLocation {
  return locate(sources, start, end) as SourceLocation;
}

export function spanAt(start: number, length = 0): Span {
  return { start, end: start + length };
}
