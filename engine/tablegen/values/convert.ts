import { bitAt, fitsIn } from "./int64.ts";
import { numberOf } from "./numbers.ts";
import { noValuesYet } from "./operand-lists.ts";
import { TypeKind, type Type } from "./types.ts";
import type { ValuePool } from "./value-pool.ts";
import { isOwnFirstBit, Kind, type ListValue, type Value } from "./value.ts";

/** The value as one of `target`, if that can be done now. */
export function convert(pool: ValuePool, value: Value, target: Type): Value | undefined {
  if (value.type === target) return value;
  switch (value.kind) {
    case Kind.Unset:
      return value;
    case Kind.Int:
      if (target.kind === TypeKind.Bit)
        return value.data === 0 || value.data === 1 ? pool.bit(value.data === 1) : undefined;
      if (target.kind !== TypeKind.Bits || !fitsIn(value.data, target.width)) return undefined;
      return pool.bitsOfNumber(value.data, target);
    case Kind.Bits:
      if (target.kind === TypeKind.Bit) return value.operands.length === 1 ? value.operands[0] : undefined;
      return target.kind === TypeKind.Int ? toInt(pool, value) : undefined;
    case Kind.List:
      return target.kind === TypeKind.List ? convertItems(pool, value, target.element) : undefined;
    default:
      if (value.type.kind !== TypeKind.Bit) return pool.types.isA(value.type, target) ? value : undefined;
      if (target.kind === TypeKind.Bits) return target.width === 1 ? pool.bits([value]) : undefined;
      return target.kind === TypeKind.Int ? toInt(pool, value) : undefined;
  }
}

function toInt(pool: ValuePool, value: Value): Value | undefined {
  const number = numberOf(value);
  return number === undefined ? undefined : pool.int(number);
}

/**
 * A list whose items all stay as they are keeps its own type.
 * @param done The lists inside it that have been converted. Shared ones can be reached by exponentially many paths.
 */
function convertItems(
  pool: ValuePool,
  list: ListValue,
  elementType: Type,
  done?: Map<string, Value>,
): Value | undefined {
  let items: Value[] | undefined;
  for (let index = 0; index < list.operands.length; index++) {
    const old = list.operands[index];
    const isNested = old.kind === Kind.List && elementType.kind === TypeKind.List && old.type !== elementType;
    const key = isNested ? `${old.id} ${elementType.id}` : "";
    const item = isNested
      ? ((done ??= new Map()).get(key) ?? convertItems(pool, old, elementType.element, done))
      : convert(pool, old, elementType);
    if (item === undefined) return undefined;
    if (isNested) done?.set(key, item);
    if (item.id !== old.id) (items ??= list.operands.slice())[index] = item;
  }
  return items === undefined ? list : pool.list(items, elementType);
}

/** `value{index}`, of a value that is known to have that bit. */
export function bitOf(pool: ValuePool, value: Value, index: number): Value {
  if (value.kind === Kind.Bits) return value.operands[index];
  if (value.kind === Kind.Int) return pool.bit(bitAt(value.data, index));
  return isOwnFirstBit(value) ? value : pool.bitOf(value, index);
}

/** `value{indexes}`, least significant first, if it has those bits. */
export function sliceBits(pool: ValuePool, value: Value, indexes: readonly number[]): Value | undefined {
  const width = value.kind === Kind.Int ? 64 : value.type.kind === TypeKind.Bits ? value.type.width : 0;
  if (indexes.some((index) => index >= width)) return undefined;
  const bits = noValuesYet();
  for (const index of indexes) bits.push(bitOf(pool, value, index));
  return pool.bits(bits);
}
