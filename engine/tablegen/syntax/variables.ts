import type { Position } from "../../context/sources.ts";
import type { Expression } from "../history/expression-log.ts";
import * as messages from "../messages.ts";
import type { Variable } from "../records/namespace.ts";
import { failRedefined } from "../records/redefinition.ts";
import type { Name } from "../values/names.ts";
import { TypeKind } from "../values/types.ts";
import type { Value } from "../values/value.ts";
import type { Parser } from "./parser.ts";
import { parseStatements } from "./statements.ts";
import { Token } from "./tokens.ts";
import { parseType } from "./types.ts";
import { parseExpression } from "./values.ts";

export function parseDefvar(parser: Parser): void {
  const { lexer, scope, record, context } = parser;
  lexer.advance();
  const name = lexer.identifier("a name after 'defvar'");
  const position = lexer.start;
  const isGlobal = scope.parent === undefined;
  if (scope.locals?.has(name)) lexer.fail(messages.alreadyDefined("a local variable", name.text));
  if (record && record.layout.slotOf(name) >= 0) lexer.fail(messages.alreadyDefined("a field", name.text));
  if (isGlobal) requireFreeGlobal(parser, name);
  else name.isLocal = true;
  lexer.advance();
  lexer.expect(Token.Equals, "after the variable's name");
  const expression = parseExpression(parser);
  lexer.expect(Token.Semicolon, "after the defvar");
  const variable = addVariable(parser, "defvar", name, position, expression);
  if (isGlobal) context.namespace.makeGlobal(variable);
  else (scope.locals ??= new Map()).set(name, variable);
}

export function parseDefset(parser: Parser): void {
  const { lexer, context } = parser;
  lexer.advance();
  const typePosition = lexer.start;
  const type = parseType(parser);
  if (type.kind !== TypeKind.List) return lexer.fail(messages.expected("a list type", type.text), typePosition);
  const name = lexer.identifier("a name for the defset");
  const position = lexer.start;
  requireFreeGlobal(parser, name);
  lexer.advance();
  lexer.expect(Token.Equals, "after the defset's name");
  const members: Value[] = [];
  context.openDefsets.push({ position: typePosition, elementType: type.element, members });
  const failedCount = context.failures.statements.length;
  parseStatements(parser);
  context.openDefsets.pop();
  const failed = context.failures.statements.at(failedCount);
  if (failed) return context.failures.lose({ pattern: name.text, kind: "variable" }, failed.cause);
  const expression = parser.close(
    { start: position, firstEntry: context.expressions.length },
    parser.values.list(members, type.element),
    position + name.text.length,
  );
  // A variable of this name inside the defset keeps it, as in the reference.
  if (!context.namespace.findGlobal(name))
    context.namespace.makeGlobal(addVariable(parser, "defset", name, position, expression));
}

export function parseDeftype(parser: Parser): void {
  const { lexer, context } = parser;
  const { namespace } = context;
  lexer.advance();
  const name = lexer.identifier("a name after 'deftype'");
  const position = lexer.start;
  const earlier = namespace.findAlias(name) ?? namespace.findClass(name);
  if (earlier) failRedefined(context, "a type", name.text, earlier.position, position);
  lexer.advance();
  lexer.expect(Token.Equals, "after the type's name");
  const typePosition = lexer.start;
  const type = parseType(parser);
  if (type.kind === TypeKind.Record) lexer.fail(messages.aliasOfClass(type), typePosition);
  namespace.addAlias(name, parser.keepPoint({ type, position }));
  context.symbols.add(position, "type", position);
  lexer.expect(Token.Semicolon, "after the deftype");
}

function requireFreeGlobal({ lexer, context }: Parser, name: Name): void {
  const earlier = context.findDefNamed(name) ?? context.namespace.findGlobal(name);
  if (earlier) failRedefined(context, "a def or a global variable", name.text, earlier.position, lexer.start);
}

function addVariable(
  parser: Parser,
  kind: Variable["kind"],
  name: Name,
  position: Position,
  expression: Expression,
): Variable {
  const { namespace, symbols } = parser.context;
  symbols.add(position, kind, position);
  return parser.keepPoint(namespace.addVariable(kind, name, position, expression));
}
