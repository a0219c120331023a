import { Repository } from "./repository.ts";
import { Revision } from "./revision.ts";

export interface RevisionRange {
  readonly old: Revision;
  /** Nothing for the working tree. */
  readonly current: Revision | undefined;
}

/**
 * `A` is that commit against the working tree, and `A...` its merge base with `HEAD` against the working tree.
 * `A..B` and `A...B` end at a commit, as in `git diff`.
 */
export function resolveRange(path: string, text: string): RevisionRange {
  const repository = Repository.around(path);
  const { from, to } = commitsOf(repository, text);
  return { old: new Revision(repository, from), current: to === undefined ? undefined : new Revision(repository, to) };
}

export function commitsOf(repository: Repository, text: string): { from: string; to?: string } {
  const match = text.startsWith(":/") ? null : /^(.*?)(\.\.\.?)(.*)$/s.exec(text);
  if (!match) return { from: repository.resolve(text) };
  const [left, right] = [match[1] || "HEAD", match[3] || "HEAD"];
  if (match[2] === "..") return { from: repository.resolve(left), to: repository.resolve(right) };
  return { from: repository.mergeBase(left, right), to: match[3] ? repository.resolve(right) : undefined };
}
