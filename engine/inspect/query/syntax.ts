import { QuestionError } from "../question.ts";

/** A half-open range of a query's text. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export type Query =
  | { readonly kind: "and" | "or"; readonly operands: readonly Query[] }
  | { readonly kind: "not"; readonly operand: Query }
  | Term;

export const KEYWORDS = ["is", "uses", "file", "has"] as const;
export type Keyword = (typeof KEYWORDS)[number];

export type Comparison = "=" | "!=" | "<" | "<=" | ">" | ">=";

export type Term = { readonly source: string; readonly operand: Operand } & (
  | { readonly kind: "name" | Keyword }
  | { readonly kind: "field"; readonly path: Path; readonly operator: Comparison | ":" }
);

export interface Operand extends Range {
  readonly kind: "word" | "quoted" | "pattern";
  /** Without quotes, escapes or slashes. */
  readonly text: string;
  readonly ignoresCase?: boolean;
}

/** Field names joined by dots, and where they start in the query. */
export interface Path {
  readonly text: string;
  readonly start: number;
}

export interface QueryProblem extends Range {
  readonly message: string;
}

export class QueryError extends QuestionError {
  constructor(
    /** Whether the text is no query at all, or names something that this database lacks. */
    readonly kind: "syntax" | "unknown-name",
    message: string,
    readonly range: Range,
  ) {
    super(message);
  }

  get problem(): QueryProblem {
    return { message: this.message, start: this.range.start, end: this.range.end };
  }
}

export function isKeyword(word: string): word is Keyword {
  return (KEYWORDS as readonly string[]).includes(word);
}

/** A leading dot says that the first name is a field's, even if it is spelled like a keyword. */
export function fieldsOfPath(path: string): string[] {
  return path.replace(/^\./, "").split(".");
}

/** Text as an operand that reads back as exactly that text. */
export function quote(text: string): string {
  const escapes: Record<string, string> = { "\n": "n", "\r": "r", "\t": "t" };
  return `"${text.replace(/["\\\n\r\t]/g, (character) => `\\${escapes[character] ?? character}`)}"`;
}

/** A name as an operand, in quotes only if it needs them. */
export function quoteName(name: string): string {
  return /^[\w!$][\w!$.+-]*$/.test(name) ? name : quote(name);
}

/** The term for defs whose field holds the operand. */
export function containsTerm(path: string, operand: string): string {
  return `${isKeyword(path) ? "." : ""}${path}:${operand}`;
}
