import { blamingNul } from "../../context/nul-byte.ts";
import { toDisplay, type ByteString } from "../../context/bytes.ts";
import type { Message, Note } from "../../context/diagnostics.ts";
import type { Position } from "../../context/sources.ts";
import type { TableGenContext, TableGenOptions } from "../context.ts";
import * as messages from "../messages.ts";
import { OPERATORS, RENAMED_OPERATORS, RENAMING_VERSION } from "../operators/index.ts";
import type { Operator } from "../operators/operator.ts";
import { INT64_MIN, wrap, type Int64 } from "../values/int64.ts";
import type { Name } from "../values/names.ts";
import { Files } from "./files.ts";
import { Preprocessor } from "./preprocessor.ts";
import type { Scanner } from "./scanner.ts";
import { KEYWORDS, spellingOf, Token } from "./tokens.ts";

const ESCAPES: Readonly<Record<string, string>> = { t: "\t", n: "\n" };
const C_DIRECTIVE =
  /^([ \t]*)#([ \t]*)(?:(undef|include|include_next|import|embed|if|elif|elifdef|elifndef|pragma|error|warning|line)|(define|ifdef|ifndef|else|endif))\b/;

/** The tokens of a root file and all that it includes, one at a time. */
export class Lexer {
  token: Token = Token.End;
  start: Position = 0;
  end: Position = 0;
  /** Where the token before this one ended. */
  previousEnd: Position = 0;
  /** Of an identifier or a `$name`. */
  name: Name;
  /** Of an integer or binary token. Begun as a number, one large literal would make V8 box every later one. */
  number: Int64 = 0n;
  /** Of a string or code token. */
  text: ByteString = "";
  operator: Operator | undefined = undefined;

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
    this.input = new Preprocessor(this.files.openRoot(path), this.macros, context.diagnostics);
  }

  get fileStart(): Position {
    return this.input.file.base;
  }

  advance(): void {
    this.previousEnd = this.end;
    this.read();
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
    this.refuseForeignDirective();
    const text = toDisplay(this.context.sources.textOf(this).slice(0, 40)).split("\n")[0];
    const found =
      this.token === Token.End ? "the end of the file" : KEYWORDS.has(text) ? `the keyword '${text}'` : `'${text}'`;
    return this.fail(blamingNul(messages.expected(wanted, found), this.context.sources.fileAt(this.start), this.start));
  }

  fail(message: Message, position = this.start, notes?: readonly Note[]): never {
    return this.context.failAt(message, position, notes);
  }

  /** Any other `#` is a paste, and may be a valid one, so a directive of C is only named once its line has failed. */
  private refuseForeignDirective(): void {
    const file = this.context.sources.fileAt(this.start);
    const line = file.lineAt(this.start);
    const [, indent, gap, foreign, own] = C_DIRECTIVE.exec(file.lineText(line)) ?? [];
    if (indent === undefined) return;
    const hash = file.lineStart(line) + indent.length;
    if (gap !== "" && this.start !== hash) return;
    if (foreign) this.fail(messages.foreignDirective(foreign), hash);
    if (gap !== "") this.fail(messages.spacedDirective(own), hash);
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
          this.input.obey();
          break;
        case Token.Invalid:
          return this.input.failOnToken();
        case Token.End:
          this.input.checkEnd();
          if (this.including.length === 0) return;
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
    } else if (token === Token.Code) this.text = source.slice(start + 2, end - 2);
    else this.operator = this.operatorNamed(source.slice(start, end));
  }

  private numberFrom(digits: string): Int64 {
    const small = Number(digits);
    // Adding 0 turns -0 into 0.
    if (Number.isSafeInteger(small)) return small + 0;
    // BigInt takes long over very many digits.
    const large = Number.isFinite(small) ? BigInt(digits) : this.fail(messages.numberOutOfRange());
    return large < INT64_MIN || large >= 2n ** 64n ? this.fail(messages.numberOutOfRange()) : wrap(large);
  }

  private operatorNamed(name: string): Operator {
    const operator = OPERATORS.get(name);
    if (operator) return operator;
    const renamed = RENAMED_OPERATORS.get(name) ?? this.fail(messages.unknownOperator(name, OPERATORS.keys()));
    return this.context.llvmVersion < RENAMING_VERSION
      ? renamed
      : this.fail(messages.renamedOperator(name, renamed.name));
  }

  private enterInclude(): void {
    this.read();
    if (this.token !== Token.String) this.failExpected("a file name in quotes after 'include'");
    this.including.push(this.input);
    const file = this.files.openInclude(
      toDisplay(this.text),
      this.start,
      this.including.map((input) => input.file),
    );
    this.input = new Preprocessor(file, this.macros, this.context.diagnostics);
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
