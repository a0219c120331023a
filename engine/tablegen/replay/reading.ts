import type { Variable } from "../context.ts";
import { RecordKind, TableRecord } from "../records/record.ts";
import { siteIn } from "../resolve/bindings.ts";
import { fold, foldInstance } from "../resolve/resolve.ts";
import { Kind, type Value } from "../values/value.ts";
import { EntryKind, type Expression, type LogEntry } from "../history/expression-log.ts";
import type { PlacedValues } from "./placed-values.ts";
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
    this.anyRecord = new TableRecord(RecordKind.Def, values.unset, 0, env.context.blank);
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
    return this.env.context.expressions.outermost(first, end).map((index) => this.readEntry(index));
  }

  private readEntry(index: number): ReadPart {
    const { env, values } = this;
    const entry = env.context.expressions.entry(index);
    if (entry.kind === EntryKind.Inlined) {
      const variable = env.context.variables[entry.written];
      return { entry, parts: [], variable, value: this.read(variable.expression).value };
    }
    const parts = this.readRange(entry.firstPart, index);
    if (entry.kind === EntryKind.Plain || entry.kind === EntryKind.Sliced) {
      return { entry, parts, value: values.adopt(values.byId(entry.result), valuesOf(parts), entry, true) };
    }
    const written = values.adopt(values.byId(entry.written), valuesOf(parts), entry, true);
    const site = siteIn(env, entry.kind === EntryKind.FoldedInRecord ? this.anyRecord : undefined);
    env.clock.now = entry.tick;
    const trace = this.tracer.alone(written, () => {
      if (written.kind === Kind.Instance) return foldInstance(site, written);
      return written.kind === Kind.Operation ? fold(site, written.data, written.operands, written.type) : written;
    });
    return { entry, parts, trace, value: trace.after as Value };
  }
}

function valuesOf(parts: readonly ReadPart[]): Value[] {
  return parts.map(({ value }) => value);
}
