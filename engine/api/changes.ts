import { diffSince, type EarlierState } from "../inspect/compare/earlier-state.ts";
import { changeJson } from "../inspect/compare/report.ts";
import { finish, type Database } from "../inspect/database.ts";
import type { Change, Changes } from "./types.ts";

export function changesSince(earlier: EarlierState, database: Database): Changes {
  const diff = finish(diffSince(earlier, database, { valuesOnly: false, ignoredFields: [] }));
  const changes: Record<keyof Changes, Change[]> = { added: [], removed: [], changed: [], reordered: [], notMade: [] };
  for (const change of diff.changes)
    changes[change.status].push({ ...changeJson(diff, change), ...(change.cause && { cause: change.cause.text }) });
  return changes;
}
