// Sets of bit positions, as bigints.

export interface BitRun {
  readonly high: number;
  readonly low: number;
}

export function countBits(set: bigint): number {
  let count = 0;
  for (let rest = set; rest > 0n; rest >>= 32n) {
    for (let chunk = Number(rest & 0xffffffffn) | 0; chunk !== 0; chunk &= chunk - 1) count++;
  }
  return count;
}

/** Most significant first. */
export function runsOf(set: bigint): BitRun[] {
  const digits = set.toString(2);
  return [...digits.matchAll(/1+/g)].map(({ index, 0: run }) => ({
    high: digits.length - 1 - index,
    low: digits.length - index - run.length,
  }));
}

export function maskOf({ high, low }: BitRun): bigint {
  return ((1n << BigInt(high - low + 1)) - 1n) << BigInt(low);
}

export function runText({ high, low }: BitRun): string {
  return high === low ? `${high}` : `${high}-${low}`;
}

/** `bit 25`, or `bits 31-26, 12`. */
export function bitsText(set: bigint): string {
  return `${countBits(set) === 1 ? "bit" : "bits"} ${runsOf(set).map(runText).join(", ")}`;
}
