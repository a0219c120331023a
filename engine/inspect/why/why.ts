import { memoize } from "../../context/memoize.ts";
import type { Change, Diff } from "../compare/diff.ts";
import type { FieldSlots } from "../compare/sides.ts";
import { cellAt, forEachMention, mentionsOf } from "../compare/snapshot.ts";
import { ListedRecord } from "../compare/spelling.ts";
import type { Database, Work } from "../database.ts";
import { append } from "../query/caches.ts";
import { inSteps, stage } from "../query/steps.ts";
import { blame, blameMove, blameWhole, joinBlames, type Blame, type Recipes } from "./blame.ts";
import { Edits, type Edit } from "./edits.ts";
import { EVERY_FIELD, type CauseModel } from "./model.ts";

/** Each change of a diff, tied to the edits that made it. */
export interface Why {
  readonly databases: readonly [old: Database, current: Database];
  readonly edits: readonly Edit[];
  /** One for each of a change's fields, or one in all if it has none. */
  readonly blames: ReadonlyMap<Change, readonly Blame[]>;
}

const NO_BLAME: Blame = { edits: [], causes: [] };

export function* findCauses(diff: Diff, databases: Why["databases"], model: CauseModel): Work<Why> {
  const provenances = databases.map((database) => model.provenanceOf(database));
  const [old, current] = databases.map(({ context }) => context.sources);
  const edits = yield* stage(0, 0.1, new Edits([old, current], provenances).find());
  const [oldVersion, version] = databases.map(({ model }) => model.inputs?.().llvmVersion);
  const effective = edits.all.filter(({ kind }) => kind !== "layout");
  const only = effective.length === 1 && oldVersion === version ? effective : undefined;
  const finder = new Finder(diff, edits, only);
  const blames = new Map<Change, Blame[]>();
  const { changes } = diff;
  yield* stage(
    0.1,
    1,
    inSteps(changes.length, 8, (index) => blames.set(changes[index], finder.blamesOf(changes[index]))),
  );
  passToParts(diff, blames, finder.helpers);
  return { databases, edits: edits.all, blames };
}

class Finder {
  /** For each side, by name: the blames of the values that an anonymous record helped to compute. */
  readonly helpers = [new Map<string, Blame>(), new Map<string, Blame>()];
  private readonly isThorough: boolean;
  private readonly open = new Set<number>();

  /** @param only The one edit, if there is no other. If that is one line, no value has to be followed. */
  constructor(
    private readonly diff: Diff,
    private readonly edits: Edits,
    private readonly only: readonly Edit[] | undefined,
  ) {
    this.isThorough = !only?.[0].stretches.every((stretch) => (stretch?.count ?? 0) <= 1);
  }

  private readonly ofPair = memoize((old: number) =>
    memoize((current: number): Blame[] => {
      // Records can mention each other.
      if (this.open.has(current)) return [];
      this.open.add(current);
      const blames = this.diff.differences(old, current).map((slots) => this.ofField(old, current, slots));
      this.open.delete(current);
      return [joinBlames(blames)];
    }),
  );

  blamesOf({ status, record, old, current, fields }: Change): Blame[] {
    if (status === "notMade") return [NO_BLAME];
    const found =
      status === "changed"
        ? fields.map((slots) => this.ofField(old, current, slots))
        : [(status === "reordered" ? blameMove : blame)(this.edits, this.recipes(old, current, undefined))];
    // An anonymous record is known by what it holds, so it comes and goes when that changes.
    if (record.isNumbered && (old < 0 || current < 0) && found[0].edits.length === 0)
      found[0] = blame(this.edits, this.recipes(old, current, EVERY_FIELD));
    return found.map((each) => (each.edits.length === 0 && this.only ? blameWhole(this.only) : each));
  }

  /** A value also changes with the anonymous records in it. */
  private ofField(old: number, current: number, slots: FieldSlots): Blame {
    const [before, after] = this.diff.sides;
    const recipes = this.recipes(old, current, slots.name);
    const own = blame(this.edits, recipes);
    recipes.forEach((recipe, side) => {
      for (const name of own.edits.length > 0 ? (recipe?.helpers ?? []) : [])
        if (!this.helpers[side].has(name)) this.helpers[side].set(name, own);
    });
    if (slots.old < 0 || slots.current < 0 || !this.isThorough) return own;
    const [oldValue, value] = [cellAt(before.snapshot, old, slots.old), cellAt(after.snapshot, current, slots.current)];
    const oldMentions = mentionsOf(before.snapshot, oldValue);
    const mentions = [...mentionsOf(after.snapshot, value)];
    const partners = mentions.map((each) => after.partners[each]);
    const inside = mentions.flatMap((each, at) =>
      oldMentions.includes(partners[at]) && !this.diff.isSame(partners[at], each)
        ? this.ofPair(partners[at])(each)
        : [],
    );
    return joinBlames([own, ...inside]);
  }

  private recipes(old: number, current: number, field: string | undefined): Recipes {
    const [before, after] = [old, current].map((index, side) => {
      if (index < 0) return undefined;
      const subject = new ListedRecord(this.diff.sides[side].snapshot, index);
      return this.edits.provenances[side].recipeOf(subject, field, this.isThorough);
    });
    return [before, after];
  }
}

/** An anonymous record that came or went with no edit of its own did so with the values that hold or read it. */
function passToParts(
  { sides, changes }: Diff,
  blames: Map<Change, Blame[]>,
  helpers: readonly Map<string, Blame>[],
): void {
  for (const [side, { snapshot }] of sides.entries()) {
    const indexOf = (change: Change): number => (side === 0 ? change.old : change.current);
    const isOpen = (change: Change): boolean =>
      change.status !== "reordered" && (blames.get(change) ?? []).some(({ edits }) => edits.length === 0);
    const waiting = new Map<number, Change[]>();
    for (const change of changes)
      if (change.record.isNumbered && indexOf(change) >= 0 && isOpen(change)) append(waiting, indexOf(change), change);
    const fill = (change: Change, blame: Blame): void =>
      void blames.set(change, blames.get(change)?.map((each) => (each.edits.length > 0 ? each : blame)) ?? []);
    for (const [index, all] of waiting) {
      const blame = helpers[side].get(new ListedRecord(snapshot, index).name);
      if (blame) for (const change of all) fill(change, blame);
    }
    const givers = new Set(waiting.size === 0 ? [] : changes.filter((each) => indexOf(each) >= 0 && !isOpen(each)));
    for (const giver of givers) {
      const record = indexOf(giver);
      const give = (blame: Blame, mentioned: number): void => {
        for (const change of waiting.get(mentioned) ?? []) {
          fill(change, blame);
          givers.add(change);
        }
      };
      blames.get(giver)?.forEach((blame, at) => {
        const slot = giver.fields.at(at)?.[side === 0 ? "old" : "current"];
        if (slot === undefined) forEachMention(snapshot, record, (mentioned) => give(blame, mentioned));
        else if (slot >= 0) for (const each of mentionsOf(snapshot, cellAt(snapshot, record, slot))) give(blame, each);
      });
    }
  }
}
