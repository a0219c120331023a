import { Scanner } from "../../../engine/tablegen/syntax/scanner.ts";
import { Token } from "../../../engine/tablegen/syntax/tokens.ts";

export interface Slip {
  readonly kind: string;
  readonly path: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

interface Word {
  readonly token: Token;
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** Gives what to write in place of a word, if the slip fits there. */
type Rule = (word: Word, before: string, after: string) => string | undefined;

const missing =
  (text: string): Rule =>
  (word) =>
    word.text === text ? " " : undefined;
const doubled =
  (text: string): Rule =>
  (word) =>
    word.text === text ? text + text : undefined;
const misspelt =
  (fits: (word: Word, before: string, after: string) => boolean): Rule =>
  (word, before, after) =>
    fits(word, before, after) ? `${word.text}qq` : undefined;
const isName = ({ token }: Word) => token === Token.Identifier;
const KEYWORD = /^(def|defm|class|multiclass|let|foreach|defvar|in|if|then|include)$/;

const RULES: Record<string, Rule> = {
  ...Object.fromEntries([..."{};>)]<(,:=", "in"].map((text) => [`missing ${text}`, missing(text)])),
  ...Object.fromEntries([..."{};>)"].map((text) => [`extra ${text}`, doubled(text)])),
  "missing closing quote": ({ token, text }) => (token === Token.String ? text.slice(0, -1) : undefined),
  "missing opening quote": ({ token, text }) => (token === Token.String ? text.slice(1) : undefined),
  "missing }]": ({ token, text }) => (token === Token.Code ? text.slice(0, -2) : undefined),
  "missing [{": ({ token, text }) => (token === Token.Code ? text.slice(2) : undefined),
  "missing */": ({ text }) => (text.startsWith("/*") ? text.slice(0, -2) : undefined),
  "missing #endif": missing("#endif"),
  "misspelt keyword": misspelt(({ text }) => KEYWORD.test(text)),
  "misspelt operator": misspelt(({ token }) => token === Token.Operator),
  "misspelt parent": misspelt((word, before, after) => isName(word) && before === ":" && /^[<;,{]$/.test(after)),
  "misspelt field": misspelt((word, before) => isName(word) && before === "let"),
  "misspelt value": misspelt(
    (word, before, after) => isName(word) && /^[[(<,]$/.test(before) && /^[\]),>]$/.test(after),
  ),
};

export const SLIP_KINDS = Object.keys(RULES);

/** Every place in a file at which each kind of slip fits. */
export function slipsIn(path: string, source: string): Slip[] {
  const scanner = new Scanner(source);
  const words: Word[] = [];
  for (let token = scanner.next(); token !== Token.End; token = scanner.next())
    words.push({ token, text: source.slice(scanner.start, scanner.end), start: scanner.start, end: scanner.end });
  return words.flatMap((word, at) =>
    SLIP_KINDS.flatMap((kind) => {
      const text = RULES[kind](word, words[at - 1]?.text, words[at + 1]?.text);
      return text === undefined ? [] : [{ kind, path, start: word.start, end: word.end, text }];
    }),
  );
}
