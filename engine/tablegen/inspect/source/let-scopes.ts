import { toDisplay } from "../../../context/bytes.ts";
import { Token } from "../../syntax/tokens.ts";
import type { Database } from "../../../inspect/database.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { tableGenOf } from "../open.ts";
import { tokenAt, type ScannedFile } from "./scanned-file.ts";

const RECORD_KEYWORDS: readonly number[] = [Token.Class, Token.Def, Token.Defm, Token.Multiclass];
const AFTER_NAME: readonly number[] = [Token.Less, Token.Colon, Token.LeftBrace, Token.Semicolon];
const NAME_LENGTH = 60;

/** Where a let is written: "in class Inst", or for `let ... in` the first statement under it, "around defm ADD". */
export function letScope(database: Database, id: number): string {
  const write = tableGenOf(database).context.lets[id];
  if (!write) throw new QuestionError(`there is no let with the id ${id}`);
  const { scanned, index } = tokenAt(database, write.position);
  const isOuter = write.place === "outer";
  const keyword = isOuter ? firstUnder(scanned, index) : lastBefore(scanned, index);
  return keyword === undefined ? "" : `${isOuter ? "around" : "in"} ${heading(scanned, keyword)}`;
}

/** A body holds no statements, so the last one to begin is the one around the let. */
function lastBefore({ tokens }: ScannedFile, index: number): number | undefined {
  for (let at = index; at >= 0; at--) if (RECORD_KEYWORDS.includes(tokens[at].kind)) return at;
  return undefined;
}

function firstUnder(scanned: ScannedFile, index: number): number | undefined {
  const { tokens } = scanned;
  let at = index;
  while (at < tokens.length && tokens[at].kind !== Token.In) at++;
  const isBlock = scanned.beside(at, 1)?.kind === Token.LeftBrace;
  for (let depth = 0; at < tokens.length; at++) {
    const { kind } = tokens[at];
    if (RECORD_KEYWORDS.includes(kind)) return at;
    if (kind === Token.LeftBrace) depth++;
    if (kind === Token.RightBrace && --depth === 0 && isBlock) break;
  }
  return undefined;
}

/** The keyword and the name as written. An anonymous def goes by its first parent. */
function heading(scanned: ScannedFile, keyword: number): string {
  const { tokens } = scanned;
  const isAnonymous = scanned.beside(keyword, 1)?.kind === Token.Colon;
  let name = "";
  for (let at = keyword + 1; at < tokens.length && name.length < NAME_LENGTH; at++) {
    const token = tokens[at];
    if (isAnonymous && name === "" && token.kind === Token.Colon) name = ": ";
    else if (AFTER_NAME.includes(token.kind)) break;
    else if (token.kind !== Token.Comment) name += scanned.textOf(token);
  }
  return toDisplay(`${scanned.textOf(tokens[keyword])} ${name.slice(0, NAME_LENGTH)}`).trim();
}
