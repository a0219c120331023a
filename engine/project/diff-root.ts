// One root through two revisions, as plain data that can be joined with that of other roots.
import { nameInFolder } from "../host/folders.ts";
import { GitError } from "../host/git/run.ts";
import { Repository } from "../host/git/repository.ts";
import { Revision } from "../host/git/revision.ts";
import { withoutHidden, type Diff } from "../inspect/compare/diff.ts";
import { diffSince } from "../inspect/compare/earlier-state.ts";
import { writeJsonReport } from "../inspect/compare/report.ts";
import type { DiffOptions } from "../inspect/compare/sides.ts";
import { finish } from "../inspect/database.ts";
import { pathsOf } from "../inspect/file-paths.ts";
import { changeTeller, type ToldChange } from "../inspect/project/changes.ts";
import { editsJson } from "../inspect/why/json.ts";
import { MARKDOWN_STYLE } from "../inspect/why/markdown.ts";
import { TEXT_STYLE } from "../inspect/why/report.ts";
import { reviewOf, type Review } from "../inspect/why/review.ts";
import { findCauses, type Why } from "../inspect/why/why.ts";
import { loadAcross } from "../revisions.ts";
import { failureOf, requestForRoot, type DiffTask, type RootOutcome } from "./root-task.ts";

export interface DiffWanted extends DiffOptions {
  readonly hideAnonymous: boolean;
  readonly hideForeign: boolean;
  /** `text` refers back to a line diff that it has given before. The others may be read in part, and do not. */
  readonly form: "json" | "text" | "markdown" | "rows";
  readonly findsCauses?: boolean;
}

export interface RootDiff {
  /** Of the root file itself, if one side lacks it or has it under another name. */
  readonly fate?: "added" | "deleted" | "renamed";
  readonly oldRoot: string;
  readonly borrowed: readonly string[];
  readonly changes: readonly ToldChange[];
  readonly leftOut: number;
  readonly review?: Review<ToldChange>;
  /** The lines of `diff ROOT --json`. */
  readonly json: readonly string[];
}

export async function diffRoot(task: DiffTask): Promise<RootOutcome<RootDiff>> {
  try {
    return await compareSides(task);
  } catch (error) {
    if (error instanceof GitError)
      return { failure: { root: task.root, message: error.message, errors: 1 }, files: [] };
    throw error;
  }
}

async function compareSides(task: DiffTask): Promise<RootOutcome<RootDiff>> {
  const { commits, diff: wanted, discovery } = task;
  const repository = Repository.around(task.request.path);
  const range = {
    old: new Revision(repository, commits.from),
    current: commits.to === undefined ? undefined : new Revision(repository, commits.to),
  };
  const { old, oldState, current } = await loadAcross(requestForRoot(task), range, { discovery });
  const { database, setup } = current;
  const files = pathsOf(database);
  const failure = failureOf(task.root, database.context.diagnostics.all, database.context.sources);
  if (failure) return { failure: { ...failure, side: "new" }, files };
  const oldFailure = failureOf(task.root, old.errors, old.sources);
  if (oldFailure) return { failure: { ...oldFailure, side: "old" }, files };

  const diff = withoutHidden(finish(diffSince(oldState, database, wanted)), wanted);
  const model = wanted.findsCauses ? await database.language.causeModel?.() : undefined;
  const { inputs } = oldState;
  const why = model && inputs && finish(findCauses(diff, [model.loadAgain(inputs, database), database], model));
  const json: string[] = [];
  if (wanted.form === "json") writeJsonReport(diff, (line) => json.push(line), why, why && editsJson(diff, why));
  const review = why && wanted.form !== "json" ? toldReview(diff, why, task) : undefined;
  const oldRoot = old.setup.root;
  const fate = old.isAbsent ? "added" : current.isAbsent ? "deleted" : oldRoot === setup.root ? undefined : "renamed";
  const changes = diff.changes.map(changeTeller(diff, wanted.form === "text"));
  return {
    root: setup.root,
    part: { fate, oldRoot, borrowed: old.borrowed, changes, leftOut: diff.leftOut, review, json },
    files,
  };
}

function toldReview(diff: Diff, why: Why, { request, diff: { form } }: DiffTask): Review<ToldChange> {
  const nameFile = (path: string): string => nameInFolder(request.path, path);
  const review = reviewOf(diff, why, { ...(form === "markdown" ? MARKDOWN_STYLE : TEXT_STYLE), nameFile });
  const groups = review.groups.map((group) => ({
    ...group,
    changes: group.changes.map(changeTeller(diff, form === "text")),
  }));
  return { ...review, groups };
}
