// The commits that changed a field's value, found by taking one database back through them.
import { short, type Commit, type Repository } from "./host/git/repository.ts";
import { Revision } from "./host/git/revision.ts";
import { GitError } from "./host/git/run.ts";
import type { LoadRequest, Setup } from "./host/setup.ts";
import { fieldValueIn, type FieldValue, type NamedField } from "./inspect/compare/field-value.ts";
import type { LoadResult } from "./load.ts";
import { borrowedBy, isGood, loadThroughRoot, type SideOptions } from "./revisions.ts";

/** So many in a row are no slip: the files are of a time that cannot be evaluated. */
const MAX_BROKEN_COMMITS = 50;

export interface ValueChange {
  readonly commit: Commit;
  /** Nothing on a side that lacks the record or the field. */
  readonly before: FieldValue | undefined;
  readonly after: FieldValue | undefined;
  /** The commits just before it that do not evaluate. One of them may have made the change. */
  readonly skipped: readonly string[];
}

export type HistoryEvent =
  /** The first event, with the value of the newest commit that evaluates. */
  | {
      readonly kind: "start";
      readonly value: FieldValue | undefined;
      readonly skipped: readonly string[];
      readonly borrowed: readonly string[];
    }
  | { readonly kind: "change"; readonly change: ValueChange }
  | { readonly kind: "unchanged"; readonly commit: Commit }
  /** What is older than some commit cannot be known. */
  | { readonly kind: "gap"; readonly reason: string };

/** A commit that evaluates. */
interface Point {
  readonly revision: Revision;
  readonly setup: Setup;
  readonly value: FieldValue | undefined;
  readonly skipped: readonly string[];
}

export class ValueHistory {
  /** @param loaded An updatable load of the working tree, which this takes over. */
  constructor(
    private readonly repository: Repository,
    private readonly request: LoadRequest,
    private loaded: LoadResult,
    private readonly subject: NamedField,
    private readonly options: SideOptions = {},
  ) {}

  /**
   * Newest first. Only commits that touch what the load reads are evaluated. At a merge it follows a parent that has
   * the same value, as `git log` does for a file, so a change is told where it was made.
   */
  async *from(start: string, excluded?: string): AsyncGenerator<HistoryEvent> {
    const pending: { commit: Commit; point: Point }[] = [];
    const seen = new Set<string>();
    const follow = (point: Point): void => {
      const commit = this.repository.lastChange(point.revision.commit, point.revision.consulted, excluded);
      if (!commit || seen.has(commit.id)) return;
      seen.add(commit.id);
      pending.push({ commit, point });
      pending.sort((left, right) => left.commit.time - right.commit.time);
    };
    const tip = await this.evaluate(start, undefined);
    if (!tip) throw new GitError(`${this.loaded.setup.root} evaluates neither in ${short(start)} nor just before it`);
    yield { kind: "start", value: tip.value, skipped: tip.skipped, borrowed: borrowedBy(this.loaded, tip.revision) };
    follow(tip);

    for (let next = pending.pop(); next; next = pending.pop()) {
      const { commit, point } = next;
      const parents: (Point | undefined)[] = [];
      const isSame = (parent: Point | undefined): parent is Point =>
        parent !== undefined && parent.value?.fingerprint === point.value?.fingerprint;
      for (const id of commit.parents) if (!parents.some(isSame)) parents.push(await this.evaluate(id, point));
      const same = parents.find(isSame);
      if (same) {
        yield { kind: "unchanged", commit };
      } else if (parents.includes(undefined)) {
        yield { kind: "gap", reason: `the commits before ${short(commit.id)} do not evaluate` };
      } else if (parents.length === 0 && this.repository.hasParents(commit.id)) {
        yield { kind: "gap", reason: `this clone is shallow, and ends at ${short(commit.id)}` };
      } else if (parents.length > 0 || point.value) {
        const { value: before, skipped = [] } = parents.at(0) ?? {};
        yield { kind: "change", change: { commit, before, after: point.value, skipped } };
      }
      for (const parent of same ? [same] : parents) if (parent) follow(parent);
    }
  }

  /** That commit or, if it has errors, the nearest before it that has none. */
  private async evaluate(id: string, child: Point | undefined): Promise<Point | undefined> {
    const { repository, request } = this;
    const skipped: string[] = [];
    let later = { revision: child?.revision, setup: child?.setup ?? this.loaded.setup };
    for (let at: string | undefined = id; at !== undefined && skipped.length < MAX_BROKEN_COMMITS;) {
      const revision: Revision = new Revision(repository, at, later.revision);
      const options = { ...this.options, isAfresh: this.loaded.update?.isCluttered };
      const earlier = { ...this.loaded, setup: later.setup };
      const { database, setup } = (this.loaded = await loadThroughRoot(
        revision,
        request,
        earlier,
        later.revision,
        options,
      ));
      if (isGood(this.loaded)) return { revision, setup, value: fieldValueIn(database, this.subject), skipped };
      const broken = repository.lastChange(at, revision.consulted);
      skipped.push(broken?.id ?? at);
      at = broken?.parents.at(0);
      later = { revision, setup };
    }
    return undefined;
  }
}
