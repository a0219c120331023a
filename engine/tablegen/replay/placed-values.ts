import type { ByteString } from "../../context/bytes.ts";
import type { Span } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import type { Type } from "../values/types.ts";
import { ValuePool } from "../values/value-pool.ts";
import { Kind, newValue, type Value } from "../values/value.ts";

/** A stretch of a string, with the text that gave it. */
export interface Piece {
  readonly text: ByteString;
  readonly span: Span | undefined;
}

/**
 * Makes copies of uniqued values, with the same ids, each of which stands for one occurrence and can have a span.
 * Operators pass their operands on, so spans follow values through every fold with no help from the operators.
 */
export class PlacedValues extends ValuePool {
  private readonly spans = new WeakMap<Value, Span>();
  readonly pieces = new WeakMap<Value, readonly Piece[]>();

  constructor(context: TableGenContext) {
    super(context.types, context.values.shortcuts, context.values);
  }

  /** Something that the engine wrapped around a value, such as a cast, stands where that value does. */
  spanOf(value: Value): Span | undefined {
    return this.spans.get(value) ?? (value.operands.length === 1 ? this.spanOf(value.operands[0]) : undefined);
  }

  /** Gives the value a span, unless it has one. */
  place(value: Value, span: Span | undefined): Value {
    if (span === undefined || this.spans.has(value)) return value;
    const copy = value === this.byId(value.id) ? copyOf(value, value.operands) : value;
    this.spans.set(copy, span);
    return copy;
  }

  /** A placed copy that holds the given occurrences, in their order, wherever it holds their values. */
  adopt(value: Value, occurrences: readonly Value[], span: Span, isAroundThem = false): Value {
    const waiting = new Map<number, Value[]>();
    // Braces and slices take bits values apart, and hold their bits in the opposite order to the text.
    const offered = occurrences.flatMap((each) =>
      each.kind === Kind.Bits ? [each, ...each.operands.toReversed()] : [each],
    );
    for (const occurrence of value.kind === Kind.Bits ? offered : offered.reverse()) {
      if (!waiting.get(occurrence.id)?.push(occurrence)) waiting.set(occurrence.id, [occurrence]);
    }
    const copies = new Map<Value, Value>();
    const around = (whole: Value): Value => this.place(copyOf(whole, whole.operands.map(visit)), span);
    const visit = (part: Value): Value => {
      const matches = waiting.get(part.id);
      if (matches) return matches.length > 1 ? (matches.pop() as Value) : matches[0];
      if (!copies.has(part)) copies.set(part, part.mask === 0 ? this.place(part, span) : around(part));
      return copies.get(part) as Value;
    };
    return isAroundThem ? around(value) : visit(value);
  }

  protected override compose(
    kind: Kind,
    tag: number,
    data: Value["data"],
    type: Type,
    operands: readonly Value[],
  ): Value {
    const uniqued = operands.map((operand) => this.byId(operand.id));
    const value = super.compose(kind, tag, data, type, uniqued);
    return copyOf(value, operands, kind === Kind.Instance ? data : value.data);
  }
}

/** @param data Differs for an occurrence of `Class<args>`, which has its own place and its own arguments' texts. */
export function copyOf(value: Value, operands: readonly Value[], data = value.data): Value {
  const { id, kind, type, mask, tag } = value;
  return newValue(id, kind, type, mask, tag, data, operands);
}
