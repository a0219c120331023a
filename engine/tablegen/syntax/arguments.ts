import type { Position } from "../../context/sources.ts";
import { EntryKind, type Expression } from "../history/expression-log.ts";
import * as messages from "../messages.ts";
import { castTo } from "../operators/casts.ts";
import type { TableClass, Template } from "../records/record.ts";
import type { Spelling, TemplateArguments } from "../records/template-arguments.ts";
import type { Name } from "../values/names.ts";
import { NO_VALUES, noValuesYet } from "../values/operand-lists.ts";
import { Kind, type Value } from "../values/value.ts";
import type { Opening, Parser } from "./parser.ts";
import { Token } from "./tokens.ts";
import { parseExpression } from "./values.ts";

/** The arguments read so far, by parameter. */
interface Passed {
  readonly expressions: (Expression | undefined)[];
  positionalCount: number;
  /** The named ones in the order written, which few uses have. */
  named: readonly Named[] | undefined;
}

interface Named {
  readonly parameter: number;
  readonly position: Position;
  readonly expression: Expression;
}

const NO_NAMED: readonly Named[] = [];
const NO_EXPRESSIONS: never[] = [];

/** The optional `<...>` after the name of a parent class or multiclass, which began at `start`. */
export function parseArguments<T extends Template>(
  parser: Parser,
  target: T,
  start: Position,
  casts = true,
): TemplateArguments<T> {
  const passed = parsePassed(parser, target);
  const values = bind(parser, target, start, passed, casts);
  const end = Math.max(start, parser.lexer.previousEnd);
  return parser.keepSpan({ target, start, end, expressions: passed.expressions, values });
}

/** `Class<args>` as a value, from the `<`. */
export function parseInstance(parser: Parser, opening: Opening, name: Name): Value {
  const { context, lexer } = parser;
  const { start } = opening;
  const target =
    context.namespace.useClass(name) ??
    lexer.fail(messages.undefinedName("class", name.text, context.classes.keys()), start);
  context.symbols.add(start, "class", target.position);
  const passed = parsePassed(parser, target);
  const values = bind(parser, target, start, passed, true);
  const { expressions, positionalCount } = passed;
  for (const expression of expressions) if (expression) logArgument(parser, expression);
  const { order, signature } = spellingOf(parser, target, passed);
  const written = parser.keepSpan({
    target,
    start,
    end: Math.max(start, lexer.previousEnd),
    expressions,
    values,
    order,
    positionalCount,
    signature,
  });
  const operands = noValuesYet();
  for (let index = 0; index < order.length; index++) operands.push(values[order[index]]);
  const instance = parser.values.instance(written, operands);
  context.tracker?.formed(instance, written);
  return parser.foldWritten(opening, instance);
}

/** Shared by all uses of the class that pass the same arguments in the same way. */
function spellingOf(parser: Parser, target: TableClass, { positionalCount, named }: Passed): Spelling {
  const key = named === undefined ? positionalCount : `${positionalCount} ${named.map(({ parameter }) => parameter)}`;
  let spelling = target.spellings?.get(key);
  if (spelling === undefined) {
    const order = [...Array(positionalCount).keys(), ...(named ?? []).map(({ parameter }) => parameter)];
    (target.spellings ??= new Map()).set(key, (spelling = { order, signature: parser.context.spellingCount++ }));
  }
  return spelling;
}

/** An instance's value is shared, and keeps only the place of its first use. */
function logArgument(parser: Parser, { start, end, value }: Expression): void {
  parser.log(EntryKind.Argument, { start, firstEntry: parser.context.expressions.length }, value.id, value, end);
}

function parsePassed(parser: Parser, target: Template): Passed {
  const { lexer } = parser;
  const { parameters } = target;
  const passed: Passed = {
    expressions: parameters.length === 0 ? NO_EXPRESSIONS : new Array<Expression | undefined>(parameters.length),
    positionalCount: 0,
    named: undefined,
  };
  if (!lexer.accept(Token.Less) || lexer.accept(Token.Greater)) return passed;
  do {
    const index = passed.positionalCount + (passed.named?.length ?? 0);
    if (index >= parameters.length) lexer.fail(messages.tooManyArguments(target));
    const expression = parseExpression(parser, passed.named ? undefined : parameters[index].variable.type);
    if (lexer.is(Token.Equals)) passed.named = [...(passed.named ?? []), parseNamed(parser, target, expression)];
    else if (passed.named) lexer.fail(messages.positionalAfterNamed(), expression.start);
    else passed.expressions[passed.positionalCount++] = expression;
  } while (lexer.accept(Token.Comma));
  lexer.expect(Token.Greater, "or ',' in the template arguments");
  return passed;
}

