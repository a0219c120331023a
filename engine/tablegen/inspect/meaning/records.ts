import type { Database } from "../../../inspect/database.ts";
import { tableGenOf } from "../open.ts";
import type { Records } from "../records.ts";
import type { Schedules } from "../schedule/schedules.ts";
import type { Sets } from "../sets/sets.ts";

export function setsOf(database: Database): Sets {
  return tableGenOf(database).model.sets;
}

export function schedulesOf(database: Database): Schedules {
  return tableGenOf(database).model.schedules;
}

export function recordsOf(database: Database): Records {
  return setsOf(database).records;
}
