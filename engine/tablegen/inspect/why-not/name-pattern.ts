import type { ByteString } from "../../../context/bytes.ts";
import { CAST } from "../../operators/casts.ts";
import { IF } from "../../operators/conditionals.ts";
import { STRCONCAT } from "../../operators/strings.ts";
import { TypeKind } from "../../values/types.ts";
import { Kind, type Value } from "../../values/value.ts";

/** A name as far as it is known: text, and the values whose text is not known. */
export type NamePattern = readonly (ByteString | Value)[];

/** The text that each unknown value would need to have. */
export type Fillings = ReadonlyMap<Value, ByteString>;

const MOST_TRIES = 2_000;
const MOST_PATTERNS = 16;
const NUMBERS: readonly TypeKind[] = [TypeKind.Int, TypeKind.Bit, TypeKind.Bits];

/** One for each way that the undecided `!if`s in a name may go. */
export function patternsOf(name: Value): NamePattern[] {
  if (name.kind === Kind.String) return [name.data === "" ? [] : [name.data]];
  if (name.kind === Kind.AnonymousName) return [[name.data.text]];
  if (name.kind !== Kind.Operation) return [[name]];
  const { operator } = name.data;
  if (operator !== IF && operator !== STRCONCAT) return [[operator === CAST ? name.operands[0] : name]];
  const [left, right] = name.operands.slice(-2).map(patternsOf);
  const patterns =
    operator === IF ? [...left, ...right] : left.flatMap((one) => right.map((other) => [...one, ...other]));
  return patterns.length > MOST_PATTERNS ? [[name]] : patterns;
}

export function isNumber({ type }: Value): boolean {
  return NUMBERS.includes(type.kind);
}

/** Whether a name that holds the pattern somewhere can be `wanted`. */
export function mayBeInside(pattern: NamePattern, wanted: ByteString): boolean {
  return pattern.every((piece) => typeof piece !== "string" || wanted.includes(piece));
}

/** Nothing if no text for the unknown values makes the pattern `wanted`. */
export function fill(pattern: NamePattern, wanted: ByteString): Fillings | undefined {
  const fillings = new Map<Value, ByteString>();
  let tries = MOST_TRIES;
  const fits = (index: number, from: number): boolean => {
    if (index === pattern.length) return from === wanted.length;
    const piece = pattern[index];
    const known = typeof piece === "string" ? piece : fillings.get(piece);
    if (known !== undefined) return wanted.startsWith(known, from) && fits(index + 1, from + known.length);
    const unknown = piece as Value;
    for (let end = from; end <= wanted.length && --tries > 0; end++) {
      const text = wanted.slice(from, end);
      if (isNumber(unknown) && !/^(0|-?[1-9]\d*)$/.test(text)) continue;
      fillings.set(unknown, text);
      if (fits(index + 1, end)) return true;
    }
    fillings.delete(unknown);
    return false;
  };
  return mayBeInside(pattern, wanted) && fits(0, 0) ? fillings : undefined;
}
