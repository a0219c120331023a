import type { View } from "../../../../inspect/views/view.ts";
import type { TableRecord } from "../../../records/record.ts";
import { caveatOf, groupOf } from "./groups.ts";
import { closureSection } from "./lists.ts";

export const groupView: View<TableRecord> = {
  titleFor: (database, def) => groupOf(database, def)?.title,
  *sections(database, def) {
    const closures = groupOf(database, def)?.closures(database, def) ?? [];
    yield 0.5;
    const caveat = caveatOf(database, def);
    return [
      { title: "Not in the records", facts: caveat ? [{ text: [caveat], isWarning: true }] : [] },
      ...closures.map((closure) => closureSection(database, closure)),
    ];
  },
};
