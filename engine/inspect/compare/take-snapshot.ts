import type { Database, Work } from "../database.ts";
import type { Snapshot } from "./snapshot.ts";

/** Any two snapshots of one language can be compared. */
export function* takeSnapshot(database: Database): Work<Snapshot> {
  return { ...(yield* database.model.snapshot()), inputs: database.model.inputs?.() };
}
