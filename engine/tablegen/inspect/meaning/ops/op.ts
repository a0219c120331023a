import type { TableRecord } from "../../../records/record.ts";
import { Kind } from "../../../values/value.ts";
import type { Records } from "../../records.ts";
import { shapeOf } from "../../shapes.ts";

/** An operand, an attribute, a property, a result, a region or a successor. */
export interface OpPart {
  readonly name: string | undefined;
  /** None if something other than a def is written there. */
  readonly constraint: TableRecord | undefined;
  /** What an `Arg` or a `Res` around the constraint adds. */
  readonly summary: string | undefined;
  readonly decorators: readonly TableRecord[];
}

export function isOp(records: Records, def: TableRecord): boolean {
  return records.isA(def, "Op") && records.record(def, "opDialect") !== undefined;
}

/** `arith.addi` */
export function opName(records: Records, op: TableRecord): string {
  const dialect = records.record(op, "opDialect");
  return [dialect && records.text(dialect, "name"), records.text(op, "opName")].filter(Boolean).join(".");
}

/** `::mlir::arith::AddIOp`. The def's name counts from after its first underscore, unless it starts or ends with that. */
export function opClassName(records: Records, op: TableRecord): string {
  const name = records.name(op).replace(/^[^_]+_(?=.)/, "");
  return [records.text(op, "cppNamespace")?.trim(), name].filter(Boolean).join("::");
}

export function partsOf(records: Records, op: TableRecord, field: string): OpPart[] {
  const value = records.value(op, field);
  const shape = value && shapeOf(value);
  return (shape?.kind === "dag" ? shape.arguments : []).map(({ name, value }) => {
    const written = value.kind === Kind.Def ? value.data : undefined;
    if (!written || !records.isA(written, "OpVariable")) {
      return { name, constraint: written, summary: undefined, decorators: [] };
    }
    return {
      name,
      constraint: records.record(written, "constraint"),
      summary: records.text(written, "summary"),
      decorators: records.list(written, "decorators"),
    };
  });
}
