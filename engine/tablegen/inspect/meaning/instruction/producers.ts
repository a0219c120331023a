import type { Database, Work } from "../../../../inspect/database.ts";
import { append } from "../../../../inspect/query/caches.ts";
import { inSteps, stage } from "../../../../inspect/query/steps.ts";
import type { TableRecord } from "../../../records/record.ts";
import { Kind, type Value } from "../../../values/value.ts";
import { recordsOf } from "../records.ts";

/** The classes whose defs turn something into instructions, and the field that has those. */
export const RESULT_FIELDS = {
  Pattern: "ResultInstrs",
  InstAlias: "ResultInst",
  PseudoInstExpansion: "ResultInst",
  CompressPat: "Output",
} as const;
export type ProducerClass = keyof typeof RESULT_FIELDS;

/** For each class, the defs that have an instruction anywhere in their result. */
export type Producers = Readonly<Record<ProducerClass, ReadonlyMap<TableRecord, readonly TableRecord[]>>>;

export function* producersOf(database: Database): Work<Producers> {
  const records = recordsOf(database);
  const instructionsIn = (result: Value | undefined): TableRecord[] => {
    const found: TableRecord[] = [];
    // A set's iterator also reaches what is added on the way.
    const values = new Set(result && [result]);
    for (const value of values) {
      if (value.kind === Kind.Dag || value.kind === Kind.List) for (const inner of value.operands) values.add(inner);
      if (value.kind !== Kind.Def) continue;
      const fragments = records.isA(value.data, "PatFrags") && records.value(value.data, "Fragments");
      if (fragments) values.add(fragments);
      else if (records.isA(value.data, "Instruction")) found.push(value.data);
    }
    return found;
  };
  const index = function* (className: ProducerClass): Work<Map<TableRecord, TableRecord[]>> {
    const defs = records.defsOf(className);
    const producers = new Map<TableRecord, TableRecord[]>();
    yield* inSteps(defs.length, 1_024, (at) => {
      const result = records.value(defs[at], RESULT_FIELDS[className]);
      for (const instruction of instructionsIn(result)) append(producers, instruction, defs[at]);
    });
    return producers;
  };
  return {
    Pattern: yield* stage(0, 0.8, index("Pattern")),
    InstAlias: yield* stage(0.8, 1, index("InstAlias")),
    PseudoInstExpansion: yield* stage(1, 1, index("PseudoInstExpansion")),
    CompressPat: yield* stage(1, 1, index("CompressPat")),
  };
}
