import type { Database, Work } from "../database.ts";
import { inSteps } from "./steps.ts";

/** The defs in the order of their names. Queries and tables know a def by its index here, its id. */
export interface DefList {
  readonly defs: readonly object[];
  readonly names: readonly string[];
}

/** One byte for each def id: 1 if the def is in the set. */
export type DefSet = Uint8Array;

export function defList({ model }: Database): DefList {
  const names = model.defs.map((def) => model.nameOf(def));
  const order = names.map((_, index) => index).sort((left, right) => compareNames(names[left], names[right]));
  return { defs: order.map((index) => model.defs[index]), names: order.map((index) => names[index]) };
}

/** The start of `defList`, found without sorting the rest, so that a table's first screen need not wait for that. */
export function firstDefs({ model }: Database, defs: readonly object[], count: number): object[] {
  let kept: { def: object; name: string }[] = [];
  let limit: string | undefined;
  const trim = (): void => {
    kept = kept.sort((left, right) => compareNames(left.name, right.name)).slice(0, count);
    limit = kept.at(-1)?.name;
  };
  for (const def of defs) {
    const name = model.nameOf(def);
    if (limit !== undefined && compareNames(name, limit) > 0) continue;
    if (kept.push({ def, name }) > 2 * count) trim();
  }
  trim();
  return kept.map(({ def }) => def);
}

export function* defsWhere(database: Database, test: (def: object, id: number) => boolean): Work<DefSet> {
  const { defs } = database.index(defList);
  const set = new Uint8Array(defs.length);
  yield* inSteps(defs.length, 32_768, (id) => {
    if (test(defs[id], id)) set[id] = 1;
  });
  return set;
}

export function intersect(set: DefSet, other: DefSet): void {
  for (let id = 0; id < set.length; id++) set[id] &= other[id];
}

export function unite(set: DefSet, other: DefSet): void {
  for (let id = 0; id < set.length; id++) set[id] |= other[id];
}

export function idsOf(set: DefSet): Int32Array {
  const ids = new Int32Array(set.length);
  let count = 0;
  for (let id = 0; id < set.length; id++) if (set[id]) ids[count++] = id;
  return ids.slice(0, count);
}

/** By character, but a longer run of digits comes later, so that `X2` is before `X10`. */
export function compareNames(left: string, right: string): number {
  const shorter = Math.min(left.length, right.length);
  let at = 0;
  while (at < shorter && left.charCodeAt(at) === right.charCodeAt(at)) at++;
  const leftDigits = digitsFrom(left, at);
  const rightDigits = digitsFrom(right, at);
  const inNumber = (leftDigits > 0 && rightDigits > 0) || (at > 0 && isDigit(left.charCodeAt(at - 1)));
  if (inNumber && leftDigits !== rightDigits) return leftDigits - rightDigits;
  return at === shorter ? left.length - right.length : left.charCodeAt(at) - right.charCodeAt(at);
}

function digitsFrom(text: string, start: number): number {
  let end = start;
  while (end < text.length && isDigit(text.charCodeAt(end))) end++;
  return end - start;
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}
