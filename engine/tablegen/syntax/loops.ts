import type { LoopHead } from "../history/events.ts";
import type { Expression } from "../history/expression-log.ts";
import * as messages from "../messages.ts";
import { IF } from "../operators/conditionals.ts";
import type { Loop } from "../records/expansion.ts";
import { siteIn } from "../resolve/bindings.ts";
import { fold } from "../resolve/resolve.ts";
import { NO_VALUES } from "../values/operand-lists.ts";
import { TypeKind, type ListType } from "../values/types.ts";
import { Kind, type Value, type VariableValue } from "../values/value.ts";
import type { Parser } from "./parser.ts";
import { parseRangeList, parseRangePiece } from "./ranges.ts";
import { Scope } from "./scope.ts";
import { addEntry, addMaker, parseBlock } from "./statements.ts";
import { Token } from "./tokens.ts";
import { parseExpression, parseValue } from "./values.ts";

export function parseForeach(parser: Parser): void {
  const { lexer } = parser;
  const position = lexer.start;
  lexer.advance();
  const name = lexer.identifier("the name of a variable after 'foreach'");
  name.isLocal = true;
  const namePosition = lexer.start;
  parser.context.symbols.add(namePosition, "iterator", namePosition);
  lexer.advance();
  lexer.expect(Token.Equals, "after the loop's variable");
  const source = parseLoopList(parser);
  lexer.expect(Token.In, "after the loop's list");
  const iterator = parser.values.variable(name, (source.value.type as ListType).element) as VariableValue;
  const scope = new Scope(parser.scope, undefined, [{ variable: iterator, position: namePosition }]);
  parseLoopBody(parser, { kind: "foreach", position, iterator, source, makers: [] }, source.value, scope);
}

function parseLoopList(parser: Parser): Expression {
  const { lexer, values } = parser;
  const opening = parser.open();
  let numbers: number[] = [];
  if (lexer.accept(Token.LeftBrace)) {
    numbers = parseRangeList(parser);
    lexer.expect(Token.RightBrace, "after the range");
  } else {
    const first = parseValue(parser);
    if (first.type.kind === TypeKind.List) return parser.close(opening, first);
    if (first.kind === Kind.Unset) lexer.fail(messages.wrongValue("a list or a range", first), opening.start);
    parseRangePiece(parser, numbers, first);
  }
  return parser.close(
    opening,
    values.list(
      numbers.map((number) => values.int(number)),
      parser.types.int,
    ),
  );
}

/** Each branch runs as a loop over a list of one item or none. */
export function parseIf(parser: Parser): void {
  const { lexer, values, types, context } = parser;
  const position = lexer.start;
  lexer.advance();
  const source = parseExpression(parser);
  lexer.expect(Token.Then, "after the condition");
  const once = values.list([values.oneBit], types.bit);
  const never = values.list(NO_VALUES, types.bit);
  const parseBranch = (kind: "then" | "else", ifTrue: Value, ifFalse: Value): void => {
    const list = fold(siteIn(context, undefined), context.forms.plain(IF), [source.value, ifTrue, ifFalse], once.type);
    parseLoopBody(parser, { kind, position, iterator: undefined, source, makers: [] }, list, new Scope(parser.scope));
  };
  parseBranch("then", once, never);
  if (lexer.accept(Token.Else)) parseBranch("else", never, once);
}

function parseLoopBody(parser: Parser, head: LoopHead, list: Value, scope: Scope): void {
  const loop: Loop = { kind: "loop", head: parser.keepPoint(head), list, entries: [], delay: 0 };
  parser.loops.push(loop);
  parser.within(scope, undefined, () => parseBlock(parser));
  parser.loops.pop();
  addMaker(parser, head);
  addEntry(parser, loop);
}
