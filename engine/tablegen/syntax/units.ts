import type { Tracker } from "../update/tracker.ts";
import type { Unit } from "../update/unit.ts";
import { NeedsFreshLoad, type Updater } from "../update/updater.ts";
import type { Parser } from "./parser.ts";
import { Token } from "./tokens.ts";

/** Evaluates what `read` reads as one unit, or in an update does again what that unit did. */
export function readUnit(parser: Parser, read: (parser: Parser) => void): void {
  const { tracker } = parser.context;
  if (tracker === undefined || tracker.open !== undefined) read(parser);
  else if (parser.updater === undefined || !reuse(parser, tracker, parser.updater)) track(parser, tracker, read);
}

function track(parser: Parser, tracker: Tracker, read: (parser: Parser) => void): void {
  const { lexer, scope } = parser;
  const keyword = lexer.token;
  const localCount = scope.locals?.size ?? 0;
  const unit = tracker.beginUnit(lexer.file, lexer.start);
  unit.linkedBefore = parser.linkedLets;
  const breakCount = lexer.breaks.length;
  try {
    read(parser);
  } catch (error) {
    unit.isReusable = false;
    throw error;
  } finally {
    // Skipping its text would skip the directive or the include.
    if ((lexer.breaks.at(breakCount) ?? lexer.previousEnd) !== lexer.previousEnd) unit.isReusable = false;
    tracker.endUnit(unit.isReusable ? lexer.previousEnd : unit.start);
  }
  unit.linkedAfter = parser.linkedLets;
  unit.lastToken = lexer.previousToken;
  unit.continuations = continuationsOf(keyword, unit.lastToken);
  if (unit.continuations.includes(lexer.token)) unit.isReusable = false;
  if (scope.locals && scope.locals.size > localCount) unit.locals = [...scope.locals.values()].slice(localCount);
  if (keyword === Token.Let || unit.locals.length > 0) tracker.surroundings = unit;
}

const NONE: readonly Token[] = [];
const BLOCK = [Token.LeftBrace];
const SEMICOLON = [Token.Semicolon];
const SEMICOLON_OR_ELSE = [Token.Semicolon, Token.Else];

function continuationsOf(keyword: Token, last: Token): readonly Token[] {
  if (keyword === Token.If || keyword === Token.Foreach) return SEMICOLON_OR_ELSE;
  return last === Token.In ? BLOCK : last === Token.RightBrace ? SEMICOLON : NONE;
}

function reuse(parser: Parser, tracker: Tracker, updater: Updater): boolean {
  const { lexer, context } = parser;
  const { file, start, token: keyword } = lexer;
  const unit = updater.earlier.take(file, start - file.base, tracker.surroundings);
  if (unit === undefined || unit.linkedBefore !== parser.linkedLets || !updater.canReuse(unit)) return false;
  const end = start + unit.end - unit.start;
  if (!updater.earlier.hasSameText(unit.file, file) && unit.continuations.includes(lexer.peekAt(end))) return false;
  lexer.skipTo(end, unit.lastToken as Token);
  // Only behind a directive or in another file, where the look ahead does not go.
  if (unit.continuations.includes(lexer.token)) throw new NeedsFreshLoad();
  updater.reuse(unit, file, start);
  resume(parser, unit);
  if (keyword === Token.Let) parser.lets.push(...context.lets.slice(unit.firstLet));
  if (keyword === Token.Let || unit.locals.length > 0) tracker.surroundings = unit;
  return true;
}

function resume(parser: Parser, { linkedAfter, locals }: Unit): void {
  parser.linkedLets = linkedAfter;
  for (const variable of locals) (parser.scope.locals ??= new Map()).set(variable.name, variable);
}
