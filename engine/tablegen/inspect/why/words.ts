import type { Position, SourceFile, Sources, Span } from "../../../context/sources.ts";
import type { Word } from "../../../inspect/why/model.ts";
import { bytesOf, Scanner } from "../../syntax/scanner.ts";
import { Token } from "../../syntax/tokens.ts";

const OPENERS = "([{<";
const CLOSERS = ")]}>";

export function wordsOf({ text }: SourceFile, unread: readonly Span[]): Word[] {
  const words: Word[] = [];
  const scanner = new Scanner(text);
  const skipped = unread.toReversed();
  for (let token = scanner.next(); token !== Token.End; token = scanner.next()) {
    if (scanner.start >= (skipped.at(-1)?.start ?? Infinity)) {
      scanner.end = (skipped.pop() as Span).end;
      scanner.atLineStart = true;
    } else if (token !== Token.Comment) {
      let offset = scanner.start;
      for (const line of text.slice(offset, scanner.end).split("\n")) {
        words.push({ offset, text: line });
        offset += line.length + 1;
      }
    }
  }
  return words;
}

/** A token, and how many brackets are open around it. A bracket is outside itself. */
interface Nested extends Span {
  readonly text: string;
  readonly depth: number;
}

function* tokensFrom(sources: Sources, position: Position): Generator<Nested> {
  const file = sources.fileAt(position);
  const scanner = new Scanner(file.text, file.derived(bytesOf));
  scanner.end = position - file.base;
  scanner.atLineStart = false;
  for (let token = scanner.next(), depth = 0; token !== Token.End; token = scanner.next()) {
    if (token === Token.Comment) continue;
    const text = file.text.slice(scanner.start, scanner.end);
    if (text.length === 1 && CLOSERS.includes(text)) depth--;
    yield { start: file.base + scanner.start, end: file.base + scanner.end, text, depth };
    if (text.length === 1 && OPENERS.includes(text)) depth++;
  }
}

/** The operands of the operator that is written here, if it is this one. An arm of `!cond` is two. */
export function operandSpans(sources: Sources, position: Position, operator: string): Span[] {
  const spans: Span[] = [];
  let start: Position | undefined;
  for (const token of tokensFrom(sources, position)) {
    if (token.start === position) {
      if (token.text !== operator) break;
    } else if (token.depth === 0 || (token.depth === 1 && (token.text === "," || token.text === ":"))) {
      if (start !== undefined) spans.push({ start, end: token.start });
      if (token.text === ")") break;
      start = token.end;
    }
  }
  return spans;
}

/** From here to the `;` or the `}` that ends the statement. */
export function statementFrom(sources: Sources, start: Position): Span {
  let end = start;
  for (const token of tokensFrom(sources, start)) {
    ({ end } = token);
    if (token.depth <= 0 && (token.text === ";" || token.text === "}")) break;
  }
  return { start, end };
}

/** Where this word is written. */
export function spansOfWord(sources: Sources, { start, end }: Span, word: string): Span[] {
  const spans: Span[] = [];
  for (const token of tokensFrom(sources, start)) {
    if (token.start >= end) break;
    if (token.text === word) spans.push(token);
  }
  return spans;
}

/** For an item of a `let ... in`: its `in`, and its braces or else the start of its one statement. */
export function edgesOfLet(sources: Sources, item: Position): Span[] {
  const edges: Nested[] = [];
  for (const token of tokensFrom(sources, item)) {
    if (token.depth > 0 || (edges.length === 0 && token.text !== "in")) continue;
    edges.push(token);
    if (edges.length === 3 || (edges.length === 2 && token.text !== "{")) break;
  }
  return edges;
}

/** A declaration's type stands before its name. */
export function lineUpTo(sources: Sources, position: Position): Span {
  const file = sources.fileAt(position);
  const start = file.lineStart(file.lineAt(position));
  const earlier = /^.*[;{,]/s.exec(sources.textOf({ start, end: position }))?.[0].length ?? 0;
  return { start: start + earlier, end: position + 1 };
}

export function wordAt(start: Position): Span {
  return { start, end: start + 1 };
}
