// What a language offers to `lint`, through its descriptor.
import type { Database, Work } from "../database.ts";

/** An error is what the tools that read the file would refuse. A warning is a likely slip. */
export type LintSeverity = "error" | "warning";

export interface LintRule {
  /** In `--json`, so it must not change. */
  readonly name: string;
  /** What it looks for, as a noun phrase. */
  readonly finds: string;
  /** Why the database has nothing that it could check, if so. Such a rule is not run, and is not said to have passed. */
  whyNot(database: Database): string | undefined;
  check(database: Database): Work<readonly Fault[]>;
}

export interface Fault<R extends object = object> {
  readonly severity: LintSeverity;
  /** A warning only by a guess about how the file is used, so it is never hidden. */
  readonly mayBeError?: boolean;
  /** The fault is shown at the first, with a note at each of the others. */
  readonly records: readonly [R, ...R[]];
  /** Names go between single quotes, as in a diagnostic. */
  readonly message: string;
}
