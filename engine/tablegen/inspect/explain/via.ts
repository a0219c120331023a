import * as v from "valibot";
import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { TableRecord } from "../../records/record.ts";
import type { TracedReplay } from "../../replay/traced-replay.ts";
import { Kind, type Value } from "../../values/value.ts";
import type { StepNode } from "./step-node.ts";

/** A place in an explanation that shows an instance. Without a step, it is anywhere among the field's own steps. */
const hopSchema = v.object({
  kind: v.picklist(["def", "class"]),
  name: v.string(),
  field: v.string(),
  step: v.array(v.pipe(v.number(), v.integer(), v.minValue(0))),
});
const viaSchema = v.pipe(v.string(), v.parseJson(), v.array(hopSchema));

export type Hop = v.InferOutput<typeof hopSchema>;

/** The links that led to an instance, the first first. They hold names only, so they outlast a reload. */
export function hopsOf({ via }: RecordKey): Hop[] {
  const parsed = v.safeParse(viaSchema, via);
  return parsed.success ? parsed.output : [];
}

/** The `via` of an instance that is shown at a step of the explanation of `from`. */
export function viaOf(from: RecordKey, field: string, step: readonly number[]): string {
  return JSON.stringify([...hopsOf(from), { kind: from.kind, name: from.name, field, step }]);
}

/** The first use of an instance that these steps link to or show. */
export function useIn(replay: TracedReplay, nodes: readonly StepNode[], shared: TableRecord): TableRecord | undefined {
  for (const node of nodes) {
    for (const link of node.links ?? [])
      if (link.kind !== "source" && link.record.reference?.data === shared) return link.record;
    const shown = [...node.after(), ...node.before()];
    const parts = new Set<Value>(shown.flatMap((piece) => ("value" in piece ? [piece.value] : [])));
    for (const part of parts) {
      if (part.kind === Kind.Def && part.data === shared) return replay.recordOf(part);
      for (const operand of part.operands) parts.add(operand);
    }
  }
  return undefined;
}
