import { spelledText } from "../browse/value-text.ts";
import type { Database } from "../database.ts";
import { innerValues } from "../value-parts.ts";
import { shown } from "./made-values.ts";
import { scalars } from "./scalars.ts";

/** A cell as it is sorted and exported. `null` is unset. */
export type Datum = null | bigint | string | readonly Datum[];

/** @param isSpelled For people to read: anonymous records go by their class and arguments. */
export function datumOf(database: Database, value: object, isSpelled = false): Datum {
  const { kind, text, number } = database.index(scalars)(value);
  if (kind === "list")
    return innerValues(database.model.shapeOf(value)).map((item) => datumOf(database, item, isSpelled));
  if (isSpelled && database.language.can.namedDefs && kind !== "number" && kind !== "unset") {
    const parts = shown(database.model, value, Infinity);
    if (parts.some((part) => typeof part === "object" && "anonymous" in part)) return spelledText(parts);
  }
  return kind === "unset" ? null : kind === "number" && number !== undefined ? number : text;
}

/** A datum as one text: what a spreadsheet's cell holds. */
export function datumText(datum: Datum): string {
  if (datum === null) return "?";
  return typeof datum === "object" ? `[${datum.map(datumText).join(", ")}]` : String(datum);
}
