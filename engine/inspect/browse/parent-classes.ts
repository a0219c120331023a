import type { Database } from "../database.ts";

/**
 * A record's parents without their arguments, which are slow to work out. Records with the same parents share their
 * list of superclasses, so the first of them speaks for all.
 */
export function parentClasses(database: Database, record: object): readonly object[] {
  const { model } = database;
  const known = database.index(parentLists);
  const superclasses = model.superclassesOf(record);
  let parents = known.get(superclasses);
  if (!parents) known.set(superclasses, (parents = model.parentsOf(record).map(({ parent }) => parent)));
  return parents;
}

function parentLists(): Map<readonly object[], readonly object[]> {
  return new Map();
}
