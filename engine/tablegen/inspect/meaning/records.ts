import type { Database } from "../../../inspect/database.ts";
import { tableGenOf } from "../open.ts";
import { Records } from "../records.ts";
import { Sets } from "../sets/sets.ts";

export function setsOf(database: Database): Sets {
  return database.index(newSets);
}

export function recordsOf(database: Database): Records {
  return setsOf(database).records;
}

function newSets(database: Database): Sets {
  return new Sets(new Records(tableGenOf(database).model));
}
