import {
  INTEGER,
  MAX_PAYLOAD,
  operand,
  payloadOf,
  tagOf,
  VERBATIM,
  WIDE_INTEGER,
  type Integer,
  type Operand,
} from "../operand.ts";

/** The numbers in fields. Only those too wide for an operand are stored. */
export class Integers {
  private readonly wide: Integer[] = [];
  private readonly indexes = new Map<Integer, number>();
  /** Of flags that are kept as text because one of them is unknown, the bits of the others. */
  readonly knownBits = new Map<Operand, number>();

  operandOf(value: Integer): Operand {
    if (typeof value === "number" && value <= MAX_PAYLOAD && value >= -MAX_PAYLOAD) return operand(INTEGER, value);
    let index = this.indexes.get(value);
    if (index === undefined) this.indexes.set(value, (index = this.wide.push(value) - 1));
    return operand(WIDE_INTEGER, index);
  }

  valueOf(value: Operand): Integer {
    if (tagOf(value) === VERBATIM) return this.knownBits.get(value) ?? 0;
    return tagOf(value) === WIDE_INTEGER ? this.wide[payloadOf(value)] : payloadOf(value);
  }
}
