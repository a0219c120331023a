import { spelledLike } from "../host/folders.ts";
import { resolveRange } from "../host/git/range.ts";
import { findReach, type Reach } from "../host/git/reach.ts";
import { GitError } from "../host/git/run.ts";
import type { RootPart } from "../inspect/project/question.ts";
import { QuestionError } from "../inspect/question.ts";
import { gather, type RootAnswers } from "./ask.ts";
import type { DiffWanted, RootDiff } from "./diff-root.ts";
import type { Commits, ProjectSetup, RootOutcome } from "./root-task.ts";
import { sweep, type SweepHost } from "./sweep.ts";

/** The commits are fixed here, so that one made in the meantime changes nothing. */
export interface DiffPlan extends Reach {
  readonly commits: Commits;
}

/** Each root is in one of the lists. */
export interface ProjectDiff extends Omit<RootAnswers<RootDiff>, "parts"> {
  readonly changed: readonly RootPart<RootDiff>[];
  /** Loaded on both sides, with no change to list. The options may have left some out. */
  readonly unchanged: readonly RootPart<RootDiff>[];
  readonly unreached: readonly string[];
  /** The files that git does not keep, and that stand for themselves on the old side. */
  readonly borrowed: readonly string[];
}

/** Throws a `QuestionError` for what git refuses. */
export function planDiff(setup: ProjectSetup, revisions: string): Promise<DiffPlan> {
  return makePlan(setup, revisions).catch((error: unknown) => {
    throw error instanceof GitError ? new QuestionError(error.message) : error;
  });
}

async function makePlan({ request, discovery }: ProjectSetup, revisions: string): Promise<DiffPlan> {
  const range = resolveRange(request.path, revisions);
  const { reached, unreached, files, borrowed } = await findReach(request, range, discovery);
  const spelled = (root: string): string => spelledLike(request.path, root);
  const commits = { from: range.old.commit, to: range.current?.commit };
  return {
    commits,
    files,
    borrowed: borrowed.map(spelled),
    reached: reached.map(spelled),
    unreached: unreached.map(spelled),
  };
}

export async function diffProject(
  setup: ProjectSetup,
  { commits, reached, unreached, borrowed }: DiffPlan,
  diff: DiffWanted,
  host: SweepHost,
): Promise<ProjectDiff> {
  const tasks = reached.map((root) => ({ ...setup, root, commits, diff }));
  const { parts, failures, files } = gather((await sweep(tasks, host)) as RootOutcome<RootDiff>[]);
  const renamed = new Set(parts.flatMap(({ part }) => (part.fate === "renamed" ? part.oldRoot : [])));
  const kept = parts.filter(({ root, part }) => part.fate !== "deleted" || !renamed.has(root));
  const isChanged = ({ part }: RootPart<RootDiff>): boolean => part.changes.length > 0;
  return {
    changed: kept.filter(isChanged),
    unchanged: kept.filter((each) => !isChanged(each)),
    unreached,
    borrowed: [...new Set([...borrowed, ...parts.flatMap(({ part }) => part.borrowed)])],
    failures,
    files,
  };
}
