import { OperandReader } from "./operand-reader.ts";
import { parsePath, PATH } from "./path-syntax.ts";
import { isKeyword, type Comparison, type Keyword, type Operand, type Query, type Term } from "./syntax.ts";

const OR = /or(?=[\s()]|$)/y;
const PATH_AND_OPERATOR = new RegExp(String.raw`(${PATH})(?:(:)|\s*(!=|<=|>=|==?|<|>)\s*)`, "y");
const WHOLE_PATH = new RegExp(String.raw`${PATH}(?=[\s)]|$)`, "y");
export const END_OF_TERM = /[\s)]|$/y;

const WANTED = { is: "a class", uses: "a def", file: "a file", has: "a field" };

/**
 * Throws a `QueryError`. An empty query is an `and` of nothing, which every def matches.
 * @param settled Values that only the database can tell the end of, by where they start.
 */
export function parseQuery(text: string, settled: ReadonlyMap<number, Operand> = new Map()): Query {
  return new QueryParser(text, settled).whole();
}

class QueryParser extends OperandReader {
  constructor(
    text: string,
    private readonly settled: ReadonlyMap<number, Operand>,
  ) {
    super(text);
  }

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
    if (first !== "-" && first !== "(") return this.wholeTerm();
    this.checkDepth(depth);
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

  private wholeTerm(): Term {
    const term = this.term();
    if (!this.sees(END_OF_TERM)) this.fail(`expected a space after '${term.source}'`, this.at, this.at + 1);
    return term;
  }

  private term(): Term {
    const start = this.at;
    const head = this.take(PATH_AND_OPERATOR);
    if (!head) {
      const stray = /^(!=|[:=<>])/.exec(this.text.slice(start))?.[0];
      if (stray) this.fail(`expected a field's name right before '${stray}'`, start, start + stray.length);
      const operand = this.patternIfAny() ?? this.name() ?? this.missing("a name", start);
      return { kind: "name", operand, source: this.text.slice(start, this.at) };
    }
    const [, text, colon, comparison] = head;
    if (colon && isKeyword(text)) {
      const operand = this.keywordOperand(text) ?? this.missing(WANTED[text], start);
      return { kind: text, operand, source: this.text.slice(start, this.at) };
    }
    const path = { text, start };
    parsePath(path);
    const operator = colon ? ":" : ((comparison === "==" ? "=" : comparison) as Comparison);
    const operand = this.settled.get(this.at) ?? this.patternIfAny() ?? this.value() ?? this.missing("a value", start);
    this.at = operand.end;
    return { kind: "field", path, operator, operand, source: this.text.slice(start, this.at) };
  }

  private keywordOperand(keyword: Keyword): Operand | undefined {
    if (keyword === "has") return this.word(WHOLE_PATH) ?? this.name();
    // A file's path may start with a slash, so `file:` takes no regular expression.
    return (keyword === "file" ? undefined : this.patternIfAny()) ?? this.name();
  }

  private missing(wanted: string, termStart: number): never {
    return this.fail(`expected ${wanted} after '${this.text.slice(termStart, this.at).trim()}'`, termStart, this.at);
  }

  private failAtOr(start: number): never {
    return this.fail(`'or' needs a term on each side; to look for it in names, write "or"`, start, start + 2);
  }
}
