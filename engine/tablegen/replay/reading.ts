import type { Variable } from "../records/namespace.ts";
import { RecordKind, TableRecord } from "../records/record.ts";
import type { InstanceArguments } from "../records/template-arguments.ts";
import { siteIn } from "../resolve/bindings.ts";
import { fold, foldInstance } from "../resolve/resolve.ts";
import { Kind, type InstanceValue, type Value } from "../values/value.ts";
import { EntryKind, type Expression, type LogEntry } from "../history/expression-log.ts";
import { copyOf, type PlacedValues } from "./placed-values.ts";
import type { ReplayEnvironment } from "./replay-environment.ts";
import type { Trace, Tracer } from "./tracer.ts";

/** What the parser did to one stretch of text. */
export interface ReadPart {
  readonly entry: LogEntry;
  readonly parts: readonly ReadPart[];
  readonly value: Value;
  /** For an operator or `Class<args>`. */
  readonly trace?: Trace;
  /** For the name of a `defvar` or `defset`. */
  readonly variable?: Variable;
}

export interface Reading {
  readonly expression: Expression;
  /** Placed. */
  readonly value: Value;
  readonly parts: readonly ReadPart[];
}

/** Goes over the parser's log of an expression again, to give each part its span and to watch the folds. */
export class Rereader {
  private readonly readings = new WeakMap<Expression, Reading>();
  private readonly anyRecord: TableRecord;

  constructor(
    private readonly env: ReplayEnvironment,
    private readonly values: PlacedValues,
    private readonly tracer: Tracer,
  ) {
    this.anyRecord = new TableRecord(RecordKind.Def, values.unset, { start: 0, end: 0 }, env.context.blank);
  }

  read(expression: Expression): Reading {
    let reading = this.readings.get(expression);
    if (reading === undefined) {
      const parts = this.readRange(expression.firstEntry, expression.endEntry);
      reading = { expression, parts, value: this.values.adopt(expression.value, valuesOf(parts), expression) };
      this.readings.set(expression, reading);
    }
    return reading;
  }

  private readRange(first: number, end: number): ReadPart[] {
    const { expressions } = this.env.context;
    return expressions
      .outermost(first, end)
      .filter((index) => expressions.entry(index).kind !== EntryKind.Argument)
      .map((index) => this.readEntry(index));
  }

  private readEntry(index: number): ReadPart {
    const { env, values } = this;
    const entry = env.context.expressions.entry(index);
    if (entry.kind === EntryKind.Inlined) {
      const variable = env.context.namespace.variableNumbered(entry.written);
      return { entry, parts: [], variable, value: this.read(variable.expression).value };
    }
    const parts = this.readRange(entry.firstPart, index);
    if (entry.kind === EntryKind.Plain || entry.kind === EntryKind.Sliced) {
      return { entry, parts, value: values.adopt(values.byId(entry.result), valuesOf(parts), entry, true) };
    }
    const shared = values.byId(entry.written);
    const unfolded =
      shared.kind === Kind.Instance ? copyOf(shared, shared.operands, this.useOf(shared, index)) : shared;
    const written = values.adopt(unfolded, valuesOf(parts), entry, true);
    const site = siteIn(env, entry.kind === EntryKind.FoldedInRecord ? this.anyRecord : undefined);
    env.clock.turnTo(entry.moment);
    const trace = this.tracer.alone(written, () => {
      if (written.kind === Kind.Instance) return foldInstance(site, written);
      return written.kind === Kind.Operation ? fold(site, written.data, written.operands, written.type) : written;
    });
    return { entry, parts, trace, value: trace.after as Value };
  }

  /** The arguments of `Class<args>` as they are written in this entry. */
  private useOf({ data: first }: InstanceValue, index: number): InstanceArguments {
    const log = this.env.context.expressions;
    const entry = log.entry(index);
    const parts = log.outermost(entry.firstPart, index).map((at) => ({ ...log.entry(at), at }));
    const passed = parts.filter(({ kind }) => kind === EntryKind.Argument);
    const expressions = Array.from(first.expressions, (isPassed): Expression | undefined => {
      if (!isPassed) return undefined;
      const { start, end, result } = passed.shift() as LogEntry;
      const own = parts.filter((part) => part.kind !== EntryKind.Argument && part.start >= start && part.end <= end);
      const firstEntry = own.at(0)?.firstPart ?? 0;
      return { value: this.values.byId(result), start, end, firstEntry, endEntry: (own.at(-1)?.at ?? -1) + 1 };
    });
    return { ...first, start: entry.start, end: entry.end, expressions };
  }
}

function valuesOf(parts: readonly ReadPart[]): Value[] {
  return parts.map(({ value }) => value);
}
