import type { Position } from "../../context/sources.ts";
import type { Expression } from "../history/expression-log.ts";
import * as messages from "../messages.ts";
import { castTo } from "../operators/casts.ts";
import type { Template } from "../records/record.ts";
import type { TemplateArguments } from "../records/template-arguments.ts";
import type { Name } from "../values/names.ts";
import { Kind, type Value } from "../values/value.ts";
import type { Opening, Parser } from "./parser.ts";
import { Token } from "./tokens.ts";
import { parseExpression } from "./values.ts";

interface Passed {
  readonly parameter: number;
  readonly isNamed: boolean;
  /** Of the name, if there is one. */
  readonly position: Position;
  readonly expression: Expression;
}

/** The optional `<...>` after the name of a parent class or multiclass, which began at `start`. */
export function parseArguments<T extends Template>(
  parser: Parser,
  target: T,
  start: Position,
  casts = true,
): TemplateArguments<T> {
  return bind(parser, target, start, parser.lexer.is(Token.Less) ? parsePassed(parser, target) : [], casts);
}

/** `Class<args>` as a value, from the `<`. */
export function parseInstance(parser: Parser, opening: Opening, name: Name): Value {
  const { context, signatures } = parser;
  const target =
    context.classes.get(name.text) ??
    parser.lexer.fail(messages.undefinedName("class", name.text, context.classes.keys()), opening.start);
  context.symbols.add(opening.start, "class", target.position);
  const passed = parsePassed(parser, target);
  const { start, end, expressions, values } = bind(parser, target, opening.start, passed, true);
  const order = passed.map(({ parameter }) => parameter);
  const positionalCount = passed.filter(({ isNamed }) => !isNamed).length;
  const key = `${target.label} ${positionalCount} ${order.slice(positionalCount)}`;
  const signature = signatures.get(key) ?? signatures.size;
  signatures.set(key, signature);
  const written = { target, start, end, expressions, values, order, positionalCount, signature };
  return parser.foldWritten(
    opening,
    parser.values.instance(
      written,
      order.map((parameter) => values[parameter]),
    ),
  );
}

function parsePassed(parser: Parser, target: Template): Passed[] {
  const { lexer } = parser;
  const passed: Passed[] = [];
  lexer.advance();
  if (lexer.accept(Token.Greater)) return passed;
  let hasNamed = false;
  do {
    const parameter = passed.length;
    if (parameter >= target.parameters.length) lexer.fail(messages.tooManyArguments(target));
    const expression = parseExpression(parser, hasNamed ? undefined : target.parameters[parameter].variable.type);
    if (lexer.is(Token.Equals)) {
      passed.push(parseNamed(parser, target, expression));
      hasNamed = true;
    } else {
      if (hasNamed) lexer.fail(messages.positionalAfterNamed(), expression.start);
      passed.push({ parameter, isNamed: false, position: expression.start, expression });
    }
  } while (lexer.accept(Token.Comma));
  lexer.expect(Token.Greater, "or ',' in the template arguments");
  return passed;
}

function parseNamed(parser: Parser, target: Template, { value: name, start }: Expression): Passed {
  const { lexer } = parser;
  if (name.kind !== Kind.String)
    return lexer.fail(messages.wrongValue("the name of a template argument before '='", name), start);
  const parameter = target.parameters.findIndex((each) => each.name.text === name.data);
  if (parameter < 0) lexer.fail(messages.unknownArgument(name.data, target), start);
  parser.context.symbols.add(start, "argument", target.parameters[parameter].position);
  lexer.advance();
  const expression = parseExpression(parser, target.parameters[parameter].variable.type);
  if (expression.value.kind === Kind.Unset) lexer.fail(messages.namedArgumentUnset(), expression.start);
  return { parameter, isNamed: true, position: start, expression };
}

function bind<T extends Template>(
  parser: Parser,
  target: T,
  start: Position,
  passed: readonly Passed[],
  casts: boolean,
): TemplateArguments<T> {
  const { context, lexer } = parser;
  const { parameters } = target;
  const values = parameters.map((parameter) => parameter.defaultValue);
  const cast = casts ? castArguments(parser, target, passed) : passed.map(({ expression }) => expression.value);
  const expressions = parameters.map((): Expression | undefined => undefined);
  passed.forEach(({ parameter, expression }, index) => {
    if (expressions[parameter]) lexer.fail(messages.argumentRepeated(parameters[parameter].variable.data.text), start);
    expressions[parameter] = expression;
    values[parameter] = cast[index];
  });
  parameters.forEach(({ variable, position, defaultExpression }, index) => {
    const hole = expressions[index] ? undefined : holeIn(values[index]);
    if (hole === undefined) return;
    const message = messages.argumentMissing(variable.data.text, defaultExpression && hole);
    context.failAt(message, start, [{ text: "it is declared here", position }]);
  });
  return { target, start, end: Math.max(start, lexer.previousEnd), expressions, values };
}

/** The part that keeps a default from counting: at its top, or in lists, bits, `!cond` and operators of three. */
function holeIn(value: Value): Value | undefined {
  if (value.kind === Kind.Unset) return value;
  if (value.kind === Kind.Operation) {
    const { operator, variables } = value.data;
    if (operator.isNoDefault) return value;
    if (!operator.actsAsContainer && variables.length + value.operands.length !== 3) return undefined;
  } else if (value.kind !== Kind.List && value.kind !== Kind.Bits) return undefined;
  for (const operand of value.operands) {
    const hole = holeIn(operand);
    if (hole) return hole;
  }
  return undefined;
}

/** Reports every argument of the wrong type before it stops. */
function castArguments({ context }: Parser, target: Template, passed: readonly Passed[]): Value[] {
  const cast = passed.map(({ parameter, expression }) =>
    castTo(context, expression.value, target.parameters[parameter].variable.type),
  );
  if (!cast.includes(undefined)) return cast as Value[];
  const last = cast.lastIndexOf(undefined);
  passed.forEach(({ parameter, position, expression }, index) => {
    if (cast[index] !== undefined) return;
    const { data: name, type } = target.parameters[parameter].variable;
    const message = messages.argumentMismatch(name.text, type, expression.value);
    if (index === last) context.failAt(message, position);
    context.error(message, position);
  });
  return [];
}
