import { wrap, type Int64 } from "./int64.ts";
import { Kind, type Value } from "./value.ts";

/** The number that a bit, an int or fully known bits stand for. */
export function numberOf(value: Value): Int64 | undefined {
  return value.kind === Kind.Int || value.kind === Kind.Bit || value.kind === Kind.Bits ? value.data : undefined;
}

export function numberOfBits(bits: readonly Value[]): Int64 | undefined {
  let low = 0;
  let high = 0;
  for (let index = 0; index < bits.length; index++) {
    const bit = bits[index];
    if (bit.kind !== Kind.Bit) return undefined;
    // Past 63 the reference's shift wraps around, and so does ours.
    if ((index & 32) === 0) low |= bit.data << index;
    else high |= bit.data << index;
  }
  if (high === 0 && low >= 0) return low;
  const number = high * 2 ** 32 + (low >>> 0);
  return Number.isSafeInteger(number) ? number : wrap((BigInt(high) << 32n) + BigInt(low >>> 0));
}
