import type { Message } from "../../context/diagnostics.ts";
import * as messages from "../messages.ts";
import * as floats from "../pools/floats.ts";
import { DOUBLE, DOUBLE_DOUBLE, X87, type Binary, type FloatFormat } from "../pools/floats.ts";
import type { Scanner } from "./scanner.ts";

const DECIMAL = /([-+]?)(\d+)\.(\d*)(?:[eE]([-+]?\d+))?/y;
const HEXADECIMAL = /([-+]?)0x([\da-fA-F]+)\.([\da-fA-F]*)[pP]([-+]?\d+)/y;
const SPECIAL = /([-+])(?:(inf|qnan)(?![-\w$.])|(s?)nan\((0x[\da-fA-F]+)\))/y;
const OWN_BITS = /f0x([\da-fA-F]+)\b/y;
const OLDER_BITS = /0x([HRKLM]?)([\da-fA-F]+)/y;

/** A number this many digits from the point is out of every type's range, in either base. */
const FAR_EXPONENT = 20_000;

/** Reads a literal of LLVM 22 or 23 as its type's bits. Nothing if it is no literal for that type. */
export function readFloat(scanner: Scanner, type: string, format: FloatFormat): bigint | undefined {
  const start = scanner.at;
  const fail = (message: (type: string) => Message): never => scanner.fail(message(type), start);
  const match = (pattern: RegExp): RegExpExecArray | null => {
    const found = scanner.match(pattern);
    if (found) scanner.limitDigits(found);
    return found;
  };

  let found = match(DECIMAL);
  if (found) return decimal(found, format) ?? fail(messages.floatOutOfRange);
  if ((found = match(HEXADECIMAL))) return hexadecimal(found, format) ?? fail(messages.floatOutOfRange);
  if ((found = match(SPECIAL))) return special(found, format);
  if ((found = match(OWN_BITS))) {
    return found[1].length * 4 === format.width
      ? canonical(BigInt(`0x${found[1]}`), format)
      : fail(() => messages.wrongDigitCount(type, format.width / 4));
  }
  if (!(found = match(OLDER_BITS))) return undefined;
  const [, letter, digits] = found;
  if (letter !== "") return letter === format.letter ? lettered(digits, format) : undefined;
  const double = BigInt(`0x${digits}`);
  if (format.width > DOUBLE.width || double >> 64n !== 0n) return undefined;
  return floats.narrowDouble(double, format) ?? fail(messages.inexactFloat);
}

function decimal([literal, sign, whole, part, exponent]: RegExpExecArray, format: FloatFormat): bigint | undefined {
  const scale = clamped(exponent, literal) - BigInt(part.length);
  const [factor, divisor] = scale < 0n ? [1n, 5n ** -scale] : [5n ** scale, 1n];
  const bits = rounded({ digits: BigInt(whole + part) * factor, scale }, divisor, sign, format);
  if (bits !== undefined || format.width > DOUBLE.width) return bits;
  // LLVM 22 reads a double first, and lets that become infinity or zero.
  return floats.narrowDouble(floats.bitsOfDouble(Number(literal)), format);
}

function hexadecimal([literal, sign, whole, part, exponent]: RegExpExecArray, format: FloatFormat): bigint | undefined {
  const scale = clamped(exponent, literal) - BigInt(part.length * 4);
  return rounded({ digits: BigInt(`0x${whole}${part}`), scale }, 1n, sign, format);
}

/** So that `1.0e999999999` takes no longer than any other number that is out of range. */
function clamped(exponent: string | undefined, literal: string): bigint {
  const far = FAR_EXPONENT + literal.length * 4;
  return BigInt(Math.max(-far, Math.min(far, Number(exponent ?? 0))));
}

/** Nothing if it would become infinity or zero. */
function rounded(value: Binary, divisor: bigint, sign: string, format: FloatFormat): bigint | undefined {
  const layout = format === DOUBLE_DOUBLE ? DOUBLE : format;
  const magnitude = floats.nearest(value, layout, divisor);
  if (magnitude === floats.infinity(layout) || (magnitude === 0n && value.digits !== 0n)) return undefined;
  return format === DOUBLE_DOUBLE ? floats.nearestPair(value, divisor, sign === "-") : stored(magnitude, sign, format);
}

function special([, sign, name, signalling, payload]: RegExpExecArray, format: FloatFormat): bigint {
  const quiet = 1n << (format.fraction - 1n);
  const low = BigInt(payload ?? 0) % quiet;
  // Without any bit, a signalling NaN would be infinity.
  const fraction = name === "inf" ? 0n : signalling ? low || quiet >> 1n : quiet | low;
  if (format !== DOUBLE_DOUBLE) return stored(floats.infinity(format) | fraction, sign, format);
  // The larger double takes the top of the payload, and becomes quiet by that conversion.
  const top = fraction === 0n ? 0n : (fraction | quiet) >> (format.fraction - DOUBLE.fraction);
  return stored(floats.infinity(DOUBLE) | top, sign, DOUBLE);
}

function stored(magnitude: bigint, sign: string, format: FloatFormat): bigint {
  const bits = sign === "-" ? magnitude | floats.signBit(format) : magnitude;
  if (format !== X87) return bits;
  const leadingOne = BigInt(magnitude >> 63n !== 0n);
  return ((bits >> 63n) << 64n) | (leadingOne << 63n) | BigInt.asUintN(63, bits);
}

/** After `0xK` the high word comes first, and after `0xL` and `0xM` the low one. Either word may be cut short. */
function lettered(digits: string, format: FloatFormat): bigint | undefined {
  const word = (from: number, to?: number): bigint => BigInt(`0x0${digits.slice(from, to)}`);
  if (format.width === 16) return word(0) >> 16n === 0n ? word(0) : undefined;
  if (digits.length * 4 > format.width) return undefined;
  if (format === X87) return canonical((word(0, 4) << 64n) | word(4), format);
  return digits.length < 16 ? word(0) << 64n : (word(16) << 64n) | word(0, 16);
}

/** Where an `x86_fp80`'s leading bit contradicts its exponent, LLVM changes the exponent. */
function canonical(bits: bigint, format: FloatFormat): bigint {
  const isSubnormal = BigInt.asUintN(15, bits >> 64n) === 0n;
  if (format !== X87 || isSubnormal === (BigInt.asUintN(1, bits >> 63n) === 0n)) return bits;
  return bits | ((isSubnormal ? 1n : 0x7fffn) << 64n);
}
