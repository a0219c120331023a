// What a database must have for a rule to mean anything.
import type { Database } from "../../../../inspect/database.ts";
import type { TableRecord } from "../../../records/record.ts";
import { whyNoEncodings } from "../decode/encoding-table.ts";
import { encodingsOf } from "../instruction/encodings.ts";
import { recordsOf, setsOf } from "../records.ts";

/** A class that is only named `Instruction` is not for LLVM's backends to refuse. */
export function needsInstructions(database: Database): string | undefined {
  const records = recordsOf(database);
  const instruction = records.defsOf("Instruction").at(0);
  if (instruction && records.value(instruction, "InOperandList")) return undefined;
  return "there are no defs of LLVM's classes for a target";
}

export function needsEncodings(database: Database): string | undefined {
  const isEncoded = (def: TableRecord): boolean => encodingsOf(database, def).length > 0;
  return (
    needsInstructions(database) ??
    (recordsOf(database).defsOf("Instruction").some(isEncoded) ? undefined : whyNoEncodings(database))
  );
}

/** Other projects have classes of the same names that are no sets. */
export function setsOfClass(database: Database, className: string): TableRecord[] {
  return recordsOf(database)
    .defsOf(className)
    .filter((def) => setsOf(database).fieldOf(def) !== undefined);
}

export function needsSetsOf(className: string): (database: Database) => string | undefined {
  return (database) =>
    setsOfClass(database, className).length > 0
      ? undefined
      : (needsInstructions(database) ?? `there is no ${className}`);
}
