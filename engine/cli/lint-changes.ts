import { isPipe } from "../host/folders.ts";
import { resolveRange } from "../host/git/range.ts";
import { GitError } from "../host/git/run.ts";
import type { Diff } from "../inspect/compare/diff.ts";
import { diffSince, type EarlierState } from "../inspect/compare/earlier-state.ts";
import { finish, type Database } from "../inspect/database.ts";
import { loadDatabase } from "../load.ts";
import { loadAcross, type LoadedAcross } from "../revisions.ts";
import type { Invocation, LoadChoices } from "../command.ts";
import { loadRevisions } from "./diff-revisions.ts";

export interface LoadWithChanges {
  readonly database: Database;
  /** Nothing if there is no earlier state. */
  changes(): Diff | undefined;
  /** Says of the other defs why they do not count as changed. */
  readonly unchanged: string;
}

/** The changes are those since `--rev`, or else since `HEAD`. Only a revision that was asked for has to be there. */
export async function loadWithChanges(invocation: Invocation): Promise<LoadWithChanges> {
  const { operands, has, value, load } = invocation;
  const [path] = operands;
  const since = (revision: string, oldState: EarlierState, database: Database): LoadWithChanges => ({
    database,
    changes: () => finish(diffSince(oldState, database, { valuesOnly: false, ignoredFields: [] })),
    unchanged: `about defs that are unchanged ${revision.includes("..") ? "in" : "since"} ${revision}`,
  });
  const revision = value("--rev");
  if (revision !== undefined) {
    const { oldState, database } = await loadRevisions(invocation);
    return since(revision, oldState, database);
  }
  let across: LoadedAcross | undefined;
  const loader: LoadChoices["loader"] = async (request, options = {}) => {
    try {
      across = await loadAcross(request, resolveRange(path, "HEAD"), { discovery: options.discovery });
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
    }
    return across?.current ?? loadDatabase(request, options);
  };
  const { database } = await load(path, has("--all") || path === "-" || isPipe(path) ? {} : { loader });
  const isKept = across && !across.old.borrowed.includes(across.old.sources.files[0].path);
  if (across && isKept && across.old.errors.length === 0) return since("HEAD", across.oldState, database);
  const why = isKept ? "HEAD does not evaluate" : "git has no commit to tell what changed";
  return { database, changes: () => undefined, unchanged: `since ${why}` };
}
