import type { Value } from "./value.ts";

/** V8 gives `[]` another shape than an array of objects, and would compile each loop again on meeting it. */
export const NO_VALUES: readonly Value[] = ([null] as unknown as Value[]).slice(1);

/** To push operands on. `map`, `filter` and `new Array` give yet another shape. */
export function noValuesYet(): Value[] {
  return NO_VALUES.slice();
}

/** Without spare capacity. Literals let V8 learn that these arrays live long, and spare the collector moving them. */
export function keptCopy(values: readonly Value[]): readonly Value[] {
  switch (values.length) {
    case 0:
      return NO_VALUES;
    case 1:
      return [values[0]];
    case 2:
      return [values[0], values[1]];
    case 3:
      return [values[0], values[1], values[2]];
    case 4:
      return [values[0], values[1], values[2], values[3]];
    default:
      // Not `slice`, which would keep the other shape that `map` gives its results.
      return [...values];
  }
}

/** `concat` runs in V8's runtime, which costs more than a loop for short arrays. */
export function joined(left: readonly Value[], right: readonly Value[]): Value[] {
  return append(left.slice(), right);
}

export function append(all: Value[], added: readonly Value[]): Value[] {
  for (let index = 0; index < added.length; index++) all.push(added[index]);
  return all;
}

export function sameItems(left: readonly Value[], right: readonly Value[]): boolean {
  if (left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return true;
}
