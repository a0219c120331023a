import type { ByteString } from "../../context/bytes.ts";
import { Scanner } from "./scanner.ts";
import { KEYWORDS, STATEMENT_KEYWORDS, Token } from "./tokens.ts";

export interface Word {
  readonly token: Token;
  readonly text: ByteString;
  /** In the file's text. */
  readonly end: number;
}

export interface Extent {
  readonly words: readonly Word[];
  /** Whether a brace or a quote is missing in it, so that its end is a guess. */
  readonly isDamaged: boolean;
}

const OPENS_A_STATEMENT = [Token.Let, Token.Foreach, Token.If];
const LEADS_TO_A_STATEMENT = [Token.In, Token.Then, Token.Else];

/** Finds where the statements of a file end without parsing them, which is for those that do not parse. */
export class StatementExtents {
  private readonly scanner: Scanner;
  /** The opening braces that nothing closes, less those whose missing partner has been found. */
  private readonly unclosed: number[] = [];
  private strayCount = 0;

  constructor(private readonly text: ByteString) {
    this.scanner = new Scanner(text);
    for (let token = this.next(); token !== Token.End; token = this.next()) {
      if (token === Token.LeftBrace) this.unclosed.push(this.scanner.start);
      else if (token === Token.RightBrace && this.unclosed.pop() === undefined) this.strayCount++;
    }
  }

  /** Whether the block that opens at `brace` should have ended before the statement at `offset`, if that is here. */
  endsBlockBefore(brace: number, offset: number | undefined): boolean {
    return (offset === undefined || this.indentOf(offset) <= this.indentOf(brace)) && this.takeUnclosed(brace);
  }

  /** Braces decide where the file's pair up. Where they do not, indentation tells which one is missing. */
  at(offset: number): Extent {
    const { scanner, text } = this;
    const surplus = this.unclosed.length - this.strayCount;
    scanner.end = offset;
    scanner.atLineStart = this.columnOf(offset) === this.indentOf(offset);
    const indent = this.indentOf(offset);
    const words: Word[] = [];
    let depth = 0;
    let isDamaged = false;
    for (let token = this.next(); token !== Token.End; token = this.next()) {
      const previous = words.at(-1)?.token;
      if (previous !== undefined) {
        const column = this.columnOf(scanner.start);
        const isFirst = text.lastIndexOf("\n", scanner.start) >= (words.at(-1) as Word).end - 1;
        const isOutdented = isFirst && column <= indent;
        const followsEnd = previous === Token.Semicolon || previous === Token.RightBrace;
        if (token === Token.Include || token === Token.Directive) {
          if (depth === 0 && (followsEnd || !OPENS_A_STATEMENT.includes(words[0].token))) break;
        } else if (token === Token.RightBrace) {
          isDamaged ||= depth === 0 && surplus < 0;
          if (depth === 0 && (surplus >= 0 || (isFirst && column < indent))) break;
          if (depth > 0 && surplus > 0 && isFirst && column < indent) break;
        } else if (STATEMENT_KEYWORDS.includes(token) && !LEADS_TO_A_STATEMENT.includes(previous)) {
          // The head of a `let` that lacks its `in` must take its statement along.
          const mayBegin = followsEnd || (isFirst && !(depth === 0 && OPENS_A_STATEMENT.includes(words[0].token)));
          if (depth > 0 ? surplus > 0 && isOutdented : mayBegin && (surplus >= 0 || isOutdented)) break;
        }
      }
      if (token === Token.LeftBrace) depth++;
      else if (token === Token.RightBrace && depth > 0) depth--;
      else if (token === Token.RightBrace || token === Token.Invalid) isDamaged = true;
      words.push({ token, text: text.slice(scanner.start, scanner.end), end: scanner.end });
    }
    if (depth > 0) this.takeUnclosed(words[words.length - 1].end);
    return { words, isDamaged: isDamaged || depth > 0 };
  }

  /** A brace that is missing inside a block leaves the outermost one unclosed, so any earlier one will do. */
  private takeUnclosed(offset: number): boolean {
    const index = this.unclosed.findLastIndex((each) => each <= offset);
    if (index >= 0) this.unclosed.splice(index, 1);
    return index >= 0;
  }

  private next(): Token {
    const { scanner } = this;
    let token = scanner.next();
    while (token === Token.Comment) token = scanner.next();
    return token === Token.Identifier ? (KEYWORDS.get(this.text.slice(scanner.start, scanner.end)) ?? token) : token;
  }

  private columnOf(offset: number): number {
    return offset - this.text.lastIndexOf("\n", offset - 1) - 1;
  }

  private indentOf(offset: number): number {
    const blanks = /[ \t]*/y;
    blanks.lastIndex = offset - this.columnOf(offset);
    return (blanks.exec(this.text) as RegExpExecArray)[0].length;
  }
}
