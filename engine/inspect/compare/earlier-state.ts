import type { Database, Work } from "../database.ts";
import { stage } from "../query/steps.ts";
import type { LoadInputs } from "../why/model.ts";
import { diffSnapshots, type Change, type Diff } from "./diff.ts";
import type { DiffOptions } from "./sides.ts";
import type { Snapshot } from "./snapshot.ts";
import { takeSnapshot } from "./take-snapshot.ts";

/** Past so many lines that are gone, and as many that are new, an update is about a whole load. */
const MANY_LINES = 500;

/** A database as it stood. It stays good through any number of updates, but cannot leave its thread. */
export interface EarlierState {
  /** To evaluate it again, for the causes of changes. */
  readonly inputs?: LoadInputs;
  /** Of its files, by path. */
  readonly texts?: ReadonlyMap<string, string>;
  snapshot(): Work<Snapshot>;
  /** Of both sides, just what may differ. Nothing if the database is not an update of this one. */
  differingParts?(database: Database): Work<[Snapshot, Snapshot] | undefined>;
}

/** The old side of a diff. */
export type Baseline = Snapshot | EarlierState;

/** This takes no time: a database that cannot be updated in place stays as it is. */
export function markState(database: Database): EarlierState {
  const state = database.model.markState?.() ?? { snapshot: () => database.slowIndex(takeSnapshot) };
  return Object.assign(state, { inputs: database.model.inputs?.(), texts: textsOf(database) });
}

export function* diffSince(baseline: Baseline, database: Database, options: DiffOptions): Work<Diff> {
  const [before, after] = yield* stage(0, 0.5, snapshotsOf(baseline, database));
  const diff = yield* stage(0.5, 1, diffSnapshots(before, after, options));
  const { context, model } = database;
  const firstError = context.diagnostics.all.find(({ severity }) => severity === "error");
  if (!firstError) return diff;
  const changes = diff.changes.map((change): Change => {
    if (change.status !== "removed") return change;
    // A language that cannot tell has stopped at its first error.
    const cause = model.causeOfLoss ? model.causeOfLoss(change.record) : firstError;
    return cause ? { ...change, status: "notMade", cause } : change;
  });
  return { ...diff, changes };
}

function* snapshotsOf(baseline: Baseline, database: Database): Work<[Snapshot, Snapshot]> {
  if (!("snapshot" in baseline)) return [baseline, yield* database.slowIndex(takeSnapshot)];
  const parts = baseline.differingParts && !isFar(baseline, database) && (yield* baseline.differingParts(database));
  if (parts) return parts;
  return [yield* stage(0, 0.5, baseline.snapshot()), yield* stage(0.5, 1, database.slowIndex(takeSnapshot))];
}

/**
 * Among thousands of changed anonymous records, which is whose counterpart is a guess. Seen whole, they are guessed as
 * for two checkouts. A patch that mostly adds or mostly removes leaves nothing to guess, and so stays quick to follow.
 */
function isFar({ texts = new Map<string, string>() }: EarlierState, database: Database): boolean {
  const current = textsOf(database);
  let [gone, added] = [0, 0];
  for (const [path, text] of texts) {
    const other = current.get(path) ?? "";
    if (other === text) continue;
    const [before, after] = [new Set(text.split("\n")), new Set(other.split("\n"))];
    const all = new Set([...before, ...after]).size;
    gone += all - after.size;
    added += all - before.size;
  }
  return Math.min(gone, added) > MANY_LINES;
}

function textsOf({ context }: Database): Map<string, string> {
  return new Map(context.sources.files.map(({ path, text }) => [path, text]));
}
