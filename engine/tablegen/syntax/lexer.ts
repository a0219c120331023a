import { blamingNul } from "../../context/nul-byte.ts";
import { toDisplay, type ByteString } from "../../context/bytes.ts";
import { LoadStopped, type Diagnostic, type Message, type Note } from "../../context/diagnostics.ts";
import type { Position, SourceFile } from "../../context/sources.ts";
import type { TableGenContext, TableGenOptions } from "../context.ts";
import * as messages from "../messages.ts";
import { OPERATORS, RENAMED_OPERATORS, RENAMING_VERSION } from "../operators/index.ts";
import type { Operator } from "../operators/operator.ts";
import { endsTheLoad } from "../recovery/failures.ts";
import { INT64_MIN, wrap, type Int64 } from "../values/int64.ts";
import type { Name } from "../values/names.ts";
import { Files } from "./files.ts";
import { Preprocessor } from "./preprocessor.ts";
import type { Scanner } from "./scanner.ts";
import { KEYWORDS, spellingOf, Token } from "./tokens.ts";
import { nextToken, swallowedBy } from "./words.ts";

const ESCAPES: Readonly<Record<string, string>> = { t: "\t", n: "\n" };
const C_DIRECTIVE =
  /^([ \t]*)#([ \t]*)(?:(undef|include|include_next|import|embed|if|elif|elifdef|elifndef|pragma|error|warning|line)|(define|ifdef|ifndef|else|endif))\b/;

const ENDS_A_STATEMENT = [Token.End, Token.Semicolon, Token.LeftBrace, Token.RightBrace];

/** Where a statement began. */
export interface InputMark {
  readonly input: Preprocessor;
  readonly depth: number;
  readonly breakCount: number;
}

/** The tokens of a root file and all that it includes, one at a time. */
export class Lexer {
  token: Token = Token.End;
  start: Position = 0;
  end: Position = 0;
  /** Where the token before this one ended. */
  previousEnd: Position = 0;
  previousToken: Token = Token.End;
  /** For each directive, include and end of an included file, where the token before it ended. */
  readonly breaks: Position[] = [];
  /** Of an identifier or a `$name`. */
  name: Name;
  /** Of an integer or binary token. Begun as a number, one large literal would make V8 box every later one. */
  number: Int64 = 0n;
  /** Of a string or code token. */
  text: ByteString = "";
  operator: Operator | undefined = undefined;

  /** Why the token is `Invalid`. */
  private fault: Diagnostic | undefined = undefined;
  private isIncluding = false;
  private readonly files: Files;
  private readonly macros: Set<string>;
  private readonly including: Preprocessor[] = [];
  private input: Preprocessor;
  /** By name id. The keywords are the first names made, so their ids are small. */
  private readonly keywords: Token[] = [];

  constructor(
    private readonly context: TableGenContext,
    path: string,
    options: TableGenOptions,
  ) {
    for (const [text, token] of KEYWORDS) this.keywords[context.names.get(text).id] = token;
    this.name = context.names.get("NAME");
    this.name.isLocal = true;
    this.macros = new Set(options.defines);
    this.files = new Files(context, options.includeDirs ?? [], options.findInclude);
    this.input = new Preprocessor(this.files.openRoot(path), this.macros, context);
  }

  get fileStart(): Position {
    return this.input.file.base;
  }

  get file(): SourceFile {
    return this.input.file;
  }

  advance(): void {
    this.previousEnd = this.end;
    this.previousToken = this.token;
    try {
      this.read();
    } catch (error) {
      this.stumble(error);
    }
  }

  isReading(file: SourceFile): boolean {
    const input = [this.input, ...this.including].find((each) => each.file === file);
    return input !== undefined && !input.isAbandoned && this.token !== Token.End;
  }

  mark(): InputMark {
    return { input: this.input, depth: this.input.depth, breakCount: this.breaks.length };
  }

