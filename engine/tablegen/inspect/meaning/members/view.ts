import type { Database } from "../../../../inspect/database.ts";
import type { TableRecord } from "../../../records/record.ts";
import { Tuple, type Expansion, type Member } from "../../sets/member.ts";
import { mention, routeNote } from "../facts.ts";
import { recordsOf, setsOf } from "../records.ts";
import { sourceOf } from "../source.ts";
import type { Fact, FactSection, View } from "../../../../inspect/views/view.ts";

export const setView: View<TableRecord> = {
  titleFor: (database, def) => setsOf(database).fieldOf(def) && "Members",
  *sections(database, def) {
    const sets = setsOf(database);
    const expansion = sets.expand(def);
    yield 0.5;
    const orders = recordsOf(database)
      .items(def, "AltOrders")
      .map((order) => sets.evaluate(order, def, "AltOrders"));
    const faults = new Set([expansion, ...orders].flatMap((each) => each.faults));
    return [
      {
        title: "Faults, for which a backend refuses it",
        facts: [...faults].map(({ message, record, field }) => ({
          text: [message],
          isWarning: true,
          source: sourceOf(database, record, field),
        })),
      },
      { title: "Members", facts: memberFacts(database, def, expansion, sets.fieldOf(def)) },
      ...orders.map((order, index): FactSection => ({
        title: `Allocation order ${index + 1}, if the C++ of AltOrderSelect picks it`,
        facts: memberFacts(database, def, order, "AltOrders"),
      })),
    ];
  },
};

/** The named sets through which a member came into a set, outermost first. */
export function setRoute(database: Database, { members }: Expansion, member: Member): TableRecord[] {
  const route: TableRecord[] = [];
  for (let set = members.get(member); set && !route.includes(set);) {
    route.push(set);
    set = setsOf(database).expand(set).members.get(member);
  }
  return route;
}

function memberFacts(database: Database, def: TableRecord, expansion: Expansion, field: string | undefined): Fact[] {
  const own = sourceOf(database, def, field);
  return Array.from(expansion.members.keys(), (member) => {
    const route = setRoute(database, expansion, member);
    const last = route.at(-1);
    const parts = member instanceof Tuple && route.length === 0 ? member.parts : [];
    return {
      text: [mention(database, member)],
      note: routeNote(database, route) ?? (parts.length > 0 ? partsNote(database, parts) : undefined),
      source: last ? sourceOf(database, last, setsOf(database).fieldOf(last)) : own,
    };
  });
}

function partsNote(database: Database, parts: readonly Member[]): Fact["note"] {
  return parts.flatMap((part, index) => [index === 0 ? "of " : ", ", mention(database, part)]);
}
