import { lastAtOrBefore, type Position, type SourceFile } from "../../context/sources.ts";
import { Scanner } from "./scanner.ts";
import { STATEMENT_KEYWORDS, Token } from "./tokens.ts";
import { nextToken, type Word } from "./words.ts";

export interface Extent {
  readonly words: readonly Word[];
  readonly end: Position;
  /** Whether a brace or a quote is missing in it, so that its end is a guess. */
  readonly isDamaged: boolean;
  /** Where its `{` belongs, if it is the rest of a block that has none. */
  readonly missingBrace?: Position;
  /** Its outermost `{`, if that is never closed. */
  readonly openBrace?: Position;
}

/** From the keyword of a `let`, `foreach` or `if` that lacks its `{`, to its `}`. */
interface UnopenedBlock {
  readonly start: Position;
  readonly missingBrace: Position;
  readonly brace: Position;
}

const OPENS_A_STATEMENT = [Token.Let, Token.Foreach, Token.If];
const LEADS_TO_A_STATEMENT = [Token.In, Token.Then, Token.Else];
const ENDS_A_LET = [Token.In, Token.Semicolon, Token.End, ...STATEMENT_KEYWORDS];
const HAS_A_BODY = [Token.Def, Token.Class];
const STANDS_IN_A_BODY = [Token.Let, Token.Defvar, Token.Assert, Token.Dump];
const NEVER_IN_A_MULTICLASS = [Token.Class, Token.Multiclass, Token.Defset];

/** Finds where the statements of a file end without parsing them, which is for those that do not parse. */
export class StatementExtents {
  private readonly scanner: Scanner;
  /** The braces without a partner, less those whose slip has been found. */
  private readonly unclosed: Position[] = [];
  private readonly strays: Position[] = [];
  private unopened: UnopenedBlock[] | undefined;
  private readonly indents = new Map<number, number>();

  constructor(private readonly file: SourceFile) {
    this.scanner = new Scanner(file.text);
    for (let token = nextToken(this.scanner); token !== Token.End; token = nextToken(this.scanner)) {
      if (token === Token.LeftBrace) this.unclosed.push(this.start);
      else if (token === Token.RightBrace && this.unclosed.pop() === undefined) this.strays.push(this.start);
    }
    this.strays.reverse();
  }

  /** Whether the block that opens at `brace` should have ended before a statement, if that is in this file. */
  endsBlockBefore(brace: Position, statement: Position | undefined): boolean {
    return (statement === undefined || this.indentOf(statement) <= this.indentOf(brace)) && this.takeUnclosed(brace);
  }

  /** Of a failed statement. One that was only skipped gives no reason to doubt its own braces. */
  at(start: Position, isSkipped: boolean): Extent {
    while ((this.strays.at(-1) ?? start) < start) this.strays.pop();
    if (this.file.text[start - this.file.base] === "{" && this.takeUnclosed(start))
      return { words: [{ token: Token.LeftBrace, text: "{" }], end: start + 1, isDamaged: false };
    const block = isSkipped ? undefined : this.unopenedAround(start);
    if (block === undefined) return this.read(start, isSkipped);
    this.strays.pop();
    const words: Word[] = [];
    this.moveTo(block.start);
    while (this.end <= block.brace) words.push(this.word(nextToken(this.scanner)));
    return { words, end: this.end, isDamaged: true, missingBrace: block.missingBrace };
  }

