// What a statement declares, read from its tokens, so that it need not parse.
import { Token } from "../../syntax/tokens.ts";
import type { ScannedFile, ScannedToken } from "../source/scanned-file.ts";
import { findOutsideBrackets, RECORDS, type Statement } from "../source/statements.ts";

const NO_DECLARATIONS: readonly number[] = [Token.Let, Token.Assert, Token.Dump];

/** In indexes of tokens. Its type stands from `first` to just before `name`. */
export interface Declaration {
  readonly kind: "argument" | "field" | "defvar";
  readonly first: number;
  readonly name: number;
  readonly next: number;
}

/** The identifier that ends `TYPE NAME`, or stands before its `=`. */
export function declaredName(tokens: readonly ScannedToken[], first: number, next: number): number | undefined {
  let at = first;
  while (at < next && tokens[at].kind !== Token.Equals) at++;
  do at--;
  while (at >= first && tokens[at].kind === Token.Comment);
  return at >= first && tokens[at].kind === Token.Identifier ? at : undefined;
}

export function parametersIn(scanned: ScannedFile, { kind, at, headEnd }: Statement): Declaration[] {
  const { tokens } = scanned;
  if (kind !== Token.Class && kind !== Token.Multiclass) return [];
  const opener = findOutsideBrackets(tokens, at + 1, [Token.Less, Token.Colon, Token.LeftBrace, Token.Semicolon]);
  if (opener >= headEnd || tokens[opener].kind !== Token.Less) return [];
  return declarationsIn(tokens, opener + 1, headEnd, Token.Comma, Token.Greater).map((each) => ({
    ...each,
    kind: "argument",
  }));
}

/** The fields and variables in the body of a class or def. */
export function membersOf({ tokens }: ScannedFile, { kind, headEnd, next }: Statement): Declaration[] {
  if (!RECORDS.includes(kind) || tokens[headEnd]?.kind !== Token.LeftBrace) return [];
  return declarationsIn(tokens, headEnd + 1, next, Token.Semicolon, Token.RightBrace).map((each) => ({
    ...each,
    kind: tokens[each.first].kind === Token.Defvar ? "defvar" : "field",
  }));
}

function declarationsIn(
  tokens: readonly ScannedToken[],
  from: number,
  to: number,
  separator: Token,
  closer: Token,
): Omit<Declaration, "kind">[] {
  const found = [];
  const end = Math.min(to, tokens.length);
  for (let first = from; first < end;) {
    while (first < end - 1 && tokens[first].kind === Token.Comment) first++;
    const next = Math.min(end, findOutsideBrackets(tokens, first, [separator, closer], [Token.Semicolon]));
    const name = NO_DECLARATIONS.includes(tokens[first].kind) ? undefined : declaredName(tokens, first, next);
    if (name !== undefined && name > first) found.push({ first, name, next });
    if (tokens[next]?.kind !== separator) break;
    first = next + 1;
  }
  return found;
}
