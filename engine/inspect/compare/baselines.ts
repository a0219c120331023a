import type { Database, Work } from "../database.ts";
import { Recent } from "../query/caches.ts";
import { stage } from "../query/steps.ts";
import { QuestionError } from "../question.ts";
import { diffSnapshots, type Diff } from "./diff.ts";
import type { DiffOptions } from "./sides.ts";
import type { Snapshot } from "./snapshot.ts";
import { takeSnapshot } from "./take-snapshot.ts";

/** What a database can be compared with: its own state before an edit, or another database. */
export const BASELINES = ["edit", "comparison"] as const;
export type Against = (typeof BASELINES)[number];

/** Makes a snapshot the old side of a database's diffs, or forgets it. */
export function setBaseline(database: Database, against: Against, snapshot: Snapshot | undefined): void {
  if (snapshot) database.index(baselines).set(against, { snapshot, diffs: new Recent(2) });
  else database.index(baselines).delete(against);
}

export function diffAgainst(database: Database, against: Against, options: DiffOptions): Work<Diff> {
  const baseline = database.index(baselines).get(against);
  if (!baseline) throw new QuestionError("there is nothing to compare with");
  return baseline.diffs.get(JSON.stringify(options), function* () {
    const current = yield* stage(0, 0.5, database.slowIndex(takeSnapshot));
    return yield* stage(0.5, 1, diffSnapshots(baseline.snapshot, current, options));
  });
}

function baselines(): Map<Against, { snapshot: Snapshot; diffs: Recent<Diff> }> {
  return new Map();
}
