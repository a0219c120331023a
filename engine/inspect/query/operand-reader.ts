import { QueryError, type Operand } from "./syntax.ts";

const MAX_NESTING = 100;
const SPACE = /\s*/y;
const WORD = /[^\s()"]+/y;
/** Flags are printed as `A | B`. */
const WORDS_AND_BARS = /[^\s()"]+(?:\s+\|\s+[^\s()"]+)*/y;
const QUOTED = /!?"((?:[^"\\]|\\[^])*)"/y;
const PATTERN = /\/((?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])*)\/(\w*)/y;
const CODE = /\[\{[^]*?\}\]/y;
const OPENING = /[[({]|!\{/y;
const LABEL = /\s*:\s*\$(\w+)/y;
const UNESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

const BRACKETS = {
  "[": { kind: "list", closing: "]" },
  "{": { kind: "braces", closing: "}" },
  "!{": { kind: "braces", closing: "}" },
  "(": { kind: "dag", closing: ")" },
} as const;

/** Reads what follows the operator of a term: names, text, regular expressions, and values as they are printed. */
export class OperandReader {
  protected at = 0;

  constructor(protected readonly text: string) {}

  protected name(): Operand | undefined {
    return this.text[this.at] === '"' ? this.quoted() : this.word(WORD);
  }

  protected value(): Operand | undefined {
    return this.delimited(0) ?? this.word(WORDS_AND_BARS);
  }

  protected word(token: RegExp): Operand | undefined {
    const start = this.at;
    const match = this.take(token);
    return match ? { kind: "word", text: match[0], start, end: this.at } : undefined;
  }

  protected patternIfAny(): Operand | undefined {
    const start = this.at;
    if (this.text[start] !== "/") return undefined;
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

  private delimited(depth: number): Operand | undefined {
    const start = this.at;
    if (this.sees(/!?"/y)) return this.quoted();
    if (!this.sees(OPENING)) return undefined;
    this.checkDepth(depth);
    const code = this.word(CODE);
    this.at = start;
    try {
      const list = this.bracketed(depth);
      if (!code || list.end <= code.end) return list;
    } catch (error) {
      if (!code || !(error instanceof QueryError)) throw error;
    }
    this.at = code.end;
    return { ...code, kind: "code" };
  }

  private bracketed(depth: number): Operand {
    const start = this.at;
    const opening = this.take(OPENING)?.[0] as keyof typeof BRACKETS;
    const { kind, closing } = BRACKETS[opening];
    const items: Operand[] = [];
    const firstItem = kind === "dag" ? 1 : 0;
    while (this.next() !== closing || items.length < firstItem) {
      if (this.next() !== undefined && items.length > firstItem && !this.take(/,/y)) {
        this.fail(`expected ',' or '${closing}' here`, this.at, this.at + 1);
      }
      if (this.next() === undefined) this.fail(`this '${opening}' is never closed`, start, start + opening.length);
      const item = this.delimited(depth + 1) ?? this.bareItem(items.length < firstItem);
      items.push(kind === "dag" ? this.labelled(item) : item);
    }
    this.at++;
    return { kind, text: this.text.slice(start, this.at), items, start, end: this.at };
  }

  /** Up to the next comma, so that it may be `i32 4`, `rd{3}` or `!add(a, b)`. A dag's operator ends at a space. */
  private bareItem(isOperator: boolean): Operand {
    const start = this.at;
    const ending = isOperator ? /[\s,)\]}]|:\s*\$/y : /[,)\]}]|:\s*\$/y;
    for (let depth = 0; this.at < this.text.length && (depth > 0 || !this.sees(ending));) {
      if (this.take(QUOTED)) continue;
      const character = this.text[this.at++];
      if ("[({<".includes(character)) depth++;
      else if (depth > 0 && ">})]".includes(character)) depth--;
    }
    const text = this.text.slice(start, this.at).trimEnd();
    if (text === "") this.fail("expected a value here", start, start + 1);
    return { kind: "word", text, start, end: start + text.length };
  }

  /** As in TableGen, `$name` alone is `?:$name`. */
  private labelled(item: Operand): Operand {
    if (item.kind === "word" && /^\$\w+$/.test(item.text)) return { ...item, text: "?", label: item.text.slice(1) };
    return { ...item, label: this.take(LABEL)?.[1] };
  }

  private quoted(): Operand {
    const start = this.at;
    const match = this.take(QUOTED);
    if (!match) this.fail("this text has no closing '\"'", start, this.text.length);
    const text = match[1].replace(/\\([^])/g, (escape, character: string) => UNESCAPED[character] ?? escape);
    return { kind: "quoted", text, written: match[0], start, end: this.at };
  }

  protected checkDepth(depth: number): void {
    if (depth >= MAX_NESTING) this.fail(`a query can nest ${MAX_NESTING} levels at most`, this.at, this.at + 1);
  }

  /** Skips spaces and looks at the character after them. */
  protected next(): string | undefined {
    this.take(SPACE);
    return this.text[this.at];
  }

  protected sees(token: RegExp): boolean {
    token.lastIndex = this.at;
    return token.test(this.text);
  }

  protected take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at;
    const match = token.exec(this.text);
    if (match) this.at = token.lastIndex;
    return match;
  }

  protected fail(message: string, start: number, end: number): never {
    throw new QueryError("syntax", message, { start, end: Math.min(end, this.text.length) });
  }
}
