import type { SessionState } from "./state.ts";
import type { ThreadPool } from "./threads/thread-pool.ts";
import type { OpenDatabase } from "./open-database.ts";

/** The databases of the open file: the latest and, while an edit has broken it, the last good one too. */
export class Shelf {
  latest: OpenDatabase | undefined;
  private beforeBreak: OpenDatabase | undefined;
  private prefersPartial = false;

  constructor(private readonly pool: ThreadPool) {}

  get all(): OpenDatabase[] {
    return [this.beforeBreak, this.latest].filter((loaded) => loaded !== undefined);
  }

  get lastGood(): OpenDatabase | undefined {
    return this.all.find((loaded) => loaded.isGood);
  }

  get shown(): OpenDatabase | undefined {
    return this.prefersPartial ? this.latest : (this.beforeBreak ?? this.latest);
  }

  get state(): Pick<SessionState, "database" | "brokenEdit"> {
    const { beforeBreak, latest } = this;
    const brokenEdit = beforeBreak && latest && { lastGood: beforeBreak.info, partial: latest.info };
    return { database: this.shown?.info, brokenEdit };
  }

  /** Puts the database in place of all others. */
  replace(loaded: OpenDatabase | undefined): Promise<void> {
    return this.keep(loaded, undefined);
  }

  /** As `replace`, but a broken database goes beside the last good one. */
  addEdit(loaded: OpenDatabase): Promise<void> {
    return this.keep(loaded, loaded.isGood ? undefined : this.lastGood);
  }

  remove(loaded: OpenDatabase): Promise<void> {
    return this.replace(this.all.find((other) => other !== loaded));
  }

  show(id: number): void {
    if (this.beforeBreak) this.prefersPartial = id === this.latest?.id;
  }

  private async keep(latest: OpenDatabase | undefined, beforeBreak: OpenDatabase | undefined): Promise<void> {
    const dropped = this.all.filter((loaded) => loaded !== latest && loaded !== beforeBreak);
    this.latest = latest;
    this.beforeBreak = beforeBreak;
    if (!beforeBreak) this.prefersPartial = false;
    await Promise.all(dropped.map(({ thread }) => this.pool.release(thread)));
  }
}
