import type { Message } from "../../context/diagnostics.ts";
import type { Position } from "../../context/sources.ts";
import type { Expression } from "../history/expression-log.ts";
import type { Parts } from "../print/parts.ts";
import type { Pass, Site } from "../resolve/pass.ts";
import type { Name } from "../values/names.ts";
import type { Type, TypePool } from "../values/types.ts";
import type { ValuePool } from "../values/value-pool.ts";
import type { OperationValue, Value } from "../values/value.ts";

/** All there is to know about one operator. */
export interface Operator {
  /** As written, with its `!`. */
  readonly name: string;
  /** Completes "`!name` ...", to explain a fold. */
  readonly does: string;
  /** The type rule: reads the operands and builds the value. None for an operator that has other syntax. */
  readonly read?: (reader: OperandReader, self: Operator) => Value;
  /** The result, or nothing while an operand is not known well enough. */
  readonly fold: (operands: readonly Value[], site: Site, form: Form, type: Type) => Value | undefined;
  /** Where it is not `!name(a, b)`. */
  readonly print?: (operands: readonly Value[], form: Form, type: Type) => Parts;
  /** Where it does not simply resolve every operand and fold. */
  readonly resolve?: (value: OperationValue, pass: Pass) => Value;
  /** Marks beyond those of the operands. */
  readonly marks?: (operands: readonly Value[]) => number;
  /** Why it does not fold, though its operands are resolved. */
  readonly whyStuck?: (operands: readonly Value[], form: Form, type: Type) => string | undefined;
  /** Depends on which records exist, so the final pass tries it again. */
  readonly looksUp?: boolean;
  /** Counts as resolved when its operands are, like a list. */
  readonly actsAsContainer?: boolean;
  /** Inside `bits`, stands as `expression{0}` even when its type is `bit`. */
  readonly indexesItsBit?: boolean;
  /** While unfolded, it does not count as a template argument's default, any more than `?` does. */
  readonly isNoDefault?: boolean;
}

/** Gives every operator the same properties, so that the resolver's reads of them stay fast. */
export function defineOperator(operator: Operator): Operator {
  const { name, does, read, fold, print, resolve, marks, whyStuck } = operator;
  const { looksUp = false, actsAsContainer = false, indexesItsBit = false, isNoDefault = false } = operator;
  return Object.freeze({
    name,
    does,
    read,
    fold,
    print,
    resolve,
    marks,
    whyStuck,
    looksUp,
    actsAsContainer,
    indexesItsBit,
    isNoDefault,
  });
}

/** An operator together with the parts of its syntax that are not values. */
export interface Form {
  readonly id: number;
  readonly operator: Operator;
  /** The names that it binds in its last operand. */
  readonly variables: readonly Name[];
  /** `!isa<T>`, where the result's type does not tell `T`. */
  readonly typeArgument: Type | undefined;
  /** `value.field` */
  readonly field: Name | undefined;
}

export type FormDetail = Partial<Pick<Form, "variables" | "typeArgument" | "field">>;

export class FormPool {
  private readonly plainForms = new Map<Operator, Form>();
  private readonly detailedForms = new Map<string, Form>();

  plain(operator: Operator): Form {
    let form = this.plainForms.get(operator);
    if (form === undefined) this.plainForms.set(operator, (form = this.create(operator, {})));
    return form;
  }

  detailed(operator: Operator, detail: FormDetail): Form {
    const key = `${operator.name} ${detail.field?.id ?? detail.typeArgument?.id ?? detail.variables?.map((name) => name.id)}`;
    let form = this.detailedForms.get(key);
    if (form === undefined) this.detailedForms.set(key, (form = this.create(operator, detail)));
    return form;
  }

  private create(operator: Operator, { variables = [], typeArgument, field }: FormDetail): Form {
    return { id: this.plainForms.size + this.detailedForms.size, operator, variables, typeArgument, field };
  }
}

export interface BoundVariable {
  readonly name: Name;
  readonly position: Position;
}

export type Punctuation = "(" | ")" | "," | ":";

/** What the parser offers to a type rule. It stands just past the operator's name. */
export interface OperandReader {
  readonly types: TypePool;
  readonly values: ValuePool;
  /** The type that the place of the expression calls for, if any. */
  readonly expected: Type | undefined;
  /** Of the operator's name. */
  readonly position: Position;
  /** Of the token that comes next. */
  readonly nextPosition: Position;
  expect(punctuation: Punctuation): void;
  accept(punctuation: Punctuation): boolean;
  hasTypeArgument(): boolean;
  typeArgument(): Type;
  operand(expected?: Type): Expression;
  variable(): BoundVariable;
  /** An operand in which the variables, of those types, can be used. */
  body(variables: readonly BoundVariable[], types: readonly Type[], expected?: Type): Expression;
  /** The value for all that has been read, folded if it can be. */
  build(operator: Operator, operands: readonly Value[], type: Type, detail?: FormDetail): Value;
  /** As `build`, for an operator that is implied by the text from `first` to `last`. */
  buildPart(
    operator: Operator,
    operands: readonly Value[],
    type: Type,
    first: Expression,
    last: Expression,
  ): Expression;
  /** By default at the next token. */
  fail(message: Message, position?: Position): never;
}
