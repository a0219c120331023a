import type { ByteString } from "../../context/bytes.ts";
import { Scanner } from "./scanner.ts";
import { KEYWORDS, Token } from "./tokens.ts";

/** A token of text that is not being parsed. */
export interface Word {
  readonly token: Token;
  readonly text: ByteString;
}

/** Passes over comments, and tells keywords from names. */
export function nextToken(scanner: Scanner): Token {
  let token = scanner.next();
  while (token === Token.Comment) token = scanner.next();
  return token === Token.Identifier ? (KEYWORDS.get(scanner.text.slice(scanner.start, scanner.end)) ?? token) : token;
}

export function wordsOf(text: ByteString): Word[] {
  const scanner = new Scanner(text);
  const words: Word[] = [];
  for (let token = nextToken(scanner); token !== Token.End; token = nextToken(scanner))
    words.push({ token, text: text.slice(scanner.start, scanner.end) });
  return words;
}

/** A code block that is not closed runs on to the end of the next one. This is the text between, if there is any. */
export function swallowedBy(code: ByteString): ByteString | undefined {
  const next = code.lastIndexOf("[{");
  if (next <= 0) return undefined;
  const first = code.search(/^[ \t]*(?:def|defm|class|multiclass)\b/m);
  return first >= 0 && first < next ? code.slice(first, next) : undefined;
}
