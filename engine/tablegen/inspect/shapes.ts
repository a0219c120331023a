import { toDisplay } from "../../context/bytes.ts";
import { partsOf, quoteValue } from "../print/values.ts";
import type { TableRecord } from "../records/record.ts";
import { isCode, Kind, type Value } from "../values/value.ts";
import type { BitShape, DagPart, ValueShape } from "../../inspect/model.ts";

export function shapeOf(value: Value): ValueShape<TableRecord, Value> {
  switch (value.kind) {
    case Kind.Unset:
      return { kind: "unset" };
    case Kind.Bit:
    case Kind.Int:
      return { kind: "int", value: BigInt(value.data) };
    case Kind.String:
      return { kind: "string", text: toDisplay(value.data), isCode: isCode(value) };
    case Kind.Def:
      return { kind: "record", record: value.data };
    case Kind.Bits:
      return { kind: "bits", bits: value.operands.map(bitShapeOf) };
    case Kind.List:
      return { kind: "list", items: value.operands };
    case Kind.Dag: {
      const [operator, ...items] = value.operands.map((operand, index): DagPart<Value> => {
        const name = value.data.operands[index];
        return { value: operand, name: name.kind === Kind.String ? toDisplay(name.data) : undefined };
      });
      return { kind: "dag", operator, arguments: items };
    }
    default:
      return {
        kind: "expression",
        parts: partsOf(value).map((part) => (typeof part === "string" ? toDisplay(part) : part)),
      };
  }
}

export function bitShapeOf(bit: Value): BitShape {
  if (bit.kind === Kind.Bit) return bit.data;
  if (bit.kind === Kind.Unset) return "?";
  return bit.kind === Kind.BitOf
    ? { source: quoteValue(bit.operands[0]), index: bit.tag }
    : { source: quoteValue(bit), index: undefined };
}
