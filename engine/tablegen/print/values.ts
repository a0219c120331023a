import { toDisplay, type ByteString } from "../../context/bytes.ts";
import type { TableRecord } from "../records/record.ts";
import { isCode, Kind, type DagValue, type InstanceValue, type Value } from "../values/value.ts";
import { callParts, type Parts } from "./parts.ts";

const UNRESOLVED_NAME_BYTES = 1 << 12;

export function nameOf({ name }: TableRecord): ByteString {
  return name.kind === Kind.String ? name.data : printValue(name, UNRESOLVED_NAME_BYTES);
}

/** Takes one level of a value's text: its own pieces, and its operands in their places. */
export interface PartSink {
  text(text: ByteString): void;
  operand(value: Value): void;
}

/** One level of a value as `--print-records` prints it. */
export function sendParts(value: Value, sink: PartSink): void {
  switch (value.kind) {
    case Kind.Unset:
      return sink.text("?");
    case Kind.Bit:
    case Kind.Int:
      return sink.text(`${value.data}`);
    case Kind.String:
      return sink.text(isCode(value) ? `[{${value.data}}]` : `"${value.data}"`);
    case Kind.Def:
      return sink.text(nameOf(value.data));
    case Kind.Variable:
    case Kind.AnonymousName:
      return sink.text(value.data.text);
    case Kind.Bits:
      return sendEnclosed("{ ", value.operands.toReversed(), " }", sink);
    case Kind.List:
      return sendEnclosed("[", value.operands, "]", sink);
    case Kind.BitOf:
      sink.operand(value.operands[0]);
      return sink.text(`{${value.tag}}`);
    case Kind.Dag:
      return sendDag(value, sink);
    case Kind.Instance:
      return sendInstance(value, sink);
    case Kind.Operation: {
      const { operator } = value.data;
      for (const part of operator.print?.(value.operands, value.data, value.type) ??
        callParts(operator.name, value.operands)) {
        if (typeof part === "string") sink.text(part);
        else sink.operand(part);
      }
    }
  }
}

export function partsOf(value: Value): Parts {
  const parts: Parts = [];
  const keep = (part: ByteString | Value): void => void parts.push(part);
  sendParts(value, { text: keep, operand: keep });
  return parts;
}

function sendEnclosed(open: string, items: readonly Value[], close: string, sink: PartSink): void {
  sink.text(open);
  for (let index = 0; index < items.length; index++) {
    if (index > 0) sink.text(", ");
    sink.operand(items[index]);
  }
  sink.text(close);
}

function sendDag({ operands, data: names }: DagValue, sink: PartSink): void {
  for (let index = 0; index < operands.length; index++) {
    sink.text(index === 0 ? "(" : index === 1 ? " " : ", ");
    sink.operand(operands[index]);
    const name = names.operands[index];
    if (name.kind === Kind.String) sink.text(`:$${name.data}`);
  }
  sink.text(")");
}

function sendInstance({ data: { target, order, positionalCount }, operands }: InstanceValue, sink: PartSink): void {
  sink.text(`${target.label}<`);
  operands.forEach((operand, index) => {
    const key = index < positionalCount ? index : `"${target.boundNames[order[index]].text}"`;
    sink.text(`${index === 0 ? "" : ", "}${key}: `);
    sink.operand(operand);
  });
  sink.text(">");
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
