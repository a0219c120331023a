import type { Database, Work } from "../../../inspect/database.ts";
import type { TableRecord } from "../../records/record.ts";
import { groupView } from "./closures/view.ts";
import { instructionView } from "./instruction/view.ts";
import { setView } from "./members/view.ts";
import { conditionView, opView } from "./ops/view.ts";
import { recordsOf } from "./records.ts";
import { registerView } from "./registers/view.ts";
import type { FactSection, View } from "./view.ts";

/** A def gets the sections of all that apply, and the title of the first. */
const VIEWS: readonly View[] = [instructionView, setView, registerView, groupView, opView, conditionView];

export function titleOf(database: Database, record: TableRecord): string | undefined {
  return viewsFor(database, record).at(0)?.titleFor(database, record);
}

export function* sectionsOf(database: Database, record: TableRecord): Work<FactSection[]> {
  const sections: FactSection[] = [];
  for (const view of viewsFor(database, record)) sections.push(...(yield* view.sections(database, record)));
  return sections.filter(({ facts }) => facts.length > 0);
}

/** The fields of a class, and of a def that an error cut short, are not final. */
function viewsFor(database: Database, record: TableRecord): View[] {
  const { model } = recordsOf(database);
  if (model.isClass(record) || model.failures?.causeIn(record)) return [];
  return VIEWS.filter((view) => view.titleFor(database, record) !== undefined);
}
