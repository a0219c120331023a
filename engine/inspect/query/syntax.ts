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

export type FieldTerm = Term & { readonly kind: "field" };

/** What follows an operator or a keyword, or a part of that. */
export interface Operand extends Range {
  /** `braces` are `bits` or a metadata tuple. A `list` or `code` may be either, since both can look like `[{ 1 }]`. */
  readonly kind: "word" | "quoted" | "pattern" | "list" | "braces" | "dag" | "code";
  /** Text and regular expressions without their quotes, escapes or slashes; all else as written. */
  readonly text: string;
  /** Text as written. */
  readonly written?: string;
  readonly ignoresCase?: boolean;
  /** Of a list or braces; of a dag, its operator and then its arguments. */
  readonly items?: readonly Operand[];
  /** The `$name` of a part of a dag. */
  readonly label?: string;
}

/** Steps joined by dots, and where they start in the query. */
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

/** It was understood, but would take too long or too much memory. */
export class QueryTooCostly extends QueryError {}

export function isKeyword(word: string): word is Keyword {
  return (KEYWORDS as readonly string[]).includes(word);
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
