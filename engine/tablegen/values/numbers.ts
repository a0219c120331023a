import { wrap, type Int64 } from "./int64.ts";
import { isConcrete, Kind, type Value } from "./value.ts";

/** The number that a bit, an int or fully known bits stand for. */
export function numberOf(value: Value): Int64 | undefined {
  if (value.kind === Kind.Int || value.kind === Kind.Bit) return value.data;
  return value.kind === Kind.Bits && isConcrete(value) ? numberOfBits(value.operands) : undefined;
}

function numberOfBits(bits: readonly Value[]): Int64 | undefined {
  let low = 0;
  let high = 0n;
  for (let index = 0; index < bits.length; index++) {
    const bit = bits[index];
    if (bit.kind !== Kind.Bit) return undefined;
    if (bit.data === 0) continue;
    // Past 63 the reference's shift wraps around, and so does ours.
    if (index < 30) low |= 1 << index;
    else high |= 1n << BigInt(index % 64);
  }
  return high === 0n ? low : wrap(high | BigInt(low));
}
