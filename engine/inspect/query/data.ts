import type { Database } from "../database.ts";
import { innerValues } from "../value-parts.ts";
import { scalars } from "./scalars.ts";

/** A cell as it is sorted and exported. `null` is unset. */
export type Datum = null | bigint | string | readonly Datum[];

export function datumOf(database: Database, value: object): Datum {
  const { kind, text, number } = database.index(scalars)(value);
  if (kind === "list") return innerValues(database.model.shapeOf(value)).map((item) => datumOf(database, item));
  return kind === "unset" ? null : kind === "number" && number !== undefined ? number : text;
}

/** A datum as one text: what a spreadsheet's cell holds. */
export function datumText(datum: Datum): string {
  if (datum === null) return "?";
  return typeof datum === "object" ? `[${datum.map(datumText).join(", ")}]` : String(datum);
}
