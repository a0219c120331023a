import { memoize } from "../../../context/memoize.ts";
import { append } from "../../../inspect/query/caches.ts";
import { compareNames } from "../../../inspect/query/def-list.ts";
import type { TableRecord } from "../../records/record.ts";
import type { Records } from "../records.ts";
import { Tuple } from "../sets/member.ts";
import type { Sets } from "../sets/sets.ts";

/** The classes by which a model says something of other defs, and the field that names those. */
const SUBJECTS = {
  InstRW: "Instrs",
  ItinRW: "MatchedItinClasses",
  SchedAlias: "MatchRW",
  WriteRes: "WriteType",
  ReadAdvance: "ReadType",
} as const;
type Entry = keyof typeof SUBJECTS;

/** What some processors share: a `SchedMachineModel`, itineraries, both or neither. */
export class Machine {
  /** Their `-mcpu` names. */
  readonly cpus: string[] = [];
  readonly records: Records;

  /** In the order of their names, as the backend takes them. An alias that names no model is in all. */
  readonly defsOf = memoize((className: Entry): TableRecord[] => {
    const { records, model } = this;
    const fallback = className === "SchedAlias" ? model : undefined;
    return records
      .defsOf(className)
      .filter((def) => model && (records.record(def, "SchedModel") ?? fallback) === model)
      .sort((left, right) => compareNames(records.name(left), records.name(right)));
  });

  private readonly bySubject = memoize((className: Entry) => {
    const entries = new Map<TableRecord, TableRecord[]>();
    for (const def of this.defsOf(className)) {
      for (const subject of this.subjectsOf(def, className)) append(entries, subject, def);
    }
    return entries;
  });

  private readonly itineraryData = memoize((itineraries: TableRecord) => {
    const all = this.records.list(itineraries, "IID");
    return new Map(all.map((data) => [this.records.record(data, "TheClass"), data]));
  });

  constructor(
    readonly sets: Sets,
    readonly model: TableRecord | undefined,
    readonly itineraries: TableRecord | undefined,
  ) {
    this.records = sets.records;
  }

  /** Many a model only gives the issue width and the like. */
  get describesWrites(): boolean {
    const isOwn = (alias: TableRecord): boolean => this.records.record(alias, "SchedModel") !== undefined;
    const kinds = ["WriteRes", "InstRW", "ItinRW"] as const;
    return kinds.some((kind) => this.defsOf(kind).length > 0) || this.defsOf("SchedAlias").some(isOwn);
  }

  /** The model's defs of a class that are about an instruction, an itinerary class, a write or a read. */
  entriesFor(className: Entry, subject: TableRecord | undefined): readonly TableRecord[] {
    return (subject && this.bySubject(className).get(subject)) ?? [];
  }

  /** The `InstrItinData` of an itinerary class. */
  itineraryFor(itineraryClass: TableRecord | undefined): TableRecord | undefined {
    return this.itineraries && itineraryClass && this.itineraryData(this.itineraries).get(itineraryClass);
  }

  private subjectsOf(def: TableRecord, className: Entry): TableRecord[] {
    if (className === "InstRW") {
      return [...this.sets.expand(def).members.keys()].flatMap((member) => (member instanceof Tuple ? [] : member));
    }
    const single = this.records.record(def, SUBJECTS[className]);
    return single ? [single] : [...new Set(this.records.list(def, SUBJECTS[className]))];
  }
}

/** By `-mcpu` name, in the order of those. */
export function machinesOf(sets: Sets): ReadonlyMap<string, Machine> {
  const { records } = sets;
  const ifFilled = (itineraries: TableRecord | undefined): TableRecord | undefined =>
    itineraries && records.items(itineraries, "IID").length > 0 ? itineraries : undefined;
  const machineOf = memoize((key: TableRecord | undefined) =>
    key && records.isA(key, "SchedMachineModel")
      ? new Machine(sets, key, ifFilled(records.record(key, "Itineraries")))
      : new Machine(sets, undefined, key),
  );
  const named = records.defsOf("Processor").flatMap((processor) => {
    const cpu = records.text(processor, "Name");
    const model = records.record(processor, "SchedModel");
    const real = model && records.number(model, "NoModel") !== 1 ? model : undefined;
    return cpu ? [[cpu, machineOf(ifFilled(records.record(processor, "ProcItin")) ?? real)] as const] : [];
  });
  const byName = new Map(named);
  for (const alias of records.defsOf("ProcessorAlias")) {
    const [cpu, machine] = [records.text(alias, "Name"), byName.get(records.text(alias, "Alias") ?? "")];
    if (cpu && machine && !byName.has(cpu)) named.push([cpu, machine]);
  }
  const machines = new Map(named.sort(([left], [right]) => compareNames(left, right)));
  for (const [cpu, machine] of machines) machine.cpus.push(cpu);
  return machines;
}
