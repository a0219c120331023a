import type { ReadResult } from "../../context/context.ts";
import { DEFAULT_LIMITS } from "../../context/limits.ts";
import { stampNow, type FileStamp } from "../../host/file-stamp.ts";
import { formerPath } from "../../host/git/counterparts.ts";
import { commitsOf } from "../../host/git/range.ts";
import { filesThatMove } from "../../host/git/references.ts";
import { Repository } from "../../host/git/repository.ts";
import { Revision } from "../../host/git/revision.ts";
import { GitError } from "../../host/git/run.ts";
import { markState, type EarlierState } from "../../inspect/compare/index.ts";
import { pathsOf } from "../../inspect/file-paths.ts";
import type { SideLoad } from "../../revisions.ts";
import type { BaselineInfo } from "../state.ts";

/** A database as some files made it. */
export interface Marked {
  readonly readings: ReadonlyMap<string, { readonly result: ReadResult }>;
  readonly state: EarlierState;
  readonly errors: number;
}

/** Takes the database to a revision and back, and gives what `use` made of it there. */
export type Visit = (revision: Revision, use: (loaded: SideLoad) => Marked) => Promise<Marked>;

/** The state that a revision's files make. It follows the revision's name from commit to commit. */
export class RevisionBaseline {
  /** Nothing if the default was wanted, and git does not keep the root. */
  info: BaselineInfo | undefined;
  marked: Marked | undefined;
  /** Of the files whose change can change it. */
  stamps: readonly FileStamp[] = [];
  private key: string | undefined;
  /** Nothing if `marked` is of a stand-in for the root: an empty file, or the one that it was renamed from. */
  private markedRoot: string | undefined;

  /** @param name Nothing for the default: `HEAD`, if there is one that has the root. */
  async follow(name: string | undefined, root: string, saved: Marked, visit: Visit): Promise<void> {
    const key = JSON.stringify([name, root]);
    if (key === this.key && this.stamps.every(({ path, stamp }) => stampNow(path) === stamp)) return;
    const marked = this.markedRoot === root ? this.marked : undefined;
    const revision = name ?? "HEAD";
    [this.key, this.info, this.marked, this.stamps] = [key, undefined, undefined, []];
    let isWanted = name !== undefined;
    try {
      const repository = Repository.around(root);
      this.watch(filesThatMove(repository, revision));
      const { from, to } = commitsOf(repository, revision);
      if (to) throw new GitError("the window compares one revision with the files as they are, not a range");
      const old = new Revision(repository, from);
      const isAbsent = !old.has(root) && formerPath(old, root, undefined) === undefined;
      if (isAbsent && !isWanted) return;
      isWanted = true;
      // On a clean tree, and after a commit, the files are those of a state that is already there.
      this.markedRoot = old.lacks(root) ? undefined : root;
      const known = [marked, saved].find((each) => each && this.markedRoot && hasFilesOf(old, each));
      this.marked = known ?? (await visit(old, (loaded) => markedAt(old, loaded)));
      this.watch([...old.borrowed]);
      const { subject } = repository.commit(from);
      this.info = { kind: "revision", revision, commit: from, subject, errors: this.marked.errors };
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      if (isWanted) this.info = { kind: "revision", revision, failure: error.message };
    }
  }

  private watch(paths: readonly string[]): void {
    this.stamps = [...this.stamps, ...paths.map((path) => ({ path, stamp: stampNow(path) }))];
  }
}

function hasFilesOf(revision: Revision, { readings }: Marked): boolean {
  revision.readAhead([...readings].flatMap(([path, { result }]) => (result.kind === "text" ? path : [])));
  const textOf = (result: ReadResult): string => (result.kind === "text" ? `:${result.text}` : result.kind);
  const isSame = (path: string, result: ReadResult): boolean =>
    textOf(revision.read(path, DEFAULT_LIMITS)) === textOf(result) && !revision.doubtful.has(revision.identify(path));
  return [...readings].every(([path, { result }]) => isSame(path, result));
}

function markedAt(revision: Revision, { database, placesTried, setup }: SideLoad): Marked {
  const paths = [...pathsOf(database), ...placesTried, setup.versionFile ?? []].flat();
  const readings = new Map(paths.map((path) => [path, { result: revision.read(path, DEFAULT_LIMITS) }]));
  return { readings, state: markState(database), errors: database.context.diagnostics.errorCount };
}
