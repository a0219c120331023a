import type { Database } from "../../../../inspect/database.ts";
import type { TableRecord } from "../../../records/record.ts";
import { recordsOf } from "../records.ts";
import { flatten, flattenBackwards, type Reached } from "./flatten.ts";
import type { Closure } from "./lists.ts";

/** A class whose defs stand for other defs. */
export interface Group {
  readonly className: string;
  /** Other projects have classes of the same names, so a def must have this too. */
  readonly field: string;
  readonly title: string;
  /** The first is what the def stands for. */
  closures(database: Database, def: TableRecord): Closure[];
}

const forwards =
  (title: string, key: string, field: string, ...steps: string[]) =>
  (database: Database, def: TableRecord): Closure => ({ title, key, reached: flatten(database, def, field, steps) });

const backwards =
  (title: string, key: string, className: string, field: string, step: string) =>
  (database: Database, def: TableRecord): Closure => ({
    title,
    key,
    reached: flattenBackwards(database, def, { className, field, steps: [step] }),
  });

function group(className: string, field: string, title: string, ...parts: ReturnType<typeof forwards>[]): Group {
  return { className, field, title, closures: (database, def) => parts.map((part) => part(database, def)) };
}

const GROUPS: readonly Group[] = [
  group(
    "Processor",
    "Features",
    "Features",
    forwards("Features", "members", "Features", "Implies"),
    forwards("Tuning features", "tuneFeatures", "TuneFeatures", "Implies"),
  ),
  group(
    "SubtargetFeature",
    "Implies",
    "Implies",
    forwards("Implies", "members", "Implies", "Implies"),
    backwards("Implied by", "impliedBy", "SubtargetFeature", "Implies", "Implies"),
    backwards("In the features of", "featureOf", "SubtargetFeature", "Features", "Implies"),
    backwards("In the tuning of", "tuneFeatureOf", "SubtargetFeature", "TuneFeatures", "Implies"),
  ),
  group(
    "DiagGroup",
    "SubGroups",
    "Turns on",
    forwards("Groups", "members", "SubGroups", "SubGroups"),
    diagnostics,
    backwards("Turned on by", "turnedOnBy", "DiagGroup", "SubGroups", "SubGroups"),
  ),
  group("OptionGroup", "Group", "Members", backwards("Options and groups", "members", "OptionGroup", "Group", "Group")),
  group(
    "TraitList",
    "traits",
    "Traits",
    forwards("Traits", "members", "traits", "traits"),
    backwards("In the traits of", "traitOf", "Trait", "traits", "traits"),
  ),
  group("ProcResGroup", "Resources", "Members", forwards("Resources", "members", "Resources")),
  group("RegisterCategory", "Classes", "Members", forwards("Register classes", "members", "Classes")),
];

export function groupOf(database: Database, def: TableRecord): Group | undefined {
  const records = recordsOf(database);
  return GROUPS.find(({ className, field }) => records.isA(def, className) && records.value(def, field));
}

/** What a backend adds to a group by a rule of its own. */
export function caveatOf(database: Database, def: TableRecord): string | undefined {
  if (recordsOf(database).text(def, "GroupName") !== "pedantic") return undefined;
  return "Clang's backend also puts the extensions that are off by default into this group. They are not listed.";
}

/** A diagnostic names its group, so the last step goes against the others. */
function diagnostics(database: Database, def: TableRecord): Closure {
  const inGroup = (group: TableRecord, previous?: Reached): Reached[] =>
    flattenBackwards(database, group, { className: "DiagGroup", field: "Group", steps: [] }).map((each) => ({
      ...each,
      previous,
    }));
  const groups = flatten(database, def, "SubGroups", ["SubGroups"]).filter(({ record }) => record !== def);
  const reached = [...inGroup(def), ...groups.flatMap((each) => inGroup(each.record, each))];
  return { title: "Diagnostics", key: "diagnostics", reached };
}
