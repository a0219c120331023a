import type { Database, Work } from "../database.ts";
import { Recent } from "../query/caches.ts";
import { QuestionError } from "../question.ts";
import type { Diff } from "./diff.ts";
import { diffSince, type Baseline } from "./earlier-state.ts";
import type { DiffOptions } from "./sides.ts";

/** What a database can be compared with: its own state before an edit, or another database. */
export const BASELINES = ["edit", "comparison"] as const;
export type Against = (typeof BASELINES)[number];

/** Sets the old side of a database's diffs, or forgets it. */
export function setBaseline(database: Database, against: Against, old: Baseline | undefined): void {
  if (old) database.index(baselines).set(against, { old, diffs: new Recent(2) });
  else database.index(baselines).delete(against);
}

export function baselineOf(database: Database, against: Against): { old: Baseline; diffs: Recent<Diff> } {
  const baseline = database.index(baselines).get(against);
  if (!baseline) throw new QuestionError("there is nothing to compare with");
  return baseline;
}

export function diffAgainst(database: Database, against: Against, options: DiffOptions): Work<Diff> {
  const baseline = baselineOf(database, against);
  return baseline.diffs.get(JSON.stringify(options), () => diffSince(baseline.old, database, options));
}

function baselines(): Map<Against, { old: Baseline; diffs: Recent<Diff> }> {
  return new Map();
}
