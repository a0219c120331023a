// A change with no edit of its own can take its causes from another change.
import type { Change, Diff } from "../compare/diff.ts";
import { cellAt, familyAt, forEachMention, mentionsOf } from "../compare/snapshot.ts";
import { ListedRecord } from "../compare/spelling.ts";
import { joinBlames, type Blame } from "./blame.ts";
import type { Recipe } from "./model.ts";

/** What the search for causes has learnt of one side. */
export interface Leads {
  /** By name: the blame of a value that this anonymous record helped to compute. */
  readonly helpers: Map<string, Blame>;
  /** For a change that no edit explains, the fields that it depends on. */
  readonly reads: Map<Change, Recipe["reads"]>;
}

export function handOn({ sides, changes }: Diff, blames: Map<Change, Blame[]>, leads: readonly Leads[]): void {
  const blamesOf = (change: Change): Blame[] => blames.get(change) ?? [];
  const isOpen = (change: Change): boolean =>
    change.status !== "reordered" &&
    change.status !== "notMade" &&
    blamesOf(change).some(({ edits }) => edits.length === 0);
  const fill = (change: Change, blame: Blame | undefined): void =>
    void blames.set(
      change,
      blamesOf(change).map((each) => (each.edits.length > 0 ? each : (blame ?? each))),
    );

  for (const [side, { snapshot }] of sides.entries()) {
    const indexOf = (change: Change): number => (side === 0 ? change.old : change.current);
    const own = changes.filter((change) => indexOf(change) >= 0);
    const open = own.filter(isOpen);
    if (open.length === 0) continue;
    const nameOf = (change: Change): string => new ListedRecord(snapshot, indexOf(change)).name;
    const changed = new Map<string, Change>(
      own.flatMap((each) =>
        each.status === "changed" ? [[`${each.record.kind} ${nameOf(each)}`, each] as const] : [],
      ),
    );
    const blamesIn = (key: string, field?: string): Blame[] => {
      const change = changed.get(key);
      return change
        ? blamesOf(change).filter((_, at) => (field ?? change.fields[at].name) === change.fields[at].name)
        : [];
    };

    // What was taken out of the other side has left no trace on this one, but it has changed what this one reads.
    for (const change of open) {
      const reads = leads[side].reads.get(change) ?? [];
      fill(change, joinBlames(reads.flatMap(({ kind, name, field }) => blamesIn(`${kind} ${name}`, field))));
    }

    // An anonymous record comes and goes with the values that read or hold it.
    const waiting = new Map(open.flatMap((each) => (each.record.isNumbered ? [[indexOf(each), each] as const] : [])));
    for (const change of waiting.values()) fill(change, leads[side].helpers.get(nameOf(change)));
    const givers = new Set(own.filter((each) => each.status !== "reordered" && !isOpen(each)));
    for (const giver of givers) {
      blamesOf(giver).forEach((blame, at) => {
        const give = (mentioned: number): void => {
          const change = waiting.get(mentioned);
          if (change === undefined) return;
          fill(change, blame);
          givers.add(change);
        };
        const slot = giver.fields.at(at)?.[side === 0 ? "old" : "current"];
        if (slot === undefined) forEachMention(snapshot, indexOf(giver), give);
        else if (slot >= 0) mentionsOf(snapshot, cellAt(snapshot, indexOf(giver), slot)).forEach((each) => give(each));
      });
    }

    // It is known by what it holds, so it also does when one of its classes changes.
    for (const [index, change] of waiting) {
      if (isOpen(change) && change.status !== "changed")
        fill(change, joinBlames(familyAt(snapshot, index).classes.flatMap((name) => blamesIn(`class ${name}`))));
    }
  }
}
