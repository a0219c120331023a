import { recordsOf } from "../records.ts";
import type { Fact, View } from "../view.ts";
import { groupOf } from "./groups.ts";
import { closureSection } from "./lists.ts";

const PEDANTIC: Fact = {
  text: ["Clang's backend also puts the extensions that are off by default into this group. They are not listed."],
  isWarning: true,
};

export const groupView: View = {
  titleFor: (database, def) => groupOf(database, def)?.title,
  *sections(database, def) {
    const closures = groupOf(database, def)?.closures(database, def) ?? [];
    yield 0.5;
    const isPedantic = recordsOf(database).text(def, "GroupName") === "pedantic";
    return [
      { title: "Not in the records", facts: isPedantic ? [PEDANTIC] : [] },
      ...closures.map((closure) => closureSection(database, closure)),
    ];
  },
};
