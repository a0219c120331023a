import type { Context } from "../context/context.ts";
import type { Language } from "./language.ts";
import type { RecordModel } from "./model.ts";

/** A finished load or update, with the indexes that questions have built on it. */
export class Database {
  /** Whether an update has taken over its context. Nothing may be asked of it then. */
  isOutdated = false;
  private readonly indexes = new Map<unknown, unknown>();

  constructor(
    readonly language: Language,
    readonly context: Context,
    readonly model: RecordModel,
  ) {}

  /** Builds on first use. The builder is the key, so it must be a top-level function. */
  index<Index>(build: (database: Database) => Index): Index {
    if (!this.indexes.has(build)) this.indexes.set(build, build(this));
    return this.indexes.get(build) as Index;
  }

  /** As `index`, for a builder that takes long enough to show progress. A cancelled build keeps nothing. */
  *slowIndex<Index>(build: (database: Database) => Work<Index>): Work<Index> {
    if (!this.indexes.has(build)) this.indexes.set(build, yield* build(this));
    return this.indexes.get(build) as Index;
  }
}

/** Whole-database work. It yields the fraction done every few milliseconds, so that its host can answer or cancel. */
export type Work<Result> = Generator<number, Result, void>;

export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
