import type { Position } from "../../context/sources.ts";
import { NOT_FOUND } from "../update/earlier-units.ts";
import type { Tracker } from "../update/tracker.ts";
import type { Unit } from "../update/unit.ts";
import { NeedsFreshLoad, type Updater } from "../update/updater.ts";
import type { Parser } from "./parser.ts";
import { Token } from "./tokens.ts";

/** Leaves the context as if the text ended before this unit. */
export class EndedEarly extends Error {}

/** Evaluates what `read` reads as one unit, or in an update does again what that unit did. */
export function readUnit(parser: Parser, read: (parser: Parser) => void): void {
  const { tracker } = parser.context;
  if (tracker === undefined || tracker.open !== undefined) read(parser);
  else if (parser.endsEarly?.(tracker.units.length)) throw new EndedEarly();
  else if (parser.updater === undefined || !reuse(parser, tracker, parser.updater)) track(parser, tracker, read);
}

function track(parser: Parser, tracker: Tracker, read: (parser: Parser) => void): void {
  const { lexer, scope } = parser;
  const keyword = lexer.token;
  const localCount = scope.locals?.size ?? 0;
  const { file } = lexer;
  const unit = tracker.beginUnit(lexer.start);
  unit.followsDirectly = followsDirectly(parser, tracker);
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
    tracker.endUnit(file, unit.isReusable ? lexer.previousEnd : unit.start);
  }
  unit.linkedAfter = parser.linkedLets;
  unit.lastToken = lexer.previousToken;
  unit.continuations = continuationsOf(keyword, unit.lastToken);
  if (unit.continuations.includes(lexer.token)) unit.isReusable = false;
  if (scope.locals && scope.locals.size > localCount) unit.locals = [...scope.locals.values()].slice(localCount);
  if (unit.locals.length > 0) unit.followsDirectly = false;
  if (keyword === Token.Let || unit.locals.length > 0) tracker.surroundings = unit;
}

function followsDirectly({ lexer }: Parser, { units, surroundings }: Tracker): boolean {
  const last = units.all.at(-1);
  if (last === undefined || last === surroundings || lexer.is(Token.Let)) return false;
  return last.start + last.length === lexer.previousEnd && lexer.breaks.at(-1) !== lexer.previousEnd;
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
  const { earlier } = updater;
  const { file, start, token: keyword } = lexer;
  const index = keyword === Token.Invalid ? NOT_FOUND : earlier.take(file, start - file.base, tracker.surroundings);
  if (index === NOT_FOUND) return false;
  const unit = earlier.list.all[index];
  if (unit.linkedBefore !== parser.linkedLets || !updater.canReuse(index)) return false;
  const isUnchanged = earlier.isInUnchangedFile(index, file);
  if (!isUnchanged && unit.continuations.includes(lexer.peekAt(start + unit.length))) return false;
  unit.followsDirectly = unit.locals.length === 0 && followsDirectly(parser, tracker);
  reuseRun(parser, updater, index, isUnchanged);
  if (keyword === Token.Let) parser.lets.push(...context.lets.slice(unit.firstLet));
  for (const variable of unit.locals) (parser.scope.locals ??= new Map()).set(variable.name, variable);
  if (keyword === Token.Let || unit.locals.length > 0) tracker.surroundings = unit;
  return true;
}

/** In a file that has not changed, it goes on through the units that follow directly, without reading a token. */
function reuseRun(parser: Parser, updater: Updater, first: number, isUnchanged: boolean): void {
  const { lexer } = parser;
  const { earlier } = updater;
  const { all, starts } = earlier.list;
  const { file } = lexer;
  const distance = lexer.start - starts[first];
  for (let index = first; ; earlier.claim(++index)) {
    const unit = all[index];
    const start = starts[index] + distance;
    const next = isUnchanged ? earlier.follower(index) : undefined;
    // What the look ahead reports comes before the unit's own warnings. Up to a follower it reports nothing.
    if (next === undefined) skip(parser, unit, start);
    updater.reuse(index, file, start);
    parser.linkedLets = unit.linkedAfter;
    if (next === undefined) return;
    if (next.linkedBefore !== parser.linkedLets || !updater.canReuse(index + 1)) return skip(parser, unit, start);
  }
}

function skip({ lexer }: Parser, { length, lastToken, continuations }: Unit, start: Position): void {
  lexer.skipTo(start + length, lastToken as Token);
  // Only behind a directive or in another file, where the look ahead does not go.
  if (continuations.includes(lexer.token)) throw new NeedsFreshLoad();
}
