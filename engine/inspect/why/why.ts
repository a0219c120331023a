import { memoize } from "../../context/memoize.ts";
import type { Change, Diff } from "../compare/diff.ts";
import type { FieldSlots, Side } from "../compare/sides.ts";
import { cellAt, familyAt, mentionsOf } from "../compare/snapshot.ts";
import { ListedRecord } from "../compare/spelling.ts";
import type { Database, Work } from "../database.ts";
import { append } from "../query/caches.ts";
import { stage } from "../query/steps.ts";
import { blame, blameMove, blameWhole, joinBlames, type Blame, type Recipes } from "./blame.ts";
import { Edits, type Edit } from "./edits.ts";
import { handOn, type Leads } from "./hand-on.ts";
import { EVERY_FIELD, type CauseModel } from "./model.ts";
import { Proof, type Verdict } from "./proof.ts";
import { TakeBack, textOf, type Workbench } from "./take-back.ts";

/** Each change of a diff, tied to the edits that made it. */
export interface Why {
  readonly databases: readonly [old: Database, current: Database];
  readonly edits: readonly Edit[];
  /** One for each of a change's fields, or one in all if it has none. */
  readonly blames: ReadonlyMap<Change, readonly Blame[]>;
  /** Of the edits that no change is tied to. One that is missing is `unknown`. */
  readonly verdicts: ReadonlyMap<Edit, Verdict>;
  /** Whether there were too many changes to follow them all. */
  readonly isCutShort: boolean;
}

export interface Search {
  /** The only change to trace. Nothing is then said of the other edits. */
  readonly excerpt?: Change;
  readonly workbench?: Workbench;
  readonly mostWork?: number;
}

/** In the steps of recipes: some tens of thousands of fields. Time would give another answer on each run. */
const MOST_WORK = 2_000_000;
const WORK_OF_A_RECIPE = 20;
/** So many edits cannot be told apart by the evaluations that there is time for. */
const MOST_EDITS_TRIED = 200;
const MOST_TWINS = 32;
const NO_BLAME: Blame = { edits: [], causes: [] };

export function* findCauses(
  whole: Diff,
  databases: Why["databases"],
  model: CauseModel,
  { excerpt, workbench = {}, mostWork = MOST_WORK }: Search = {},
): Work<Why> {
  const diff = excerpt ? { ...whole, changes: [excerpt] } : whole;
  const provenances = databases.map((database) => model.provenanceOf(database));
  const [old, current] = databases.map(({ context }) => context.sources);
  const edits = yield* stage(0, 0.1, new Edits([old, current], provenances).find());
  const [oldVersion, version] = databases.map(({ model }) => model.inputs?.().llvmVersion);
  const effective = edits.all.filter(({ kind }) => kind !== "layout");
  const only = effective.length === 1 && oldVersion === version ? effective[0] : undefined;
  const finder = new Finder(whole, edits, only);
  const blames = new Map<Change, Blame[]>();
  const { changes } = diff;
  let isCutShort = false;
  for (const [index, change] of changes.entries()) {
    isCutShort ||= finder.work > mostWork;
    blames.set(change, isCutShort ? finder.unfollowed(change) : finder.blamesOf(change));
    if (index % 8 === 7) yield 0.1 + 0.7 * Math.min(1, Math.max(index / changes.length, finder.work / mostWork));
  }
  handOn(diff, blames, finder.leads);
  const why = { databases, edits: edits.all, blames, isCutShort: isCutShort && !only };
  // Taking back every edit gives the old side.
  if (changes.length === 0) return { ...why, verdicts: new Map(edits.all.map((edit) => [edit, "idle"])) };

  const takeBack = new TakeBack(diff, edits, databases, model, workbench);
  const proof = new Proof(diff, blames, takeBack);
  const tied = new Set<Edit>();
  for (const own of blames.values()) for (const each of own) for (const edit of each.edits) tied.add(edit);
  const inert = new Set(edits.all.filter((edit) => isInert(edits, edit)));
  const active = edits.all.filter((edit) => !inert.has(edit));
  const suspects = excerpt ? [] : active.filter((edit) => !tied.has(edit));
  for (const edit of inert) proof.verdicts.set(edit, "idle");
  try {
    if (!isCutShort || suspects.length <= MOST_EDITS_TRIED) yield* stage(0.8, 0.9, proof.judge(suspects));
    const isOpen = finder.isPartial || [...blames.values()].some((own) => own.some((each) => !each.edits.length));
    const doubtful = only ? [] : isOpen && active.length <= MOST_EDITS_TRIED ? active : unfollowedEdits(edits);
    yield* stage(0.9, 1, proof.seekCauses(doubtful));
  } finally {
    takeBack.close();
  }
  return { ...why, verdicts: proof.verdicts };
}

/** With it or without it, the same words are read. */
function isInert({ provenances }: Edits, { kind, stretches }: Edit): boolean {
  return kind === "layout" && !stretches.some((each) => each && provenances[1].mayHideText(textOf(each)));
}

function unfollowedEdits(edits: Edits): Edit[] {
  const touches = ([0, 1] as const).flatMap((side) =>
    edits.provenances[side].unfollowed().flatMap((span) => edits.touchesIn(side, span)),
  );
  return [...new Set(touches.map(({ edit }) => edit))];
}

class Finder {
  readonly leads = [0, 1].map((): Leads => ({ helpers: new Map(), reads: new Map() }));
  work = 0;
  /** Whether some value may have a cause that its recipe does not lead to. */
  isPartial = false;
  private readonly twinsOf = memoize((side: number) => twinFinder(this.diff.sides[side]));
  private readonly isThorough: boolean;
  private changedFields: Set<string> | undefined;
  private ofOnly: Blame | undefined;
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

  unfollowed({ status, fields }: Change): Blame[] {
    const found = this.only && status !== "notMade" ? (this.ofOnly ??= blameWhole([this.only])) : NO_BLAME;
    return status === "changed" ? fields.map(() => found) : [found];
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
    const own = blame(this.edits, recipes, () => (this.isPartial = true));
    this.isPartial ||= this.readsChangeOnOneSide(recipes);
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

  /** What changed such a field may show only on the side that does not read it. */
  private readsChangeOnOneSide(recipes: Recipes): boolean {
    const changed = (this.changedFields ??= new Set(
      this.diff.changes.flatMap(({ record, fields }) =>
        fields.map(({ name }) => `${record.kind} ${record.name}.${name}`),
      ),
    ));
    const [old, current] = recipes.map(
      (recipe) => new Set(recipe?.reads.map(({ kind, name, field }) => `${kind} ${name}.${field}`)),
    );
    return [...old, ...current].some((key) => old.has(key) !== current.has(key) && changed.has(key));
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
      const recipe = this.edits.provenances[side].recipeOf(subject, field, this.isThorough);
      this.work += WORK_OF_A_RECIPE + recipe.work;
      this.isPartial ||= recipe.isPartial;
      return recipe;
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
