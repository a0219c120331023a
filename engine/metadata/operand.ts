/**
 * What a node holds, as one small integer: a tag in the low bits, and above it a number or an index into one of the
 * context's pools. Everything behind an operand is uniqued, so equal operands are equal integers.
 */
export type Operand = number;

/** A row of a context's node table. */
export type NodeId = number;
export const NO_NODE: NodeId = 0;

export const NODE = 0;
export const STRING = 1;
/** A number, name or flag set of a specialized node, held in place. */
export const INTEGER = 2;
/** The same, when it does not fit. */
export const WIDE_INTEGER = 3;
export const CONSTANT = 4;
/** A function's value, in a `DIArgList`. */
export const LOCAL = 5;
/** Text that is kept as written, where a field or a name is not known. */
export const VERBATIM = 6;

const TAG_BITS = 3;
const TAG_MASK = 7;

/** Operands stay within the 31 bits of Electron's small integers. */
export const MAX_PAYLOAD = 2 ** 27 - 1;

export const NULL: Operand = 0;

export function operand(tag: number, payload: number): Operand {
  return (payload << TAG_BITS) | tag;
}

export function tagOf(value: Operand): number {
  return value & TAG_MASK;
}

export function payloadOf(value: Operand): number {
  return value >> TAG_BITS;
}

export function nodeOperand(node: NodeId): Operand {
  return node << TAG_BITS;
}

/** `NO_NODE` for null and for whatever is not a node. */
export function nodeOf(value: Operand): NodeId {
  return (value & TAG_MASK) === NODE ? value >> TAG_BITS : NO_NODE;
}

/** A `number` while that is exact, and a `bigint` only beyond. */
export type Integer = number | bigint;

export function narrow(value: bigint): Integer {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}
