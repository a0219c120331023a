import type { ByteString } from "../../context/bytes.ts";
import type { LostName } from "../recovery/failures.ts";
import type { Word } from "./statement-extent.ts";
import { Token } from "./tokens.ts";

const ENDS_A_NAME = [Token.Colon, Token.Semicolon, Token.LeftBrace];
const OPENERS = [Token.LeftParen, Token.LeftBracket, Token.Less];
const CLOSERS = [Token.RightParen, Token.RightBracket, Token.Greater];

/** What a statement would have defined, from its words alone. */
export function namesDefinedBy(words: readonly Word[], isVariable: (name: ByteString) => boolean): LostName[] {
  const lost: LostName[] = [];
  const variables = new Set<ByteString>();
  const exact = (word: Word | undefined, kind: LostName["kind"]): void => {
    if (word?.token === Token.Identifier) lost.push({ pieces: [word.text], isExact: true, kind });
  };
  // A misspelt keyword.
  if (words[0]?.token === Token.Identifier) exact(words[1], "def");
  let depth = 0;
  let multiclassDepth: number | undefined;
  words.forEach(({ token }, at) => {
    if (token === Token.LeftBrace) depth++;
    else if (token === Token.RightBrace) depth--;
    const endsHere = token === Token.RightBrace || token === Token.Semicolon;
    if (multiclassDepth !== undefined) {
      if (endsHere && depth === multiclassDepth) multiclassDepth = undefined;
      return;
    }
    const next = words.at(at + 1);
    if (token === Token.Multiclass) multiclassDepth = depth;
    if (token === Token.Foreach || token === Token.Defvar) variables.add(next?.text ?? "");
    if (token === Token.Class) exact(next, "class");
    else if (token === Token.Multiclass || token === Token.Deftype) exact(next, "other");
    else if (token === Token.Defvar && (depth === 0 || words[0].token === Token.Defset)) exact(next, "other");
    else if (token === Token.Defset) exact(wordsUntil(words, at, [Token.Equals, Token.LeftBrace]).at(-1), "other");
    else if (token === Token.Def || token === Token.Defm)
      lost.push(
        recordName(token, wordsUntil(words, at, ENDS_A_NAME), (name) => variables.has(name) || isVariable(name)),
      );
  });
  return lost;
}

function wordsUntil(words: readonly Word[], after: number, ends: readonly Token[]): Word[] {
  let end = after + 1;
  while (end < words.length && !ends.includes(words[end].token)) end++;
  return words.slice(after + 1, end);
}

function recordName(keyword: Token, name: readonly Word[], isVariable: (name: ByteString) => boolean): LostName {
  if (name.length === 0)
    return { pieces: ["anonymous_"], isExact: false, kind: keyword === Token.Def ? "anonymous def" : "def" };
  const pieces = pastedParts(name).map(([first, ...rest]) => {
    // A second word on its own is the rest of a statement that lacks its colon or semicolon.
    if (rest.length > 0 && (rest[0].token === Token.Dot || OPENERS.includes(rest[0].token))) return undefined;
    if (first?.token === Token.String) return first.text.includes("\\") ? undefined : first.text.slice(1, -1);
    return first?.token === Token.Identifier && !isVariable(first.text) ? first.text : undefined;
  });
  const known = pieces.filter((piece) => piece !== undefined);
  const isExact = keyword === Token.Def && known.length === pieces.length;
  return { pieces: isExact ? [known.join("")] : known, isExact, kind: "def" };
}

function pastedParts(name: readonly Word[]): Word[][] {
  const parts: Word[][] = [[]];
  let depth = 0;
  for (const word of name) {
    depth += OPENERS.includes(word.token) ? 1 : CLOSERS.includes(word.token) ? -1 : 0;
    if (word.token === Token.Paste && depth === 0) parts.push([]);
    else parts[parts.length - 1].push(word);
  }
  return parts;
}
