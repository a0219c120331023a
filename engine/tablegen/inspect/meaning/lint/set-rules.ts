import { memoize } from "../../../../context/memoize.ts";
import type { Database } from "../../../../inspect/database.ts";
import type { Fault, LintRule } from "../../../../inspect/lint/rule.ts";
import { append } from "../../../../inspect/query/caches.ts";
import { compareNames } from "../../../../inspect/query/def-list.ts";
import type { TableRecord } from "../../../records/record.ts";
import { memberName, Tuple } from "../../sets/member.ts";
import { recordsOf, setsOf } from "../records.ts";
import { needsDefsOf } from "./applies.ts";
import { faultsOfEach, quotedList } from "./faults.ts";

export const emptyInstRW: LintRule = {
  name: "instrw-no-match",
  finds: "an instregex or an InstRW that matches no instruction",
  whyNot: needsDefsOf("InstRW"),
  check: (database) => faultsOfSets(database, ["InstRW"], "matches no instruction"),
};

export const registerSet: LintRule = {
  name: "register-set",
  finds: "sets of registers that cannot be expanded",
  whyNot: needsDefsOf("RegisterClass"),
  check: (database) => faultsOfSets(database, ["RegisterClass", "RegisterTuples", "CalleeSavedRegs"], undefined),
};

/** Instructions that have been treated alike so far. */
interface Group {
  size: number;
  readonly overrides: TableRecord[];
}

export const overlappingInstRW: LintRule = {
  name: "instrw-overlap",
  finds: "InstRWs of one model that share an instruction",
  whyNot: needsDefsOf("InstRW"),
  /**
   * A model with `FullInstRWOverlapCheck` off may cover a whole group again, but not a part of one. The groups are those
   * that the earlier InstRWs of all models leave, in the order of their names.
   */
  check(database) {
    const records = recordsOf(database);
    const modelOf = memoize((override: TableRecord) => records.record(override, "SchedModel"));
    const firstGroup = memoize((_: string): Group => ({ size: 0, overrides: [] }));
    const groups = new Map<TableRecord, Group>();
    const groupOf = (def: TableRecord): Group =>
      groups.get(def) ?? firstGroup(["Itinerary", "SchedRW"].map((field) => records.value(def, field)?.id).join());
    const byName = records
      .defsOf("InstRW")
      .toSorted((left, right) => compareNames(records.name(left), records.name(right)));

    const faultsOf = (override: TableRecord): Fault[] => {
      const parts = new Map<Group, TableRecord[]>();
      for (const member of setsOf(database).expand(override).members.keys()) {
        if (!(member instanceof Tuple)) append(parts, groupOf(member), member);
      }
      const shared = new Map<TableRecord, TableRecord[]>();
      const split = new Set<TableRecord>();
      for (const [group, part] of parts) {
        for (const rival of group.overrides.filter((other) => modelOf(other) === modelOf(override))) {
          for (const def of part) append(shared, rival, def);
          if (part.length < group.size) split.add(rival);
        }
        const next = { size: part.length, overrides: [...group.overrides, override] };
        group.size -= part.length;
        for (const def of part) groups.set(def, next);
      }
      return [...shared].map(([rival, defs]) => describeOverlap(database, [override, rival], defs, split.has(rival)));
    };
    return faultsOfEach(byName, faultsOf, 16);
  },
};

function describeOverlap(
  database: Database,
  overrides: [TableRecord, TableRecord],
  defs: readonly TableRecord[],
  splitsGroup: boolean,
): Fault {
  const records = recordsOf(database);
  const model = records.record(overrides[0], "SchedModel");
  const isRefused = splitsGroup || !model || records.number(model, "FullInstRWOverlapCheck") !== 0;
  const overlap = `two InstRWs${model ? ` of '${records.name(model)}'` : ""} match ${quotedList(defs.map(memberName))}`;
  return isRefused
    ? { severity: "error", records: overrides, message: overlap }
    : {
        severity: "warning",
        records: overrides,
        message: `${overlap}; the other wins, as FullInstRWOverlapCheck is off`,
      };
}

/** A fault is reported once, at the set that has it, and not again at those that name that set. */
function faultsOfSets(
  database: Database,
  classNames: readonly string[],
  ifEmpty: string | undefined,
): ReturnType<LintRule["check"]> {
  const records = recordsOf(database);
  const faultsOf = (def: TableRecord): Fault[] => {
    const { members, faults } = setsOf(database).expand(def);
    const subject = database.model.isAnonymous(def)
      ? `this ${classNames.find((name) => records.isA(def, name))}`
      : `'${records.name(def)}'`;
    const messages = faults.filter(({ record }) => record === def).map(({ message }) => `in ${subject}, ${message}`);
    if (ifEmpty !== undefined && members.size === 0 && faults.length === 0) messages.push(`${subject} ${ifEmpty}`);
    return messages.map((message) => ({ severity: "error", records: [def], message }));
  };
  return faultsOfEach(classNames.flatMap(records.defsOf), faultsOf, 4);
}
