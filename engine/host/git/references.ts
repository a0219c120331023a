import { join, resolve } from "node:path";
import { foldersUpFrom, realPath, statOf } from "../folders.ts";
import { short, type Repository } from "./repository.ts";
import { git, linesOf, tryGit } from "./run.ts";

const MOST_LISTED = 200;
const MAIN_BRANCHES = ["main", "master", "origin/main", "origin/master"];

export interface NamedRevision {
  readonly kind: "mergeBase" | "reference" | "commit";
  /** As `resolveRange` takes it. */
  readonly revision: string;
  readonly subject: string;
}

/** Without running git, which most files that are opened have no need of. */
export function mayBeInRepository(path: string): boolean {
  return foldersUpFrom(realPath(path)).some((folder) => statOf(join(folder, ".git")));
}

/** The files of which one changes when `HEAD` or this revision comes to mean another commit. */
export function filesThatMove({ home }: Repository, revision: string): string[] {
  const folders = linesOf(git(home, ["rev-parse", "--git-dir", "--git-common-dir"]));
  const [own, common] = folders.map((folder) => resolve(home, folder));
  const branch = linesOf(tryGit(home, ["symbolic-ref", "--quiet", "HEAD"]).output);
  const [name] = revision.split(/\.\.|[~^:]|@\{/);
  const named = ["", "refs/heads/", "refs/remotes/", "refs/tags/"].map((prefix) => prefix + name);
  const shared = [...branch, "packed-refs", "reftable/tables.list", ...(name === "" || name === "HEAD" ? [] : named)];
  return [
    ...["HEAD", "logs/HEAD", "reftable/tables.list"].map((each) => join(own, each)),
    ...shared.map((each) => join(common, each)),
  ];
}

/** What a user may want to compare with: where the branch began, then branches and tags, then commits, newest first. */
export function namedRevisions({ home, head }: Repository): NamedRevision[] {
  const list = (kind: NamedRevision["kind"], words: readonly string[]): NamedRevision[] =>
    linesOf(git(home, words))
      .map((line) => line.split("\0"))
      .flatMap(([name, subject]) =>
        subject === undefined ? [] : { kind, revision: kind === "commit" ? short(name) : name, subject },
      );
  const format = "--format=%(refname:short)%00%(subject)";
  const newest = ["--sort=-creatordate", `--count=${MOST_LISTED}`, "refs/heads", "refs/remotes", "refs/tags"];
  const references = list("reference", ["for-each-ref", format, ...newest]);
  const mains = MAIN_BRANCHES.filter((name) => references.some(({ revision }) => revision === name));
  return [
    ...mains.map((name): NamedRevision => ({
      kind: "mergeBase",
      revision: `${name}...`,
      subject: `The merge base with ${name}`,
    })),
    ...references,
    ...(head
      ? list("commit", ["rev-list", `--max-count=${MOST_LISTED}`, "--encoding=UTF-8", "--format=%H%x00%s", head, "--"])
      : []),
  ];
}
