import { memoize } from "../../context/memoize.ts";
import type { Database } from "../database.ts";
import { append } from "../query/caches.ts";
import type { Change, Diff, Status } from "./diff.ts";

/** Names a change in a way that outlasts an update. */
export interface ChangeKey {
  readonly kind: string;
  readonly name: string;
  readonly status: Status;
}

/** What to mark in a record of the database. */
export interface Mark {
  readonly name: string;
  readonly status: "added" | "changed";
  readonly fields: readonly string[];
}

export function findChange(database: Database, diff: Diff, { kind, name, status }: ChangeKey): Change | undefined {
  const named = database.index(changesByName)(diff.changes).get(name);
  return named?.find((change) => change.record.kind === kind && change.status === status);
}

/** For those of the records that are new or have changed. */
export function marksOf(database: Database, diff: Diff, kind: string, names: readonly string[]): Mark[] {
  return names.flatMap((name) =>
    (["added", "changed"] as const).flatMap((status) => {
      const change = findChange(database, diff, { kind, name, status });
      return change ? { name, status, fields: change.fields.map((field) => field.name) } : [];
    }),
  );
}

function changesByName(): (changes: readonly Change[]) => Map<string, Change[]> {
  return memoize((changes: readonly Change[]) => {
    const byName = new Map<string, Change[]>();
    for (const change of changes) append(byName, change.record.name, change);
    return byName;
  });
}
