import type { Pool } from "../../context/pool.ts";
import { quoteValue } from "./values.ts";
import type { ValuePool } from "../values/value-pool.ts";
import { Kind, type Value } from "../values/value.ts";

const KINDS: readonly (readonly [Kind, string])[] = [
  [Kind.Int, "Integers"],
  [Kind.String, "Strings"],
  [Kind.Bits, "Bit sequences"],
  [Kind.List, "Lists"],
  [Kind.Dag, "Dags"],
  [Kind.Def, "Record references"],
  [Kind.Variable, "Variables"],
  [Kind.BitOf, "Bit references"],
  [Kind.Operation, "Operations"],
  [Kind.Instance, "Class instances"],
];

/** The value pool as users think of it: one pool for each kind of value. */
export function poolsByKind(pool: ValuePool): Pool[] {
  const byKind = new Map<Kind, Value[]>(KINDS.map(([kind]) => [kind, []]));
  for (const value of pool.all) byKind.get(value.kind)?.push(value);
  return KINDS.map(([kind, name]) => {
    const values = byKind.get(kind) ?? [];
    const describe = (start: number, end: number): string[] =>
      values.slice(start, end).map((value) => quoteValue(value));
    return { name, size: values.length, requests: pool.requests[kind], describe };
  });
}
