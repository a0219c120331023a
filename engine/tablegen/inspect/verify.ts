import type { Database } from "../../inspect/database.ts";
import type { Verification } from "../../inspect/language.ts";
import { verifyHistory } from "../replay/verify.ts";
import { tableGenOf } from "./open.ts";

export function verify(database: Database): Verification {
  return verifyHistory(tableGenOf(database).context);
}