  /** Goes on after the last token of the statement that began at the mark. False if that is out of reach. */
  resumeAfter({ input, depth, breakCount }: InputMark, end: Position, token: Token): boolean {
    const level = [...this.including, this.input].indexOf(input);
    if (input.isAbandoned && level >= 0) end = input.file.base + input.file.text.length;
    else if (this.previousEnd === end && token !== Token.Invalid) return true;
    else {
      const reached = input === this.input ? this.start : input.file.base + input.scanner.end;
      if (level < 0 || (reached > end && this.breaks.length > breakCount)) return false;
    }
    this.including.length = level;
    this.input = input;
    input.returnTo(depth);
    this.skipTo(end, token);
    return true;
  }

  abandon(input: Preprocessor, cause: Diagnostic): void {
    const { failures } = this.context;
    input.abandon();
    failures.damagedFiles.add(input.file);
    failures.lostAhead ??= cause;
  }

  /** Goes on as if it had read up to a token that ends there, in this file. */
  skipTo(end: Position, token: Token): void {
    const { scanner, file } = this.input;
    scanner.end = end - file.base;
    scanner.atLineStart = false;
    this.end = end;
    this.token = token;
    this.advance();
  }

  /** The next token of this file after a position, comments aside. */
  peekAt(position: Position): Token {
    const { scanner, file } = this.input;
    const { start, end, atLineStart } = scanner;
    scanner.end = position - file.base;
    const token = nextToken(scanner);
    Object.assign(scanner, { start, end, atLineStart });
    return token;
  }

  is(token: Token): boolean {
    return this.token === token;
  }

  accept(token: Token): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  expect(token: Token, purpose?: string): void {
    if (!this.accept(token)) this.failExpected(`'${spellingOf(token)}'${purpose ? ` ${purpose}` : ""}`);
  }

  /** The identifier that must stand here. It stays the current token, for errors about it. */
  identifier(purpose: string): Name {
    return this.token === Token.Identifier ? this.name : this.failExpected(purpose);
  }

  failExpected(wanted: string): never {
    if (this.token === Token.Invalid) this.context.failures.skipFor(this.fault);
    this.refuseForeignDirective();
    const text = toDisplay(this.context.sources.textOf(this).slice(0, 40)).split("\n")[0];
    const found =
      this.token === Token.End ? "the end of the file" : KEYWORDS.has(text) ? `the keyword '${text}'` : `'${text}'`;
    return this.failOnText(
      blamingNul(messages.expected(wanted, found), this.context.sources.fileAt(this.start), this.start),
    );
  }

  fail(message: Message, position = this.start, notes?: readonly Note[]): never {
    return this.context.failAt(message, position, notes);
  }

  private failOnText(message: Message, position = this.start): never {
    return this.context.failures.stopOnText(this.context, message, position);
  }

  /** A fault in the text becomes an `Invalid` token, so that the statement before it, which may be whole, still counts. */
  private stumble(error: unknown): void {
    if (!(error instanceof LoadStopped) || endsTheLoad(error.diagnostic)) throw error;
    const { context, input } = this;
    const fault = (this.fault = error.diagnostic);
    const swallowsTheRest = this.token === Token.Invalid && fault.code === "unterminated" && !this.isInString();
    if (this.token === Token.Directive || swallowsTheRest) this.abandon(input, fault);
    if (this.isIncluding) context.failures.lostAhead ??= fault;
    this.isIncluding = false;
    this.token = Token.Invalid;
    if (!ENDS_A_STATEMENT.includes(this.previousToken)) context.failures.suspect = fault;
    if (context.diagnostics.errorCount >= context.limits.errors) context.refuse("errors", fault.position);
  }

  private isInString(): boolean {
    return this.input.scanner.text[this.input.scanner.start] === '"';
  }

  /** Any other `#` is a paste, and may be a valid one, so a directive of C is only named once its line has failed. */
  private refuseForeignDirective(): void {
    const file = this.context.sources.fileAt(this.start);
    const line = file.lineAt(this.start);
    const [, indent, gap, foreign, own] = C_DIRECTIVE.exec(file.lineText(line)) ?? [];
    if (indent === undefined) return;
    const hash = file.lineStart(line) + indent.length;
    if (gap !== "" && this.start !== hash) return;
    if (foreign) this.failOnText(messages.foreignDirective(foreign), hash);
    if (gap !== "") this.failOnText(messages.spacedDirective(own), hash);
  }

