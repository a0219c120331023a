import type { Sources, Span } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import type { DefTable } from "../records/def-table.ts";
import type { Lineage } from "../records/lineage.ts";
import type { Variable } from "../records/namespace.ts";
import type { Multiclass, TableClass, TableRecord } from "../records/record.ts";
import { LATE_PARENTS } from "./ledger.ts";
import type { Tracker } from "./tracker.ts";
import type { UnitList } from "./unit-list.ts";
import type { Unit } from "./unit.ts";

/** Far enough that the positions of a version lie below all those of a load. */
const RETIRED = -(2 ** 30);

/**
 * A context as it stood between two updates. It copies next to nothing: an update makes new records and leaves the
 * old ones as they were, but for their anonymous numbers and their places.
 */
export class Version {
  readonly units: UnitList;
  readonly defsByName: DefTable;
  /** Each as it was. The classes that they and the defs refer to are as they are now. */
  readonly classes: readonly TableClass[];
  /** The parents that each class had, also one that an error cut short. */
  readonly lineages: ReadonlyMap<TableClass, Lineage>;
  readonly multiclasses: readonly Multiclass[];
  readonly defsets: readonly Variable[];
  readonly looseChecks: readonly Span[];
  readonly numberCount: number;
  readonly generation: number;
  /** The same for versions in which declared classes gained the same parents. */
  readonly lateParents: number;
  private readonly sources: Sources;

  constructor(
    readonly context: TableGenContext,
    private readonly tracker: Tracker,
  ) {
    this.units = tracker.units;
    this.generation = tracker.generation;
    this.lateParents = tracker.ledger.versionOf(LATE_PARENTS);
    this.sources = context.sources;
    this.defsByName = context.defsByName;
    this.classes = [...context.classes.values()].flatMap((each) => (context.stopIn(each) ? [] : (each.state ?? [])));
    this.lineages = new Map([...context.classes.values()].map((each) => [each, each.lineage]));
    this.multiclasses = [...context.multiclasses.values()];
    this.defsets = [...context.globals.values()].filter(({ kind }) => kind === "defset");
    this.looseChecks = [...context.looseChecks];
    this.numberCount = context.numbers.count;
  }

  /** Whether the context still has the unit. */
  isKept(unit: Unit): boolean {
    return unit.lastGeneration === this.tracker.generation && !this.tracker.isGivenUp;
  }

  /** The indexes of the units that the context no longer has. */
  unitsThatAreGone(): number[] {
    const { all } = this.units;
    const now = this.tracker.isGivenUp ? [] : this.tracker.units.all;
    const gone: number[] = [];
    // Side by side, which spares a look at nearly every unit.
    for (let index = 0, other = 0; index < all.length; index++) {
      if (all[index] === now[other]) other++;
      else if (!this.isKept(all[index])) gone.push(index);
      else {
        while (other < now.length && now[other].firstGeneration > this.generation) other++;
        if (all[index] === now[other]) other++;
      }
    }
    return gone;
  }

  defsOf(index: number): TableRecord[] {
    return this.defsByName.all.slice(this.units.defsBefore(index), this.units.defEnds[index]);
  }

  /** Gives the units that are gone their old places, and the files in which all places of this version can be found. */
  locate(gone: readonly number[]): Sources {
    const { all, starts } = this.units;
    for (const index of gone) all[index].moveBy(starts[index] + RETIRED - all[index].start);
    return this.context.sources.after(this.sources, RETIRED);
  }
}
