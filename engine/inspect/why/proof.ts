// What following the data cannot settle is settled by evaluating without the edits in question.
import type { Change, Diff } from "../compare/diff.ts";
import { cellAt, familyAt, type Snapshot } from "../compare/snapshot.ts";
import { ListedRecord } from "../compare/spelling.ts";
import type { Work } from "../database.ts";
import { append } from "../query/caches.ts";
import { blameWhole, joinBlames, type Blame } from "./blame.ts";
import type { Edit } from "./edits.ts";
import type { Outcome, TakeBack } from "./take-back.ts";

/**
 * Of an edit that no change is tied to. `idle`: with all of those taken back, the records are the same.
 * `needed`: without it the files do not load, or differ from both sides.
 */
export type Verdict = "idle" | "needed" | "unknown";

/** A changed field, or a change that has none. */
interface Item {
  readonly change: Change;
  readonly at: number;
}

export class Proof {
  readonly verdicts = new Map<Edit, Verdict>();
  private idle: Edit[] = [];
  private items: Map<string, Item[]> | undefined;
  /** For each anonymous record whose causes are sought: the edits that change one of its classes, if not it. */
  private readonly guesses = new Map<Item, Edit[]>();
  private readonly tried = new Set<Edit>();

  constructor(
    private readonly diff: Diff,
    private readonly blames: Map<Change, Blame[]>,
    private readonly takeBack: TakeBack,
  ) {}

  /** Gives each of these edits a verdict, or a change. */
  *judge(suspects: readonly Edit[]): Work<void> {
    const left = yield* this.narrow(suspects);
    // Two may hold only together: a name and its use, or the ends of a comment.
    const outcome = left.length > 1 && left.length < suspects.length ? yield* this.without(left) : undefined;
    if (outcome && this.isSame(outcome)) this.idle.push(...left);
    else if (left.length === 2) this.tie(left, outcome ?? (yield* this.without(left)));
    const idle = new Set(this.idle);
    for (const edit of idle) this.verdicts.set(edit, canBeTakenBack(edit, idle) ? "idle" : "unknown");
  }

  /** Tries these edits one by one. */
  *seekCauses(edits: readonly Edit[]): Work<void> {
    for (const edit of edits) {
      if (this.takeBack.isSpent) break;
      if (!this.tried.has(edit) && !this.idle.includes(edit)) this.tie([edit], yield* this.without([edit]));
    }
    for (const [item, guessed] of this.guesses) if (this.isOpen(item)) this.add(item, guessed);
  }

  /** Gives those that are neither idle nor a cause. */
  private *narrow(suspects: readonly Edit[]): Work<Edit[]> {
    if (suspects.length === 0) return [];
    const outcome = yield* this.without(suspects);
    if (outcome === "unknown") return [];
    if (this.isSame(outcome)) {
      this.idle = [...this.idle, ...suspects];
      return [];
    }
    if (suspects.length > 1) {
      const half = suspects.length >> 1;
      return [...(yield* this.narrow(suspects.slice(0, half))), ...(yield* this.narrow(suspects.slice(half)))];
    }
    this.tried.add(suspects[0]);
    if (this.tie(suspects, outcome)) return [];
    this.verdicts.set(suspects[0], "needed");
    return [...suspects];
  }

  /** The idle ones are always taken back too, so what is proved of them is proved of all at once. */
  private without(edits: readonly Edit[]): Work<Outcome> {
    return this.takeBack.without([...this.idle, ...edits]);
  }

  private isSame(outcome: Outcome): boolean {
    return typeof outcome !== "string" && outcome.changes.length === 0 && (this.diff.leftOut > 0 || !outcome.leftOut);
  }

  /** Names the edits as a cause of each change whose new state they decide. Gives whether there is one. */
  private tie(edits: readonly Edit[], outcome: Outcome): boolean {
    if (typeof outcome === "string") return false;
    const items = (this.items ??= this.itemsByKey());
    let isTied = false;
    for (const change of outcome.changes) {
      const [old, current] = outcome.sides.map(({ snapshot }) => snapshot);
      for (const [exact, loose] of keysOf(change, [current, change.current], [old, change.old])) {
        for (const item of items.get(exact) ?? []) {
          this.add(item, edits);
          isTied = true;
        }
        for (const item of (loose && items.get(loose)) || [])
          this.guesses.set(item, [...new Set([...(this.guesses.get(item) ?? []), ...edits])]);
        if (loose && items.has(loose)) items.set(loose, items.get(loose)?.filter((item) => this.isOpen(item)) ?? []);
      }
    }
    return isTied;
  }

  private itemsByKey(): Map<string, Item[]> {
    const items = new Map<string, Item[]>();
    const [old, current] = this.diff.sides.map(({ snapshot }) => snapshot);
    for (const change of this.diff.changes) {
      keysOf(change, [old, change.old], [current, change.current]).forEach(([exact, loose], at) => {
        const item = { change, at };
        append(items, exact, item);
        if (loose && this.isOpen(item)) append(items, loose, item);
      });
    }
    return items;
  }

  private isOpen({ change, at }: Item): boolean {
    return this.blames.get(change)?.[at].edits.length === 0;
  }

  private add({ change, at }: Item, edits: readonly Edit[]): void {
    const own = this.blames.get(change) as Blame[];
    const fresh = edits.filter((edit) => !own[at].edits.includes(edit));
    if (fresh.length > 0) own[at] = joinBlames([own[at], blameWhole(fresh)]);
  }
}

/** Text that the new side lacks or does not read comes back only with the edits that took it away. */
function canBeTakenBack({ kind, stretches: [old, current], enablers }: Edit, taken: ReadonlySet<Edit>): boolean {
  const isOutOfReach = !current || (kind === "switched" && old?.words.length !== 0);
  return !isOutOfReach || !old?.words.length || (enablers.length > 0 && enablers.every((each) => taken.has(each)));
}

type Place = readonly [Snapshot, index: number];

/**
 * For each item of a change, a key that holds in any comparison with the new side. An anonymous record that the new side
 * lacks goes by its content. Which anonymous records are counterparts is a guess, so those also go by their classes.
 */
function keysOf({ status, record, fields }: Change, other: Place, own: Place): [exact: string, loose?: string][] {
  const [snapshot, index] = own[1] < 0 ? other : own;
  const { classes, fields: all } = familyAt(snapshot, index);
  const name =
    own[1] < 0 && record.isNumbered
      ? `${classes.join()} ${all.map((_, slot) => snapshot.texts[cellAt(snapshot, index, slot)]).join()}`
      : new ListedRecord(snapshot, index).name;
  const what = `${own[1] < 0 ? "removed" : other[1] < 0 ? "added" : status} ${record.kind} ${name}`;
  const loose = record.isNumbered ? `some ${record.kind} ${classes.join()}` : undefined;
  return status === "changed" ? fields.map((field) => [`${what}.${field.name}`, loose]) : [[what, loose]];
}
