import { memoize } from "../../../../context/memoize.ts";
import type { Database } from "../../../../inspect/database.ts";
import type { Fault, LintRule } from "../../../../inspect/lint/rule.ts";
import { append } from "../../../../inspect/query/caches.ts";
import { compareNames } from "../../../../inspect/query/def-list.ts";
import type { TableRecord } from "../../../records/record.ts";
import { Kind } from "../../../values/value.ts";
import { memberName, Tuple, type Expansion } from "../../sets/member.ts";
import { recordsOf, setsOf } from "../records.ts";
import { needsSetsOf, setsOfClass } from "./applies.ts";
import { faultsOfEach, quotedList } from "./faults.ts";

export const emptyInstRW: LintRule = {
  name: "instrw-no-match",
  finds: "an instregex or an InstRW that matches no instruction",
  whyNot: needsSetsOf("InstRW"),
  check: (database) => faultsOfSets(database, ["InstRW"], "Instruction"),
};

export const registerSet: LintRule = {
  name: "register-set",
  finds: "sets of registers that cannot be expanded, or that hold something else",
  whyNot: needsSetsOf("RegisterClass"),
  check: (database) => faultsOfSets(database, ["RegisterClass", "RegisterTuples", "CalleeSavedRegs"], "Register"),
};

/** Instructions that have been treated alike so far. */
interface Group {
  size: number;
  readonly overrides: TableRecord[];
}

export const overlappingInstRW: LintRule = {
  name: "instrw-overlap",
  finds: "InstRWs of one model that share an instruction",
  whyNot: needsSetsOf("InstRW"),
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
  memberClass: "Instruction" | "Register",
): ReturnType<LintRule["check"]> {
  const records = recordsOf(database);
  const ownStrangers = ({ members }: Expansion): string[] => {
    const names: string[] = [];
    for (const [member, through] of members) {
      if (!through && !(member instanceof Tuple) && !records.isA(member, memberClass)) names.push(memberName(member));
    }
    return names;
  };
  const faultsOf = (def: TableRecord): Fault[] => {
    const expansion = setsOf(database).expand(def);
    const orders = records.items(def, "AltOrders").map((order) => setsOf(database).evaluate(order, def, "AltOrders"));
    const preserved = records.value(def, "OtherPreserved");
    const others = preserved?.kind === Kind.Dag ? [setsOf(database).evaluate(preserved, def, "OtherPreserved")] : [];
    const parts = [expansion, ...orders, ...others];
    const faults = [...new Set(parts.flatMap((part) => part.faults))];
    const subject = database.model.isAnonymous(def)
      ? `this ${classNames.find((name) => records.isA(def, name))}`
      : `'${records.name(def)}'`;
    const messages = faults.filter(({ record }) => record === def).map(({ message }) => `in ${subject}, ${message}`);
    const strangers = parts.flatMap(ownStrangers);
    if (strangers.length > 0) messages.push(`${subject} holds what is no ${memberClass}: ${quotedList(strangers)}`);
    if (faults.length === 0 && strangers.length === 0) {
      if (memberClass === "Instruction" && expansion.members.size === 0)
        messages.push(`${subject} matches no instruction`);
      const outside = new Set(
        orders.flatMap(({ members }) => [...members.keys()]).filter((each) => !expansion.members.has(each)),
      );
      if (outside.size > 0)
        messages.push(`${subject} lacks ${quotedList([...outside].map(memberName))} of its AltOrders`);
    }
    return messages.map((message) => ({ severity: "error", records: [def], message }));
  };
  const sets = classNames.flatMap((className) => setsOfClass(database, className));
  return faultsOfEach(sets, faultsOf, 4);
}
