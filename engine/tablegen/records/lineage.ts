import type { Type, TypePool } from "../values/types.ts";
import type { TableClass } from "./record.ts";

/** A list of direct parents, shared by all records that have it. */
export class Lineage {
  private next: Map<TableClass, Lineage> | undefined = undefined;
  private knownType: Type | undefined = undefined;

  constructor(readonly parents: readonly TableClass[] = []) {}

  with(parent: TableClass): Lineage {
    let lineage = this.next?.get(parent);
    if (lineage === undefined)
      (this.next ??= new Map()).set(parent, (lineage = new Lineage([...this.parents, parent])));
    return lineage;
  }

  type(types: TypePool): Type {
    return (this.knownType ??= types.record(this.parents));
  }

  /** As of a tick, each class after its own parents. One that is reached by two paths is listed twice. */
  superclasses(tick: number): TableClass[] {
    const found: TableClass[] = [];
    const visit = (parent: TableClass): void => {
      for (const above of parent.lineage.parents) if ((parent.ancestors.get(above) ?? 0) <= tick) visit(above);
      found.push(parent);
    };
    this.parents.forEach(visit);
    return found;
  }
}

/** Records that `heir` derives from `parent` as of `tick`. So do any classes that already derive from `heir`. */
export function linkClasses(heir: TableClass, parent: TableClass, tick: number): void {
  parent.heirs.push(heir);
  const gained = [parent, ...parent.ancestors.keys()];
  const affected = new Set([heir]);
  for (const each of affected) {
    for (const ancestor of gained) if (!each.ancestors.has(ancestor)) each.ancestors.set(ancestor, tick);
    for (const below of each.heirs) affected.add(below);
  }
}
