import { memoize } from "../../context/memoize.ts";
import type { Change, Diff } from "../compare/diff.ts";
import type { FieldSlots, Side } from "../compare/sides.ts";
import { cellAt, familyAt, mentionsOf } from "../compare/snapshot.ts";
import { ListedRecord } from "../compare/spelling.ts";
import type { Database, Work } from "../database.ts";
import { append } from "../query/caches.ts";
import { inSteps, stage } from "../query/steps.ts";
import { blame, blameMove, blameWhole, joinBlames, type Blame, type Recipes } from "./blame.ts";
import { Edits, type Edit } from "./edits.ts";
import { handOn, type Leads } from "./hand-on.ts";
import { EVERY_FIELD, type CauseModel } from "./model.ts";

/** Each change of a diff, tied to the edits that made it. */
export interface Why {
  readonly databases: readonly [old: Database, current: Database];
  readonly edits: readonly Edit[];
  /** One for each of a change's fields, or one in all if it has none. */
  readonly blames: ReadonlyMap<Change, readonly Blame[]>;
}

const MOST_TWINS = 32;
const NO_BLAME: Blame = { edits: [], causes: [] };

export function* findCauses(diff: Diff, databases: Why["databases"], model: CauseModel): Work<Why> {
  const provenances = databases.map((database) => model.provenanceOf(database));
  const [old, current] = databases.map(({ context }) => context.sources);
  const edits = yield* stage(0, 0.1, new Edits([old, current], provenances).find());
  const [oldVersion, version] = databases.map(({ model }) => model.inputs?.().llvmVersion);
  const effective = edits.all.filter(({ kind }) => kind !== "layout");
  const only = effective.length === 1 && oldVersion === version ? effective[0] : undefined;
  const finder = new Finder(diff, edits, only);
  const blames = new Map<Change, Blame[]>();
  const { changes } = diff;
  const visit = (index: number): void => void blames.set(changes[index], finder.blamesOf(changes[index]));
  yield* stage(0.1, 1, inSteps(changes.length, 8, visit));
  handOn(diff, blames, finder.leads);
  return { databases, edits: edits.all, blames };
}

class Finder {
  readonly leads = [0, 1].map((): Leads => ({ helpers: new Map(), reads: new Map() }));
  private readonly twinsOf = memoize((side: number) => twinFinder(this.diff.sides[side]));
  private readonly isThorough: boolean;
  /** By the new one of a pair of anonymous records. */
  private readonly ofPairs = new Map<number, Blame>();

  /** @param only The one edit, if there is no other. If that is one line, no value has to be followed. */
  constructor(
    private readonly diff: Diff,
    private readonly edits: Edits,
    private readonly only: Edit | undefined,
  ) {
    this.isThorough = !only?.stretches.every((stretch) => (stretch?.count ?? 0) <= 1);
  }

  blamesOf(change: Change): Blame[] {
    const { status, old, current, fields } = change;
    if (status === "notMade") return [NO_BLAME];
    const found =
      status === "changed"
        ? fields.map((slots) => this.ofField(old, current, slots, change))
        : [status === "reordered" ? blameMove(this.edits, this.recipes(old, current)) : this.ofOneSided(change)];
    return found.map((each) => (each.edits.length === 0 && this.only ? blameWhole([this.only]) : each));
  }

  private ofOneSided(change: Change): Blame {
    const { record, old, current } = change;
    const recipes = this.recipes(old, current);
    const found = blame(this.edits, recipes);
    if (found.edits.length > 0) return found;
    this.noteReads(change, recipes);
    if (!record.isNumbered) return found;
    // Of several that are alike, the diff cannot know which one came or went.
    for (const twin of this.twinsOf(old < 0 ? 1 : 0)(Math.max(old, current)).slice(0, MOST_TWINS)) {
      const ofTwin = blame(this.edits, old < 0 ? this.recipes(-1, twin) : this.recipes(twin, -1));
      if (ofTwin.edits.length > 0) return ofTwin;
    }
    // An anonymous record is known by what it holds, so it comes and goes when that changes.
    return blame(this.edits, this.recipes(old, current, EVERY_FIELD));
  }

  private noteReads(change: Change, recipes: Recipes): void {
    recipes.forEach((recipe, side) => recipe && this.leads[side].reads.set(change, recipe.reads));
  }

  /** A value also changes with the anonymous records in it. */
  private ofField(old: number, current: number, slots: FieldSlots, change?: Change): Blame {
    const [before, after] = this.diff.sides;
    const recipes = this.recipes(old, current, slots.name);
    const own = blame(this.edits, recipes);
    if (change && own.edits.length === 0) this.noteReads(change, recipes);
    this.leads.forEach(({ helpers }, side) => {
      for (const name of own.edits.length > 0 ? (recipes[side]?.helpers ?? []) : [])
        if (!helpers.has(name)) helpers.set(name, own);
    });
    if (slots.old < 0 || slots.current < 0 || !this.isThorough) return own;
    const oldMentions = new Set(mentionsOf(before.snapshot, cellAt(before.snapshot, old, slots.old)));
    const inside = [...mentionsOf(after.snapshot, cellAt(after.snapshot, current, slots.current))]
      .filter((each) => oldMentions.has(after.partners[each]) && !this.diff.isSame(after.partners[each], each))
      .map((each) => this.ofPair(after.partners[each], each));
    return inside.length === 0 ? own : joinBlames([own, ...inside]);
  }

  private ofPair(old: number, current: number): Blame {
    if (!this.ofPairs.has(current)) {
      // Records can mention each other.
      this.ofPairs.set(current, NO_BLAME);
      const blames = this.diff.differences(old, current).map((slots) => this.ofField(old, current, slots));
      this.ofPairs.set(current, joinBlames(blames));
    }
    return this.ofPairs.get(current) as Blame;
  }

  private recipes(old: number, current: number, field?: string): Recipes {
    const [before, after] = [old, current].map((index, side) => {
      if (index < 0) return undefined;
      const subject = new ListedRecord(this.diff.sides[side].snapshot, index);
      return this.edits.provenances[side].recipeOf(subject, field, this.isThorough);
    });
    return [before, after];
  }
}

/** Gives the anonymous records that have a counterpart, and read as this one does. */
function twinFinder({ snapshot, textIds, partners }: Side): (record: number) => number[] {
  const keyOf = (record: number): string => {
    const { classes, fields } = familyAt(snapshot, record);
    return `${classes.join()} ${fields.map((_, slot) => textIds[cellAt(snapshot, record, slot)]).join()}`;
  };
  const twins = new Map<string, number[]>();
  partners.forEach((partner, record) => {
    const { identity, isUnlisted } = familyAt(snapshot, record);
    if (partner >= 0 && identity === "content" && !isUnlisted) append(twins, keyOf(record), record);
  });
  return (record) => twins.get(keyOf(record)) ?? [];
}
