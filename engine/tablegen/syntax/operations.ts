import type { Message } from "../../context/diagnostics.ts";
import type { Position } from "../../context/sources.ts";
import type { Expression } from "../history/expression-log.ts";
import * as messages from "../messages.ts";
import type { BoundVariable, FormDetail, OperandReader, Operator, Punctuation } from "../operators/operator.ts";
import { RecordKind, TableRecord } from "../records/record.ts";
import type { Type, TypePool } from "../values/types.ts";
import type { ValuePool } from "../values/value-pool.ts";
import type { Value, VariableValue } from "../values/value.ts";
import type { Opening, Parser } from "./parser.ts";
import { Scope, type Iterator } from "./scope.ts";
import { PUNCTUATION, Token } from "./tokens.ts";
import { parseType } from "./types.ts";
import { parseExpression } from "./values.ts";

/** Hands the text after an operator's name to its type rule. */
export function parseOperation(parser: Parser, opening: Opening, expected: Type | undefined): Value {
  const operator = parser.lexer.operator as Required<Operator>;
  parser.lexer.advance();
  return operator.read(new Reader(parser, operator, opening, expected), operator);
}

class Reader implements OperandReader {
  readonly types: TypePool;
  readonly values: ValuePool;
  readonly position: Position;

  constructor(
    private readonly parser: Parser,
    private readonly operator: Operator,
    private readonly opening: Opening,
    readonly expected: Type | undefined,
  ) {
    this.types = parser.types;
    this.values = parser.values;
    this.position = opening.start;
  }

  get nextPosition(): Position {
    return this.parser.lexer.start;
  }

  expect(punctuation: Punctuation): void {
    if (!this.accept(punctuation)) this.parser.lexer.failExpected(`'${punctuation}' in ${this.operator.name}`);
  }

  accept(punctuation: Punctuation): boolean {
    return this.parser.lexer.accept(PUNCTUATION.get(punctuation) as Token);
  }

  hasTypeArgument(): boolean {
    return this.parser.lexer.is(Token.Less);
  }

  typeArgument(): Type {
    const { lexer } = this.parser;
    lexer.expect(Token.Less, "and a type after the operator");
    if (lexer.is(Token.CodeType)) lexer.fail(messages.codeTypeArgument());
    const type = parseType(this.parser);
    lexer.expect(Token.Greater, "after the type");
    return type;
  }

  operand(expected?: Type): Expression {
    return parseExpression(this.parser, expected);
  }

  variable(): BoundVariable {
    const { lexer, record, context } = this.parser;
    const name = lexer.identifier(`the name of a variable in ${this.operator.name}`);
    const position = lexer.start;
    const isTaken =
      (record?.layout.slotOf(name) ?? -1) >= 0 || this.outerVariables().some(({ variable }) => variable.data === name);
    // The reference notices this a token later, except in `!foldl`.
    if (!isTaken || this.operator.name !== "!foldl") lexer.advance();
    if (isTaken) lexer.fail(messages.variableTaken(name.text));
    name.isLocal = true;
    context.symbols.add(position, "iterator", position);
    return { name, position };
  }

  /**
   * The body counts as part of a record even where there is none, so an `!instances` in it waits. It also sees the
   * class's template arguments before any `defvar` that hides them.
   */
  body(variables: readonly BoundVariable[], types: readonly Type[], expected?: Type): Expression {
    const { parser, values } = this;
    const own = variables.map(({ name, position }, index) => ({
      variable: values.variable(name, types[index]) as VariableValue,
      position,
    }));
    const record =
      parser.record ??
      new TableRecord(RecordKind.AnonymousDef, values.unset, parser.siteAt(this.position), parser.context.blank);
    const scope = new Scope(
      parser.scope,
      record.kind === RecordKind.Multiclass ? undefined : record,
      [...own, ...this.outerVariables()],
      true,
    );
    return parser.within(scope, record, () => parseExpression(parser, expected));
  }

  build(operator: Operator, operands: readonly Value[], type: Type, detail?: FormDetail): Value {
    const { forms } = this.parser.context;
    return this.parser.apply(
      this.opening,
      detail ? forms.detailed(operator, detail) : forms.plain(operator),
      operands,
      type,
    );
  }

  buildPart(
    operator: Operator,
    operands: readonly Value[],
    type: Type,
    first: Expression,
    last: Expression,
  ): Expression {
    const { parser } = this;
    const end = Math.max(first.end, last.end);
    return parser.close(first, parser.apply(first, parser.context.forms.plain(operator), operands, type, end), end);
  }

  fail(message: Message, position?: Position): never {
    return this.parser.lexer.fail(message, position);
  }

  private outerVariables(): readonly Iterator[] {
    const { scope } = this.parser;
    return scope.isOperatorBody ? scope.iterators : [];
  }
}