function parseNamed(parser: Parser, target: Template, { value: name, start }: Expression): Named {
  const { lexer } = parser;
  if (name.kind !== Kind.String)
    return lexer.fail(messages.wrongValue("the name of a template argument before '='", name), start);
  const parameter = target.parameters.findIndex((each) => each.name.text === name.data);
  if (parameter < 0) lexer.fail(messages.unknownArgument(name.data, target), start);
  parser.context.symbols.add(start, "argument", target.parameters[parameter].position);
  lexer.advance();
  const expression = parseExpression(parser, target.parameters[parameter].variable.type);
  if (expression.value.kind === Kind.Unset) lexer.fail(messages.namedArgumentUnset(), expression.start);
  return { parameter, position: start, expression };
}

function placeNamed(parser: Parser, target: Template, start: Position, passed: Passed, casts: boolean): void {
  const { expressions, named = NO_NAMED } = passed;
  for (const { parameter, expression } of named) {
    const { data: name, type } = target.parameters[parameter].variable;
    if (expressions[parameter] || (casts && !castTo(parser.context, expression.value, type))) {
      if (casts) failOnMismatches(parser, target, passed);
      parser.lexer.fail(messages.argumentRepeated(name.text), start);
    }
    expressions[parameter] = expression;
  }
}

/** Gives the value of each parameter, and puts the named arguments among `passed.expressions`. */
function bind(parser: Parser, target: Template, start: Position, passed: Passed, casts: boolean): readonly Value[] {
  const { context } = parser;
  const { parameters } = target;
  const { expressions } = passed;
  if (parameters.length === 0) return NO_VALUES;
  if (passed.named !== undefined) placeNamed(parser, target, start, passed, casts);
  const values = target.defaults();
  for (let index = 0; index < parameters.length; index++) {
    const written = expressions[index]?.value;
    if (written === undefined) continue;
    const value = casts ? castTo(context, written, parameters[index].variable.type) : written;
    if (value === undefined) failOnMismatches(parser, target, passed);
    values[index] = value as Value;
  }
  for (let index = passed.positionalCount; index < parameters.length; index++) {
    const hole = expressions[index] ? undefined : holeIn(values[index]);
    if (hole === undefined) continue;
    const { variable, position, defaultExpression } = parameters[index];
    context.failAt(messages.argumentMissing(variable.data.text, defaultExpression && hole), start, [
      { text: "it is declared here", position },
    ]);
  }
  return values;
}

/** The part that keeps a default from counting: at its top, or in lists, bits, `!cond` and operators of three. */
function holeIn(value: Value, seen?: Set<Value>): Value | undefined {
  if (value.kind === Kind.Unset) return value;
  if (value.kind === Kind.Operation) {
    const { operator, variables } = value.data;
    if (operator.isNoDefault) return value;
    if (!operator.actsAsContainer && variables.length + value.operands.length !== 3) return undefined;
  } else if (value.kind !== Kind.List && value.kind !== Kind.Bits) return undefined;
  for (const operand of value.operands) {
    // A shared part can be reached by exponentially many paths.
    if (seen?.has(operand)) continue;
    if (operand.operands.length > 0) (seen ??= new Set()).add(operand);
    const hole = holeIn(operand, seen);
    if (hole) return hole;
  }
  return undefined;
}

/** Reports every argument of the wrong type, and then stops if there is one. */
function failOnMismatches(
  { context }: Parser,
  target: Template,
  { expressions, positionalCount, named = NO_NAMED }: Passed,
): void {
  const positional = (expressions.slice(0, positionalCount) as Expression[]).map((expression, parameter) => ({
    parameter,
    position: expression.start,
    expression,
  }));
  const wrong = [...positional, ...named].filter(
    ({ parameter, expression }) => !castTo(context, expression.value, target.parameters[parameter].variable.type),
  );
  if (wrong.length === 0) return;
  // One argument too few, or two in the wrong order, put several in the wrong place.
  const [first, ...others] = wrong.map(({ parameter, position, expression }) => {
    const { data: name, type } = target.parameters[parameter].variable;
    return { message: messages.argumentMismatch(name.text, type, expression.value), position };
  });
  const notes = others.map(({ message, position }) => ({ text: message.text, position }));
  context.failAt(first.message, first.position, notes);
}
