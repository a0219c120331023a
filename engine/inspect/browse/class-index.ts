import type { Database } from "../database.ts";
import { localFiles } from "../file-paths.ts";
import type { RecordModel } from "../model.ts";

/** Most anonymous defs are calls of classes that serve as functions, so they say less about what a target holds. */
const ANONYMOUS_WEIGHT = 0.1;

export interface ClassEntry {
  readonly record: object;
  readonly name: string;
  readonly parents: ClassEntry[];
  readonly children: ClassEntry[];
  /** Direct and indirect. */
  defs: number;
  /** The weight of those written under the root's folder. Every target also brings thousands that are not its own. */
  ownDefs: number;
  /** Of those, the ones whose chain of first parents ends here. A mixin has none. */
  ownDefsAsBase: number;
}

/** Every class, with its direct subclasses and its number of defs. */
export function classIndex(database: Database): ReadonlyMap<object, ClassEntry> {
  const { model, context } = database;
  const local = database.index(localFiles);
  const entries = new Map<object, ClassEntry>(
    model.classes.map((record) => [
      record,
      { record, name: model.nameOf(record), parents: [], children: [], defs: 0, ownDefs: 0, ownDefsAsBase: 0 },
    ]),
  );
  for (const entry of entries.values()) {
    for (const { parent } of model.parentsOf(entry.record)) {
      const parentEntry = entries.get(parent);
      if (!parentEntry || entry.parents.includes(parentEntry)) continue;
      entry.parents.push(parentEntry);
      parentEntry.children.push(entry);
    }
  }
  // Defs share a few hundred superclass lists, so count the lists first.
  const uses = new Map<readonly object[], { all: number; own: number }>();
  for (const def of model.defs) {
    if (model.failures?.causeIn(def)) continue;
    const superclasses = model.superclassesOf(def);
    let count = uses.get(superclasses);
    if (!count) uses.set(superclasses, (count = { all: 0, own: 0 }));
    count.all++;
    if (local.has(context.sources.fileAt(model.positionOf(def)).path))
      count.own += model.isAnonymous(def) ? ANONYMOUS_WEIGHT : 1;
  }
  for (const [superclasses, { all, own }] of uses) {
    const inherited = superclasses.flatMap((superclass) => entries.get(superclass) ?? []);
    for (const entry of inherited) {
      entry.defs += all;
      entry.ownDefs += own;
    }
    if (inherited.length > 0) inherited[0].ownDefsAsBase += own;
  }
  return entries;
}

export function byName(left: ClassEntry, right: ClassEntry): number {
  const [first, second] = [left.name.toLowerCase(), right.name.toLowerCase()];
  return first < second ? -1 : first > second ? 1 : 0;
}

/** What the root's own defs are made from comes first. */
export function byUse(left: ClassEntry, right: ClassEntry): number {
  return (
    right.ownDefsAsBase - left.ownDefsAsBase ||
    right.ownDefs - left.ownDefs ||
    right.defs - left.defs ||
    byName(left, right)
  );
}

/** The first defs that are of the class, and of none of its subclasses. */
export function directDefs({ model }: Database, entry: ClassEntry, limit: number): object[] {
  const found: object[] = [];
  const subclasses = new Set(entry.children.map((child) => child.record));
  // Defs with the same parents share their list of superclasses, so one of them speaks for all.
  const isDirect = new Map<readonly object[], boolean>();
  for (const def of model.defs) {
    const superclasses = model.superclassesOf(def);
    if (!isDirect.has(superclasses)) {
      isDirect.set(
        superclasses,
        superclasses.includes(entry.record) && !superclasses.some((other) => subclasses.has(other)),
      );
    }
    if (isDirect.get(superclasses) && found.push(def) === limit) break;
  }
  return found;
}

/** How many of the defs each class has, directly or not. */
export function countClasses(model: RecordModel, defs: Iterable<object>): Map<object, number> {
  const lists = new Map<readonly object[], number>();
  for (const def of defs) {
    const classes = model.superclassesOf(def);
    lists.set(classes, (lists.get(classes) ?? 0) + 1);
  }
  const counts = new Map<object, number>();
  for (const [classes, count] of lists)
    for (const record of classes) counts.set(record, (counts.get(record) ?? 0) + count);
  return counts;
}
