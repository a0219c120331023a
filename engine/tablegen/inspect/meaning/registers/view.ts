import type { Database } from "../../../../inspect/database.ts";
import { quoteName } from "../../../../inspect/query/syntax.ts";
import type { TableRecord } from "../../../records/record.ts";
import { Tuple, type Member } from "../../sets/member.ts";
import { mention, routeNote } from "../facts.ts";
import { setRoute } from "../members/view.ts";
import { recordsOf, setsOf } from "../records.ts";
import { sourceOf } from "../source.ts";
import type { Fact, FactSection, View } from "../../../../inspect/views/view.ts";
import { registerFamily, type Containment } from "./family.ts";

export const registerView: View<TableRecord> = {
  titleFor(database, def) {
    const records = recordsOf(database);
    return records.isA(def, "Register") && records.value(def, "SubRegs") ? "Register" : undefined;
  },
  *sections(database, def) {
    const family = yield* database.slowIndex(registerFamily);
    const subs = [...family.subRegisters(def)].map(([part, how]) => partFact(database, part, def, part, how));
    const supers = [...family.superRegisters(def)].map(([whole, how]) => partFact(database, whole, whole, def, how));
    return [
      setsWith(database, def, "Register classes", "RegisterClass", "MemberList"),
      { title: "Sub-registers", facts: subs },
      { title: "Super-registers", facts: supers },
      setsWith(database, def, "Saved by the callee in", "CalleeSavedRegs", "SaveList"),
    ];
  },
};

function setsWith(database: Database, def: TableRecord, title: string, className: string, field: string): FactSection {
  const records = recordsOf(database);
  const facts = records.defsOf(className).flatMap((set): Fact[] => {
    const expansion = setsOf(database).expand(set);
    const fact = { text: [mention(database, set)], source: sourceOf(database, set, field) };
    if (expansion.faults.length > 0) return [{ ...fact, note: ["not known: the set has a fault"], isWarning: true }];
    return expansion.members.has(def)
      ? [{ ...fact, note: routeNote(database, setRoute(database, expansion, def)) }]
      : [];
  });
  return { title, facts, query: `is:${className} ${field}:${quoteName(records.name(def))}` };
}

function partFact(database: Database, shown: Member, whole: Member, part: Member, how: Containment): Fact {
  const { route, indices } = how;
  const holder = indices.length === 0 ? part : (route.at(-1) ?? whole);
  const path = indices.toReversed().flatMap((index, at) => [at === 0 ? "at " : " of ", mention(database, index)]);
  const through = routeNote(database, route);
  return {
    text: [mention(database, shown)],
    note: indices.length === 0 ? ["inferred from the parts"] : [...path, ...(through ? [", ", ...through] : [])],
    source: sourceOf(database, holder instanceof Tuple ? holder.maker : holder, "SubRegs"),
  };
}
