import { toDisplay, type ByteString } from "../../../context/bytes.ts";
import type { Sources, Span } from "../../../context/sources.ts";
import { Scanner } from "../../syntax/scanner.ts";
import { Token } from "../../syntax/tokens.ts";
import { locate, type SourceLocation } from "../../../inspect/location.ts";
import { shortened } from "../../../inspect/text.ts";
import { extentOf, splitAt, unitsOf } from "./units.ts";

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

/** The operands in the text of `!operator(a, b : c)`. */
export function writtenOperands(sources: Sources, call: Span): Span[] {
  const inner = unitsOf(sources, call, []).find(({ token }) => token === Token.LeftParen)?.inner ?? [];
  return splitAt(inner, Token.Comma, Token.Colon).map(extentOf);
}

export function locationOf(sources: Sources, { start, end }: Span): SourceLocation {
  return locate(sources, start, end) as SourceLocation;
}

export function spanAt(start: number, length = 0): Span {
  return { start, end: start + length };
}
