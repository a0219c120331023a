import { isKeyword, QueryError, type Comparison, type Operand, type Query, type Term } from "./syntax.ts";

const MAX_NESTING = 100;
const SPACE = /\s*/y;
const OR = /or(?=[\s()]|$)/y;
const PATH_AND_OPERATOR = /(\.?\w[\w.]*)(?:(:)|\s*(!=|<=|>=|==?|<|>)\s*)/y;
const WORD = /[^\s()"]+/y;
const LIST = /\[[^\]"]*\]/y;
const QUOTED = /"((?:[^"\\]|\\[^])*)"/y;
const PATTERN = /\/((?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])*)\/(\w*)/y;
const UNESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

const WANTED = { is: "a class", uses: "a def", file: "a file", has: "a field" };

/** Throws a `QueryError`. An empty query is an `and` of nothing, which every def matches. */
export function parseQuery(text: string): Query {
  return new QueryParser(text).whole();
}

class QueryParser {
  private at = 0;

  constructor(private readonly text: string) {}

  whole(): Query {
    if (this.next() === undefined) return { kind: "and", operands: [] };
    const query = this.alternatives(0);
    if (this.next() === ")") this.fail("this ')' closes nothing", this.at, this.at + 1);
    return query;
  }

  private alternatives(depth: number): Query {
    const operands = [this.conjunction(depth)];
    while (this.take(OR)) {
      const end = this.at;
      if (this.endsConjunction()) this.failAtOr(end - 2);
      operands.push(this.conjunction(depth));
    }
    return operands.length === 1 ? operands[0] : { kind: "or", operands };
  }

  private conjunction(depth: number): Query {
    const operands: Query[] = [];
    while (!this.endsConjunction()) operands.push(this.unary(depth));
    if (operands.length > 0) return operands.length === 1 ? operands[0] : { kind: "and", operands };
    if (this.sees(OR)) this.failAtOr(this.at);
    return this.fail("expected a term here", this.at, this.at + 1);
  }

  private endsConjunction(): boolean {
    const next = this.next();
    return next === undefined || next === ")" || this.sees(OR);
  }

  private unary(depth: number): Query {
    const start = this.at;
    const first = this.text[start];
    if (first !== "-" && first !== "(") return this.term();
    if (depth >= MAX_NESTING) this.fail(`a query can nest ${MAX_NESTING} levels at most`, start, start + 1);
    this.at++;
    if (first === "-") {
      if (this.endsConjunction()) this.fail("expected a term to leave out after '-'", start, start + 1);
      return { kind: "not", operand: this.unary(depth + 1) };
    }
    const inner = this.next() === undefined ? undefined : this.alternatives(depth + 1);
    if (!inner || this.next() !== ")") this.fail("this '(' is never closed", start, start + 1);
    this.at++;
    return inner;
  }

  private term(): Term {
    const start = this.at;
    const head = this.take(PATH_AND_OPERATOR);
    if (!head) {
      const stray = /^(!=|[:=<>])/.exec(this.text.slice(start))?.[0];
      if (stray) this.fail(`expected a field's name right before '${stray}'`, start, start + stray.length);
      const operand = this.operand("a name", start, true);
      return { kind: "name", operand, source: this.text.slice(start, this.at) };
    }
    const [, path, colon, comparison] = head;
    if (colon && isKeyword(path)) {
      // A path may start with a slash, so `file:` takes no regular expression.
      const operand = this.operand(WANTED[path], start, path === "is" || path === "uses");
      return { kind: path, operand, source: this.text.slice(start, this.at) };
    }
    const operator = colon ? ":" : ((comparison === "==" ? "=" : comparison) as Comparison);
    const operand = this.operand("a value", start, true);
    return { kind: "field", path: { text: path, start }, operator, operand, source: this.text.slice(start, this.at) };
  }

  private operand(wanted: string, termStart: number, mayBePattern: boolean): Operand {
    const start = this.at;
    if (this.text[start] === '"') return this.quoted();
    if (this.text[start] === "/" && mayBePattern) return this.pattern();
    const word = this.take(LIST) ?? this.take(WORD);
    if (!word) this.fail(`expected ${wanted} after '${this.text.slice(termStart, start).trim()}'`, termStart, start);
    return { kind: "word", text: word[0], start, end: this.at };
  }

  private quoted(): Operand {
    const start = this.at;
    const match = this.take(QUOTED);
    if (!match) this.fail("this text has no closing '\"'", start, this.text.length);
    const text = match[1].replace(/\\([^])/g, (escape, character: string) => UNESCAPED[character] ?? escape);
    return { kind: "quoted", text, start, end: this.at };
  }

  private pattern(): Operand {
    const start = this.at;
    const match = this.take(PATTERN);
    if (!match) this.fail("this regular expression has no closing '/', or leaves a '[' open", start, this.text.length);
    const [, text, flags] = match;
    if (flags !== "" && flags !== "i") this.fail("the only flag is 'i', for any case", this.at - flags.length, this.at);
    try {
      new RegExp(text);
    } catch (error) {
      const reason = (error as Error).message.split(": ").at(-1)?.toLowerCase();
      this.fail(`this regular expression is not valid: ${reason}`, start, this.at);
    }
    return { kind: "pattern", text, ignoresCase: flags === "i", start, end: this.at };
  }

  /** Skips spaces and looks at the character after them. */
  private next(): string | undefined {
    this.take(SPACE);
    return this.text[this.at];
  }

  private sees(token: RegExp): boolean {
    token.lastIndex = this.at;
    return token.test(this.text);
  }

  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at;
    const match = token.exec(this.text);
    if (match) this.at = token.lastIndex;
    return match;
  }

  private failAtOr(start: number): never {
    return this.fail(`'or' needs a term on each side; to look for it in names, write "or"`, start, start + 2);
  }

  private fail(message: string, start: number, end: number): never {
    throw new QueryError("syntax", message, { start, end: Math.min(end, this.text.length) });
  }
}
