/** A binary format of IEEE 754: the widths of its exponent, and of its fraction without the leading 1. */
export interface Layout {
  readonly exponent: bigint;
  readonly fraction: bigint;
}

export interface FloatFormat extends Layout {
  /** The letter after `0x` that spells the type's own bits. `float` and `double` have none. */
  readonly letter: string;
  readonly width: number;
}

const format = (letter: string, width: number, exponent: bigint, fraction: bigint): FloatFormat => ({
  letter,
  width,
  exponent,
  fraction,
});

export const DOUBLE = format("", 64, 11n, 52n);
/** It stores the leading 1. */
export const X87 = format("K", 80, 15n, 63n);
/** The sum of two doubles, the larger in the low bits. Its layout says only how a literal is rounded. */
export const DOUBLE_DOUBLE = format("M", 128, 11n, 105n);

export const FLOAT_FORMATS: ReadonlyMap<string, FloatFormat> = new Map([
  ["half", format("H", 16, 5n, 10n)],
  ["bfloat", format("R", 16, 8n, 7n)],
  ["float", format("", 32, 8n, 23n)],
  ["double", DOUBLE],
  ["x86_fp80", X87],
  ["fp128", format("L", 128, 15n, 112n)],
  ["ppc_fp128", DOUBLE_DOUBLE],
]);

/** `digits * 2 ** scale`, which is not negative. */
export interface Binary {
  readonly digits: bigint;
  readonly scale: bigint;
}

const bitLength = (value: bigint): bigint => BigInt(value.toString(2).length);
const topExponent = ({ exponent }: Layout): bigint => (1n << exponent) - 1n;
/** The scale of the smallest number above zero. */
const leastScale = (layout: Layout): bigint => 1n - (topExponent(layout) >> 1n) - layout.fraction;

export function signBit({ exponent, fraction }: Layout): bigint {
  return 1n << (exponent + fraction);
}

export function infinity(layout: Layout): bigint {
  return topExponent(layout) << layout.fraction;
}

/** The nearest number to `digits * 2 ** scale / divisor` that has `precision` bits, and none below `least`. */
function round({ digits, scale }: Binary, divisor: bigint, precision: bigint, least: bigint): Binary {
  const excess = bitLength(digits) - bitLength(divisor);
  // A shift by a negative count goes the other way, and what it drops cannot change this comparison.
  const length = excess + BigInt(digits >> excess >= divisor) + scale;
  const unit = length - precision > least ? length - precision : least;
  const [above, below] = scale >= unit ? [digits << (scale - unit), divisor] : [digits, divisor << (unit - scale)];
  const [whole, twiceRest] = [above / below, (above % below) * 2n];
  const goesUp = twiceRest > below || (twiceRest === below && whole % 2n === 1n);
  return { digits: whole + BigInt(goesUp), scale: unit };
}

/** The bits of the nearest number, ties to even; those of infinity if it is too large. */
export function nearest(value: Binary, layout: Layout, divisor = 1n): bigint {
  if (value.digits === 0n) return 0n;
  const { digits, scale } = round(value, divisor, layout.fraction + 1n, leastScale(layout));
  // The leading 1 carries into the exponent, which is right for subnormal numbers too.
  const bits = ((scale - leastScale(layout)) << layout.fraction) + digits;
  return bits < infinity(layout) ? bits : infinity(layout);
}

/** As `nearest`, for a `ppc_fp128` with the given sign. */
export function nearestPair(value: Binary, divisor: bigint, isNegative: boolean): bigint {
  const sum = round(value, divisor, DOUBLE_DOUBLE.fraction + 1n, leastScale(DOUBLE));
  const larger = nearest(sum, DOUBLE);
  const { digits, scale } = valueOf(larger, DOUBLE);
  const rest = larger === infinity(DOUBLE) ? 0n : sum.digits - (digits << (scale - sum.scale));
  const smaller = nearest({ digits: rest < 0n ? -rest : rest, scale: sum.scale }, DOUBLE);
  const sign = (isSet: boolean): bigint => (isSet ? signBit(DOUBLE) : 0n);
  return ((smaller | sign(rest !== 0n && rest < 0n !== isNegative)) << 64n) | larger | sign(isNegative);
}

/** Of a finite number without a sign. */
function valueOf(bits: bigint, layout: Layout): Binary {
  const steps = bits >> layout.fraction === 0n ? 0n : (bits >> layout.fraction) - 1n;
  return { digits: bits - (steps << layout.fraction), scale: steps + leastScale(layout) };
}

function cast(bits: bigint, from: Layout, to: Layout): bigint {
  const magnitude = bits & (signBit(from) - 1n);
  const sign = magnitude === bits ? 0n : signBit(to);
  if (magnitude < infinity(from)) return sign | nearest(valueOf(magnitude, from), to);
  return sign | infinity(to) | ((magnitude - infinity(from)) << (to.fraction - from.fraction));
}

/** The bits of a double in a narrower layout, if it holds the same number, or the same payload of a NaN. */
export function narrowDouble(bits: bigint, layout: Layout): bigint | undefined {
  const narrow = cast(bits, DOUBLE, layout);
  return cast(narrow, layout, DOUBLE) === bits ? narrow : undefined;
}

export function bitsOfDouble(value: number): bigint {
  return new BigUint64Array(Float64Array.of(value).buffer)[0];
}

/** As LLVM 22 prints it, which later versions read too. */
export function printFloat(bits: bigint, format: FloatFormat): string {
  const hex = (value: bigint, width: number): string =>
    BigInt.asUintN(width, value)
      .toString(16)
      .toUpperCase()
      .padStart(width / 4, "0");
  if (format.width === 128) return `0x${format.letter}${hex(bits, 64)}${hex(bits >> 64n, 64)}`;
  if (format.letter !== "") return `0x${format.letter}${hex(bits, format.width)}`;
  const double = cast(bits, format, DOUBLE);
  const decimal = new Float64Array(BigUint64Array.of(double).buffer)[0].toExponential(6);
  const isExact = /\d/.test(decimal) && bitsOfDouble(Number(decimal)) === double;
  return isExact ? decimal.replace(/[+-](?=\d$)/, "$&0") : `0x${hex(double, 64)}`;
}
