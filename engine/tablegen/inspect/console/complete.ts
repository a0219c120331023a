import { toBytes, type ByteString } from "../../../context/bytes.ts";
import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import { Evaluation } from "../../console/evaluation.ts";
import { inScratch } from "../../console/scratch.ts";
import type { TableGenContext } from "../../context.ts";
import { RecordKind, type TableRecord } from "../../records/record.ts";
import { Scanner } from "../../syntax/scanner.ts";
import type { Scope } from "../../syntax/scope.ts";
import { Token } from "../../syntax/tokens.ts";
import { Kind } from "../../values/value.ts";
import { fieldCandidate, globalValues, operators, parametersOf, ranked, types, type Candidate } from "../candidates.ts";
import { tableGenOf } from "../open.ts";
import { recordToBeIn } from "./calculate.ts";

const MOST_SUGGESTIONS = 50;
const OPENERS = [Token.LeftParen, Token.LeftBracket, Token.LeftBrace, Token.Less];
const CLOSERS = [Token.RightParen, Token.RightBracket, Token.RightBrace, Token.Greater];

export interface ExpressionCompletion {
  /** What a suggestion replaces. */
  readonly start: number;
  readonly end: number;
  readonly suggestions: readonly Suggestion[];
  /** Of the class whose arguments the cursor is in. */
  readonly signature?: string;
}

export interface Suggestion {
  readonly text: string;
  readonly detail: string;
}

interface Word {
  readonly token: Token;
  readonly start: number;
  readonly text: ByteString;
}

export function completeExpression(
  database: Database,
  expression: string,
  cursor: number,
  inside: RecordKey | undefined,
): ExpressionCompletion {
  const { context, model } = tableGenOf(database);
  const record = recordToBeIn(database, inside);
  let start = Math.min(cursor, expression.length);
  while (/\w/.test(expression.charAt(start - 1))) start--;
  if (expression.charAt(start - 1) === "!") start--;
  const typed = expression.slice(start, cursor);
  const end = cursor + (/^\w*/.exec(expression.slice(cursor))?.[0].length ?? 0);
  const before = toBytes(expression.slice(0, start));
  const words = wordsOf(before);
  if (words === undefined) return { start, end, suggestions: [] };
  const owner = words[openerBefore(words, words.length) - 1];
  const isInAngles = words[openerBefore(words, words.length)]?.token === Token.Less;
  const target = isInAngles ? context.classes.get(owner?.text) : undefined;
  const suggestions = inScratch(context, () => {
    const scopeAt = (offset: number): Scope => {
      const evaluation = new Evaluation(context, before.slice(0, offset), record);
      evaluation.read();
      return evaluation.parser.scope;
    };
    const candidates = (): Iterable<Candidate> => {
      if (typed.startsWith("!")) return operators();
      if (isInAngles && target === undefined) return types(context);
      if (words.at(-1)?.token !== Token.Dot) return values(context, scopeAt(before.length), model.defs);
      const from = words[startOfSubject(words, words.length - 1)].start;
      const subject = new Evaluation(context, before.slice(from, words[words.length - 1].start), record, scopeAt(from));
      return fields(subject);
    };
    const best = ranked(candidates(), typed, expression.charAt(end), MOST_SUGGESTIONS);
    return best.map(({ text, detail }) => ({ text, detail }));
  });
  return { start, end, suggestions, ...(target && { signature: `${target.label}${parametersOf(target)}` }) };
}

/** None if the text ends inside a string, a comment or a `$name`. */
function wordsOf(text: ByteString): Word[] | undefined {
  const scanner = new Scanner(text);
  const words: Word[] = [];
  for (let token = scanner.next(); token !== Token.End; token = scanner.next()) {
    const word = { token, start: scanner.start, text: text.slice(scanner.start, scanner.end) };
    if (token === Token.Invalid || (word.text.startsWith("//") && scanner.end === text.length)) return undefined;
    if (token !== Token.Comment) words.push(word);
  }
  return words;
}

/** The innermost bracket that is open before a word, or -1. */
function openerBefore(words: readonly Word[], index: number): number {
  let depth = 0;
  for (let at = index - 1; at >= 0; at--) {
    if (CLOSERS.includes(words[at].token)) depth++;
    else if (OPENERS.includes(words[at].token) && depth-- === 0) return at;
  }
  return -1;
}

/** Goes back from a dot over names, dots and brackets, as in `!cast<A>("a").b[0]`. */
function startOfSubject(words: readonly Word[], dot: number): number {
  let start = dot;
  while (start > 0) {
    const { token } = words[start - 1];
    const isName = token === Token.Identifier || token === Token.Operator;
    const followsDot = words[start].token === Token.Identifier;
    if (followsDot ? token !== Token.Dot : !isName && !CLOSERS.includes(token)) break;
    start = CLOSERS.includes(token) ? Math.max(0, openerBefore(words, start - 1)) : start - 1;
    if (token === Token.Operator) break;
  }
  return start;
}

function* values(context: TableGenContext, scope: Scope, defs: readonly TableRecord[]): Generator<Candidate> {
  for (const name of scope.visibleNames()) {
    const field = (): string | undefined => fieldIn(scope, name.text);
    yield { name: name.text, kind: "variable", detail: () => field() ?? "in scope" };
  }
  if (scope.record?.kind === RecordKind.Class) yield { name: "NAME", kind: "variable", detail: () => "in scope" };
  yield* globalValues(context, defs);
}

function fieldIn({ record }: Scope, text: ByteString): string | undefined {
  const field = record?.layout.fields().find(({ name }) => name.text === text);
  return field && `field, ${field.type.text}`;
}

function* fields(subject: Evaluation): Generator<Candidate> {
  subject.read();
  const value = subject.expression?.value;
  for (const { layout } of value?.kind === Kind.Def ? [value.data] : (value?.type.classes ?? []))
    yield* layout.fields().map(fieldCandidate);
}
