export interface FloatFormat {
  /** The letter after `0x` that spells the type's own bits. */
  readonly letter: string;
  readonly hexDigits: number;
  /** The widths of the exponent and the fraction, for a type whose constants may be written as doubles. */
  readonly layout?: readonly [exponent: bigint, fraction: bigint];
}

export const FLOAT_FORMATS: ReadonlyMap<string, FloatFormat> = new Map<string, FloatFormat>([
  ["half", { letter: "H", hexDigits: 4, layout: [5n, 10n] }],
  ["bfloat", { letter: "R", hexDigits: 4, layout: [8n, 7n] }],
  ["float", { letter: "", hexDigits: 16, layout: [8n, 23n] }],
  ["double", { letter: "", hexDigits: 16, layout: [11n, 52n] }],
  ["x86_fp80", { letter: "K", hexDigits: 20 }],
  ["fp128", { letter: "L", hexDigits: 32 }],
  ["ppc_fp128", { letter: "M", hexDigits: 32 }],
]);

export function bitsOfDouble(value: number): bigint {
  return new BigUint64Array(Float64Array.of(value).buffer)[0];
}

/** The bits of a double in a narrower layout, if it holds the same number, or the same payload of a NaN. */
export function narrowDouble(
  bits: bigint,
  [exponentBits, fractionBits]: readonly [bigint, bigint],
): bigint | undefined {
  const sign = (bits >> 63n) << (exponentBits + fractionBits);
  const wideExponent = (bits >> 52n) & 0x7ffn;
  const top = (1n << exponentBits) - 1n;
  let fraction = BigInt.asUintN(52, bits);
  let dropped = 52n - fractionBits;
  let exponent = wideExponent === 0x7ffn ? top : wideExponent - 1023n + (top >> 1n);
  if (wideExponent !== 0x7ffn && exponent >= top) return undefined;
  if (exponent <= 0n) {
    // A subnormal number, whose leading 1 is part of the fraction.
    if (wideExponent !== 0n) fraction |= 1n << 52n;
    dropped += (wideExponent === 0n ? 0n : 1n) - exponent;
    exponent = 0n;
  }
  return fraction % (1n << dropped) === 0n ? sign | (exponent << fractionBits) | (fraction >> dropped) : undefined;
}

/** `bits` are those that the literal spells, so a `float` has a double's. */
export function printFloat(bits: bigint, { letter, hexDigits }: FloatFormat): string {
  if (letter === "") {
    const decimal = new Float64Array(BigUint64Array.of(bits).buffer)[0].toExponential(6);
    if (/\d/.test(decimal) && bitsOfDouble(Number(decimal)) === bits) return decimal.replace(/[+-](?=\d$)/, "$&0");
  }
  return `0x${letter}${bits.toString(16).toUpperCase().padStart(hexDigits, "0")}`;
}