  /** Braces decide where the file's pair up. Where they do not, indentation tells which one is missing. */
  private read(start: Position, isSkipped: boolean): Extent {
    const { scanner, strays } = this;
    const indent = this.indentOf(start);
    const words: Word[] = [];
    let end = start;
    let depth = 0;
    let brace = start;
    let conditionals = 0;
    /** The depth outside the body of a def or class, from its keyword to its end. */
    let bodyDepth: number | undefined;
    let isDamaged = false;
    this.moveTo(start);
    for (let token = nextToken(scanner); token !== Token.End; token = nextToken(scanner)) {
      const previous = words.at(-1)?.token;
      if (previous !== undefined) {
        const keyword = words[0].token;
        const column = this.file.columnAt(this.start) - 1;
        const isFirst = this.start - column >= end;
        const isOutdented = isFirst && column <= indent;
        const followsEnd = previous === Token.Semicolon || previous === Token.RightBrace;
        const lacksCloser = (this.unclosed.at(0) ?? Infinity) < this.start;
        const hasStray = strays.length > 0;
        if (token === Token.Include || token === Token.Directive) {
          if (depth === 0 && (followsEnd || !OPENS_A_STATEMENT.includes(keyword))) break;
          const { text } = this.word(token);
          if (depth > 0 && lacksCloser && isOutdented && conditionals === 0 && !text.startsWith("#if")) break;
          conditionals += text.startsWith("#if") ? 1 : text === "#endif" ? -1 : 0;
        } else if (token === Token.RightBrace) {
          if (depth > 0 ? lacksCloser && isFirst && column < indent : !hasStray || (isSkipped && followsEnd)) break;
          if (depth === 0 && isFirst && column < indent) break;
        } else if (STATEMENT_KEYWORDS.includes(token) && !LEADS_TO_A_STATEMENT.includes(previous)) {
          // The head of a `let` that lacks its `in` must take its statement along.
          const mayBegin = followsEnd || (isFirst && !OPENS_A_STATEMENT.includes(keyword));
          const isInBody = token === Token.Let && bodyDepth !== undefined && depth > bodyDepth && !this.reachesIn();
          const isOutOfPlace =
            (bodyDepth !== undefined && !STANDS_IN_A_BODY.includes(token)) ||
            (keyword === Token.Multiclass && NEVER_IN_A_MULTICLASS.includes(token));
          const isInDoubt = hasStray && !(isSkipped && followsEnd);
          if (
            depth > 0
              ? isOutdented && !isInBody && (lacksCloser || isOutOfPlace)
              : mayBegin && (isOutdented || !isInDoubt)
          )
            break;
        }
      }
      if (token === Token.LeftBrace && depth === 0) brace = this.start;
      if (token === Token.LeftBrace) depth++;
      else if (token === Token.RightBrace && depth > 0) depth--;
      else if (token === Token.RightBrace || token === Token.Invalid) {
        // A brace that stands alone leaves the others as they were.
        isDamaged ||= token === Token.Invalid || words.length > 0;
        if (token === Token.RightBrace) strays.pop();
      }
      if (HAS_A_BODY.includes(token)) bodyDepth = depth;
      else if ((token === Token.Semicolon || token === Token.RightBrace) && depth <= (bodyDepth ?? -1))
        bodyDepth = undefined;
      words.push(this.word(token));
      end = this.end;
    }
    // If every brace has a partner, a later slip has lent this one its own.
    for (let open = depth; open > 0; open--) if (!this.takeUnclosed(end)) strays.unshift(Infinity);
    return { words, end, isDamaged: isDamaged || depth > 0, openBrace: depth > 0 ? brace : undefined };
  }

  /** Tells a `let` statement from a `let` of a body, whose indentation may mislead. */
  private reachesIn(): boolean {
    const { scanner } = this;
    const { start, end, atLineStart } = scanner;
    let token = nextToken(scanner);
    while (!ENDS_A_LET.includes(token)) token = nextToken(scanner);
    Object.assign(scanner, { start, end, atLineStart });
    return token === Token.In;
  }

  private unopenedAround(position: Position): UnopenedBlock | undefined {
    if (this.strays.length === 0) return undefined;
    const blocks = (this.unopened ??= this.findUnopened());
    const block = blocks.at(lastAtOrBefore(blocks.length, (index) => blocks[index].start, position));
    return block && block.start < position && position <= block.brace ? block : undefined;
  }

  /** Each head without a `{` whose indented lines end in a `}` under its keyword. */
  private findUnopened(): UnopenedBlock[] {
    const blocks: UnopenedBlock[] = [];
    const heads: Omit<UnopenedBlock, "brace">[] = [];
    let keyword = this.file.base;
    let previous = Token.End;
    let previousEnd = this.file.base;
    this.moveTo(this.file.base);
    for (let token = nextToken(this.scanner); token !== Token.End; token = nextToken(this.scanner)) {
      const column = this.file.columnAt(this.start) - 1;
      if (this.start - column >= previousEnd) {
        if (LEADS_TO_A_STATEMENT.includes(previous) && token !== Token.LeftBrace)
          heads.push({ start: keyword, missingBrace: previousEnd });
        for (let head = heads.at(-1); head && this.indentOf(head.start) >= column; head = heads.at(-1)) {
          heads.pop();
          if (token !== Token.RightBrace || this.indentOf(head.start) > column) continue;
          blocks.push({ ...head, brace: this.start });
          break;
        }
      }
      if (OPENS_A_STATEMENT.includes(token)) keyword = this.start;
      previous = token;
      previousEnd = this.end;
    }
    return blocks.sort((left, right) => left.start - right.start);
  }

  /** A brace that is missing inside a block leaves the outermost one unclosed, so any earlier one will do. */
  private takeUnclosed(position: Position): boolean {
    const { unclosed } = this;
    if ((unclosed.at(0) ?? Infinity) > position) return false;
    unclosed.splice(
      lastAtOrBefore(unclosed.length, (index) => unclosed[index], position),
      1,
    );
    return true;
  }

  private get start(): Position {
    return this.file.base + this.scanner.start;
  }

  private get end(): Position {
    return this.file.base + this.scanner.end;
  }

  private word(token: Token): Word {
    return { token, text: this.file.text.slice(this.scanner.start, this.scanner.end) };
  }

  private moveTo(position: Position): void {
    this.scanner.end = position - this.file.base;
    this.scanner.atLineStart = this.file.columnAt(position) - 1 === this.indentOf(position);
  }

  private indentOf(position: Position): number {
    const { file, indents } = this;
    const line = file.lineAt(position);
    const indent = indents.get(line) ?? file.lineText(line).search(/[^ \t]|$/);
    indents.set(line, indent);
    return indent;
  }
}