  private read(): void {
    for (;;) {
      const { scanner, file } = this.input;
      const token = (this.token = scanner.next());
      this.start = file.base + scanner.start;
      this.end = file.base + scanner.end;
      switch (token) {
        case Token.Identifier: {
          const { id } = (this.name = this.context.names.scanned(scanner, scanner.start));
          if (id >= this.keywords.length) return;
          this.token = this.keywords[id];
          if (this.token !== Token.Include) return;
          this.enterInclude();
          break;
        }
        case Token.DagName:
          this.name = this.context.names.scanned(scanner, scanner.start + 1);
          return;
        case Token.Integer:
        case Token.Binary:
          this.number = plainNumberAt(scanner) ?? this.numberFrom(scanner.text.slice(scanner.start, scanner.end));
          return;
        case Token.Comment:
          break;
        case Token.Directive:
          this.breaks.push(this.previousEnd);
          this.input.obey();
          break;
        case Token.Invalid:
          return this.input.failOnToken();
        case Token.End:
          this.input.checkEnd();
          if (this.including.length === 0) return;
          this.breaks.push(this.previousEnd);
          this.input = this.including.pop() as Preprocessor;
          break;
        default:
          if (token <= Token.Operator) this.takeValue(token, scanner.text, scanner.start, scanner.end);
          return;
      }
    }
  }

  private takeValue(token: Token, source: ByteString, start: number, end: number): void {
    if (token === Token.String) {
      const text = source.slice(start + 1, end - 1);
      this.text = text.includes("\\")
        ? text.replace(/\\(.)/g, (_, escaped: string) => ESCAPES[escaped] ?? escaped)
        : text;
    } else if (token === Token.Code) this.takeCode(source.slice(start, end));
    else this.operator = this.operatorNamed(source.slice(start, end));
  }

  private takeCode(code: ByteString): void {
    this.text = code.slice(2, -2);
    const text = code.includes("[{", 1) ? swallowedBy(code) : undefined;
    if (text === undefined) return;
    this.context.failures.swallowed.push({ position: this.start, text });
    this.context.tracker?.giveUp();
  }

  private numberFrom(digits: string): Int64 {
    const small = Number(digits);
    // Adding 0 turns -0 into 0.
    if (Number.isSafeInteger(small)) return small + 0;
    // BigInt takes long over very many digits.
    const large = Number.isFinite(small) ? BigInt(digits) : this.failOnText(messages.numberOutOfRange());
    return large < INT64_MIN || large >= 2n ** 64n ? this.failOnText(messages.numberOutOfRange()) : wrap(large);
  }

  private operatorNamed(name: string): Operator {
    const operator = OPERATORS.get(name);
    if (operator) return operator;
    const renamed = RENAMED_OPERATORS.get(name) ?? this.failOnText(messages.unknownOperator(name, OPERATORS.keys()));
    return this.context.llvmVersion < RENAMING_VERSION
      ? renamed
      : this.failOnText(messages.renamedOperator(name, renamed.name));
  }

  private enterInclude(): void {
    this.breaks.push(this.previousEnd);
    this.isIncluding = true;
    this.read();
    if (this.token !== Token.String) this.failExpected("a file name in quotes after 'include'");
    const including = [...this.including, this.input].map((input) => input.file);
    const file = this.files.openInclude(toDisplay(this.text), this.start, including);
    this.isIncluding = false;
    this.including.push(this.input);
    this.input = new Preprocessor(file, this.macros, this.context);
  }
}

const MOST_PLAIN_DIGITS = 9;
const ZERO = 48;

/** Most numbers are short, decimal and unsigned, and need no string to be made. */
function plainNumberAt({ bytes, start, end }: Scanner): number | undefined {
  if (end - start > MOST_PLAIN_DIGITS) return undefined;
  let number = 0;
  for (let at = start; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0 || digit > 9) return undefined;
    number = number * 10 + digit;
  }
  return number;
}
