/** A signed 64-bit integer: a number while that is exact, else a bigint. So `===` compares two of them. */
export type Int64 = number | bigint;

export const INT64_MAX = 2n ** 63n - 1n;
export const INT64_MIN = -(2n ** 63n);

export function wrap(value: bigint): Int64 {
  const wrapped = BigInt.asIntN(64, value);
  const small = Number(wrapped);
  return Number.isSafeInteger(small) ? small : wrapped;
}

function isInt32(value: Int64): value is number {
  return typeof value === "number" && (value | 0) === value;
}

export function add(left: Int64, right: Int64): Int64 {
  return isInt32(left) && isInt32(right) ? left + right : wrap(BigInt(left) + BigInt(right));
}

export function subtract(left: Int64, right: Int64): Int64 {
  return isInt32(left) && isInt32(right) ? left - right : wrap(BigInt(left) - BigInt(right));
}

export function multiply(left: Int64, right: Int64): Int64 {
  if (isInt32(left) && isInt32(right) && isInt32(left * right)) return (left * right) | 0;
  return wrap(BigInt(left) * BigInt(right));
}

/** Rounds toward zero. */
export function divide(left: Int64, right: Int64): Int64 {
  if (isInt32(left) && isInt32(right) && right > 0) return (left / right) | 0;
  return wrap(BigInt(left) / BigInt(right));
}

export function and(left: Int64, right: Int64): Int64 {
  return isInt32(left) && isInt32(right) ? left & right : wrap(BigInt(left) & BigInt(right));
}

export function or(left: Int64, right: Int64): Int64 {
  return isInt32(left) && isInt32(right) ? left | right : wrap(BigInt(left) | BigInt(right));
}

export function xor(left: Int64, right: Int64): Int64 {
  return isInt32(left) && isInt32(right) ? left ^ right : wrap(BigInt(left) ^ BigInt(right));
}

export function shiftLeft(value: Int64, count: number): Int64 {
  return count < 30 ? multiply(value, 1 << count) : wrap(BigInt(value) << BigInt(count));
}

export function shiftRightSigned(value: Int64, count: number): Int64 {
  return isInt32(value) ? value >> Math.min(count, 31) : wrap(BigInt(value) >> BigInt(count));
}

export function shiftRightUnsigned(value: Int64, count: number): Int64 {
  return value >= 0 ? shiftRightSigned(value, count) : wrap(BigInt.asUintN(64, BigInt(value)) >> BigInt(count));
}

/** Bits past 63 are 0, even of a negative number. */
export function bitAt(value: Int64, index: number): boolean {
  return index < 64 && and(shiftRightSigned(value, index), 1) === 1;
}

/** Whether the value fits either as signed or as unsigned. */
export function fitsIn(value: Int64, width: number): boolean {
  if (width >= 64 || shiftRightSigned(value, width) === 0) return true;
  return shiftRightSigned(value, width === 0 ? 63 : width - 1) === -1;
}

export function floorLog2(positive: Int64): number {
  return positive.toString(2).length - 1;
}
