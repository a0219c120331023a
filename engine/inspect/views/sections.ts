import type { Database, Work } from "../database.ts";
import type { FactSection, View } from "./view.ts";

export function titleOf(views: readonly View[], database: Database, record: object): string | undefined {
  return applying(views, database, record).at(0)?.titleFor(database, record);
}

export function* sectionsOf(views: readonly View[], database: Database, record: object): Work<FactSection[]> {
  const sections: FactSection[] = [];
  for (const view of applying(views, database, record)) sections.push(...(yield* view.sections(database, record)));
  return sections.filter(({ facts }) => facts.length > 0);
}

/** The fields of a class, and of a def that an error cut short, are not final. */
function applying(views: readonly View[], database: Database, record: object): View[] {
  const { model } = database;
  if (model.isClass(record) || model.failures?.causeIn(record)) return [];
  return views.filter((view) => view.titleFor(database, record) !== undefined);
}
