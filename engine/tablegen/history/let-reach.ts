import type { Write } from "./events.ts";

/** The lets that reach a record or a class. Heirs share the graphs of their parents. */
export interface LetGraph {
  readonly own: readonly Write[];
  readonly parents: readonly LetGraph[];
  /** How many lets it has, counting one that comes by two ways twice. */
  readonly size: number;
}

interface Branch {
  readonly heirs: LetGraph[];
  defs: number;
}

/**
 * Counts the defs that each let reaches. Every graph hangs on its largest parent, and one walk down that tree meets
 * the lets of a deep class once, not once for each of its defs.
 */
export class LetReach {
  private readonly trunk: Branch = { heirs: [], defs: 0 };
  private readonly branches = new Map<LetGraph, Branch>();

  add(graph: LetGraph, defs: number): void {
    this.branchOf(graph).defs += defs;
  }

  counts(): Map<Write, number> {
    const counts = new Map<Write, number>();
    const reached = new Set<LetGraph | Write>();
    const isNew = (part: LetGraph | Write): boolean => !reached.has(part) && Boolean(reached.add(part));
    const defsUnder = (graph: LetGraph): number => {
      const graphs = [graph].filter(isNew);
      for (const { parents } of graphs) graphs.push(...parents.filter(isNew));
      const writes = graphs.flatMap(({ own }) => own.filter(isNew));
      const branch = this.branchOf(graph);
      const defs = branch.heirs.reduce((sum, heir) => sum + defsUnder(heir), branch.defs);
      for (const write of writes) counts.set(write, (counts.get(write) ?? 0) + defs);
      for (const part of [...graphs, ...writes]) reached.delete(part);
      return defs;
    };
    this.trunk.heirs.forEach(defsUnder);
    return counts;
  }

  private branchOf(graph: LetGraph): Branch {
    let branch = this.branches.get(graph);
    if (branch === undefined) {
      this.branches.set(graph, (branch = { heirs: [], defs: 0 }));
      const largest = graph.parents.toSorted((left, right) => right.size - left.size).at(0);
      (largest ? this.branchOf(largest) : this.trunk).heirs.push(graph);
    }
    return branch;
  }
}
