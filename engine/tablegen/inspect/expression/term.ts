import type { TableGenContext } from "../../context.ts";
import { EventKind, type HistoryEvent } from "../../history/events.ts";
import type { Expression } from "../../history/expression-log.ts";
import type { Route } from "../../history/writes.ts";
import { COND, IF } from "../../operators/conditionals.ts";
import type { Form } from "../../operators/operator.ts";
import type { TableRecord } from "../../records/record.ts";
import type { TemplateArguments } from "../../records/template-arguments.ts";
import { Carrier } from "../../replay/carry.ts";
import { toBindings } from "../../replay/event-bindings.ts";
import { resolveOrKeep } from "../../replay/replay-environment.ts";
import type { Name } from "../../values/names.ts";
import { numberOf } from "../../values/numbers.ts";
import { ValuePool } from "../../values/value-pool.ts";
import { isConcrete, type Value } from "../../values/value.ts";
import { insideOf, writtenOf, type Written } from "./written.ts";

/** Holds what one question works out, so that the context stays as it is. */
export class Evaluation {
  readonly values: ValuePool;
  private readonly carriers = new Map<TableRecord, Carrier>();

  constructor(readonly context: TableGenContext) {
    this.values = new ValuePool(context.types, context.values.shortcuts, context.values);
  }

  carrierOf(record: TableRecord): Carrier {
    let carrier = this.carriers.get(record);
    if (carrier === undefined) this.carriers.set(record, (carrier = new Carrier(this.context, this.values)));
    return carrier;
  }
}

/** The record that expressions are evaluated for. */
export interface Holder {
  readonly evaluation: Evaluation;
  readonly record: TableRecord;
  /** For an instance, the `Class<args>` that led to it. */
  readonly call?: Term;
  /** For an instance that is explained by itself, the text of the use that was asked about. */
  readonly use?: TemplateArguments;
}

/** The indexes that lead down to a part of a value: of operands, and last of a bit or of a string's byte. */
export type Path = readonly number[];

/** A part of what a term comes to. */
export interface Spot {
  readonly term: Term;
  readonly path: Path;
}

/** A variable of `!foreach` or the like. Outside its rounds it has no value. */
export interface RoundVariable {
  readonly name: Name;
  readonly value?: Value;
  readonly source?: Spot;
}

/** Where an expression stands in a record's history. The passes after that give its names their values. */
export interface Scope {
  readonly holder: Holder;
  readonly event: HistoryEvent;
  readonly route?: Route;
  /** Innermost first. */
  readonly variables?: readonly RoundVariable[];
}

export function termOf(expression: Expression, scope: Scope): Term {
  return new Term(writtenOf(scope.holder.evaluation.context, expression), scope);
}

/** A piece of text, for one record. */
export class Term {
  private worked: { readonly final: Value | undefined } | undefined;
  private inside: { readonly operands: readonly Term[]; readonly others: readonly Term[] } | undefined;

  constructor(
    readonly written: Written,
    readonly scope: Scope,
    /** It is no operand, but what the operands are made from, as is the key of a `!switch`. */
    readonly isKey = false,
  ) {}

  get context(): TableGenContext {
    return this.scope.holder.evaluation.context;
  }

  /** The operator, if it is one. */
  get form(): Form | undefined {
    return this.written.form === "operation" ? (this.written.unfolded.data as Form) : undefined;
  }

  /** What it came to. None if that differs from round to round, or cannot be told. */
  get final(): Value | undefined {
    return (this.worked ??= { final: this.evaluate() }).final;
  }

  /** See `Inside`. */
  get operands(): readonly Term[] {
    return this.open().operands;
  }

  get others(): readonly Term[] {
    return this.open().others;
  }

  /** For `!if`, `!cond` and `!switch`, the index of the operand that is its value, if that is decided. */
  get taken(): number | undefined {
    const operator = this.form?.operator;
    if (operator !== IF && operator !== COND) return undefined;
    for (let index = 0; index < this.operands.length; index += 2) {
      const { final } = this.operands[index];
      const truth = final && numberOf(final);
      if (truth === undefined) return undefined;
      if (truth !== 0) return index + 1;
      if (operator === IF) return 2;
    }
    return undefined;
  }

  /** The scope of an operator's body. */
  scopeWith(variables: readonly RoundVariable[]): Scope {
    const outer = this.scope.variables?.filter(({ name }) => !variables.some((own) => own.name === name)) ?? [];
    return { ...this.scope, variables: [...variables, ...outer] };
  }

  private open(): NonNullable<Term["inside"]> {
    if (this.inside) return this.inside;
    const { operands, others } = insideOf(this.context, this.scope.holder.evaluation.values, this.written);
    const names = this.form?.variables ?? [];
    const terms: Term[] = [];
    // An argument that is not passed leaves a hole.
    operands.forEach((operand, index) => {
      const isBody = names.length > 0 && index === operands.length - 1;
      if (operand)
        terms[index] = new Term(operand, isBody ? this.scopeWith(names.map((name) => ({ name }))) : this.scope);
    });
    return (this.inside = { operands: terms, others: others.map((other) => new Term(other, this.scope, true)) });
  }

  private evaluate(): Value | undefined {
    const { value } = this.written;
    if (isConcrete(value)) return value;
    const { holder, event, route, variables = [] } = this.scope;
    const { record, evaluation } = holder;
    const carrier = evaluation.carrierOf(record);
    const used = variables.filter(({ name }) => evaluation.values.freeNames.of(value).includes(name));
    if (!used.every(hasValue)) return undefined;
    const finalAt = (tick: number): Value => {
      const bound = carrier.visit(() => {
        // A lookup that finds nothing waits for the final pass, so that is the time that counts.
        carrier.clock.now = tick;
        return used.length > 0 ? resolveOrKeep(value, toBindings(used).newPass(carrier, record)) : value;
      });
      return carrier.carry(record, [bound], event, route, tick)[0];
    };
    const end = Math.min(record.tick - 1, carrier.clock.now);
    const start = record.history?.kind === EventKind.Finish ? carrier.clock.tickOf(record.history.moment) : end;
    const final = finalAt(end);
    // `!instances` sees the records that the final pass has made so far, and only the steps know how far that was.
    return start >= end || finalAt(start).id === final.id ? final : undefined;
  }
}

function hasValue(variable: RoundVariable): variable is RoundVariable & { value: Value } {
  return variable.value !== undefined;
}
