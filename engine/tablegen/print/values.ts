import { toDisplay, type ByteString } from "../../context/bytes.ts";
import { callParts, type Parts } from "../operators/operator.ts";
import type { TableRecord } from "../records/record.ts";
import { isCode, Kind, type DagValue, type InstanceValue, type Value } from "../values/value.ts";

const UNRESOLVED_NAME_BYTES = 1 << 12;

export function nameOf({ name }: TableRecord): ByteString {
  return name.kind === Kind.String ? name.data : printValue(name, UNRESOLVED_NAME_BYTES);
}

/** One level of a value as `--print-records` prints it. */
export function partsOf(value: Value): Parts {
  switch (value.kind) {
    case Kind.Unset:
      return ["?"];
    case Kind.Bit:
    case Kind.Int:
      return [`${value.data}`];
    case Kind.String:
      return [isCode(value) ? `[{${value.data}}]` : `"${value.data}"`];
    case Kind.Def:
      return [nameOf(value.data)];
    case Kind.Variable:
    case Kind.AnonymousName:
      return [value.data.text];
    case Kind.Bits:
      return enclosed("{ ", value.operands.toReversed(), " }");
    case Kind.List:
      return enclosed("[", value.operands, "]");
    case Kind.BitOf:
      return [value.operands[0], `{${value.tag}}`];
    case Kind.Dag:
      return dagParts(value);
    case Kind.Instance:
      return instanceParts(value);
    case Kind.Operation: {
      const { operator } = value.data;
      return operator.print?.(value.operands, value.data, value.type) ?? callParts(operator.name, value.operands);
    }
  }
}

function enclosed(open: string, items: readonly Value[], close: string): Parts {
  const parts: Parts = [open];
  items.forEach((item, index) => (index === 0 ? parts.push(item) : parts.push(", ", item)));
  parts.push(close);
  return parts;
}

function dagParts(dag: DagValue): Parts {
  const parts: Parts = [];
  dag.operands.forEach((operand, index) => {
    parts.push(index === 0 ? "(" : index === 1 ? " " : ", ", operand);
    const name = dag.data.operands[index];
    if (name.kind === Kind.String) parts.push(`:$${name.data}`);
  });
  parts.push(")");
  return parts;
}

function instanceParts({ data: { target, order, positionalCount }, operands }: InstanceValue): Parts {
  const parts: Parts = [`${target.label}<`];
  operands.forEach((operand, index) => {
    const key = index < positionalCount ? index : `"${target.boundNames[order[index]].text}"`;
    parts.push(`${index === 0 ? "" : ", "}${key}: `, operand);
  });
  parts.push(">");
  return parts;
}

/** Stops soon after `limit` bytes, since shared parts can make the text far larger than the value. */
export function printValue(value: Value, limit = Infinity): ByteString {
  let text = "";
  for (const part of partsOf(value)) {
    text += typeof part === "string" ? part : printValue(part, limit - text.length);
    if (text.length > limit) break;
  }
  return text;
}

const QUOTED_LENGTH = 200;

/** For a message: decoded, and cut short if it is long. */
export function quoteValue(value: Value, limit = QUOTED_LENGTH): string {
  const text = printValue(value, limit);
  return text.length > limit ? `${toDisplay(text.slice(0, limit))}…` : toDisplay(text);
}
