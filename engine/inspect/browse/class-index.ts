import type { Database } from "../database.ts";

export interface ClassEntry {
  readonly record: object;
  readonly name: string;
  readonly parents: ClassEntry[];
  readonly children: ClassEntry[];
  /** Direct and indirect. */
  defs: number;
  /** The defs whose chain of first parents ends here. */
  defsAsBase: number;
}

/** Every class, with its direct subclasses and its number of defs. */
export function classIndex({ model }: Database): ReadonlyMap<object, ClassEntry> {
  const entries = new Map<object, ClassEntry>(
    model.classes.map((record) => [
      record,
      { record, name: model.nameOf(record), parents: [], children: [], defs: 0, defsAsBase: 0 },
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
  const uses = new Map<readonly object[], number>();
  for (const def of model.defs) {
    const superclasses = model.superclassesOf(def);
    uses.set(superclasses, (uses.get(superclasses) ?? 0) + 1);
  }
  for (const [superclasses, count] of uses) {
    const inherited = superclasses.flatMap((superclass) => entries.get(superclass) ?? []);
    for (const entry of inherited) entry.defs += count;
    if (inherited.length > 0) inherited[0].defsAsBase += count;
  }
  return entries;
}

export function byName(left: ClassEntry, right: ClassEntry): number {
  const [first, second] = [left.name.toLowerCase(), right.name.toLowerCase()];
  return first < second ? -1 : first > second ? 1 : 0;
}

export function byDefs(left: ClassEntry, right: ClassEntry): number {
  return right.defs - left.defs || byName(left, right);
}

/** The first defs that list the class itself among their parents. */
export function directDefs({ model }: Database, entry: ClassEntry, limit: number): object[] {
  const found: object[] = [];
  const inherits = new Map<readonly object[], boolean>();
  for (let at = 0, left = entry.defs; left > 0 && found.length < limit; at++) {
    const def = model.defs[at];
    const superclasses = model.superclassesOf(def);
    if (!inherits.has(superclasses)) inherits.set(superclasses, superclasses.includes(entry.record));
    if (!inherits.get(superclasses)) continue;
    left--;
    if (model.parentsOf(def).some(({ parent }) => parent === entry.record)) found.push(def);
  }
  return found;
}
