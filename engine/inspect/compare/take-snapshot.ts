import type { Position } from "../../context/sources.ts";
import type { Database, Work } from "../database.ts";
import { localFiles } from "../file-paths.ts";
import { localTest } from "../query/origins.ts";
import type { Snapshot } from "./snapshot.ts";

/** Of the whole database, or only of some defs and classes. Any two snapshots of one language can be compared. */
export function takeSnapshot(database: Database, only?: readonly object[]): Work<Snapshot> {
  const local = database.index(localFiles);
  const isLocalAt = (position: Position): boolean => local.has(database.context.sources.fileAt(position).path);
  return database.model.snapshot({ only, isLocal: localTest(database), isLocalAt });
}
