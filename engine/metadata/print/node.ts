import type { ByteString } from "../../context/bytes.ts";
import type { MetadataContext } from "../context.ts";
import { DISTINCT } from "../graph/nodes.ts";
import { argumentCount, ENCODINGS, OPERATIONS } from "../kinds/dwarf.ts";
import type { Field, Format, NodeKind } from "../kinds/kind.ts";
import { UNLABELLED } from "../kinds/kinds.ts";
import { FILE, PIECES, TUPLE } from "../kinds/table.ts";
import * as tags from "../operand.ts";
import type { NodeId, Operand } from "../operand.ts";
import { quote } from "../pools/quoting.ts";

/** Prints nodes as LLVM reads them, without the fields that have their defaults. */
export class NodePrinter {
  /** With `marksTemporaries`, a forward reference differs from the node that took its place. */
  constructor(
    private readonly context: MetadataContext,
    private readonly marksTemporaries = false,
  ) {}

  /** `!42 = distinct !{...}` */
  definition(node: NodeId): ByteString {
    const { nodes } = this.context.graph;
    return `${this.context.survey.nameOf(node)} = ${nodes.state[node] === DISTINCT ? "distinct " : ""}${this.body(node)}`;
  }

  /** `operands` may be those that the node had earlier. */
  body(node: NodeId, operands = this.context.graph.nodes.operandsOf(node)): ByteString {
    const kind = this.context.graph.nodes.kindOf(node);
    if (kind === TUPLE) return `!{${this.items(kind, operands).join(", ")}}`;
    if (kind === PIECES) return this.items(kind, operands).join("");
    const parts = kind.list ? this.items(kind, operands) : [];
    kind.fields.forEach((field, index) => {
      if (!isShown(kind, field, operands, index)) return;
      const text = this.field(kind, operands, index);
      parts.push(field.name.startsWith(UNLABELLED) ? text : `${field.name}: ${text}`);
    });
    return `!${kind.name}(${parts.join(", ")})`;
  }

  field(kind: NodeKind, operands: Int32Array, index: number): ByteString {
    const field = kind.fields[index];
    if (field.syntax !== "operands") return this.operand(operands[index], field);
    return `{${this.items(kind, operands).join(", ")}}`;
  }

  /** The operands that follow the fields. */
  items(kind: NodeKind, operands: Int32Array): ByteString[] {
    if (kind.list === "operations") return this.operations(operands);
    return Array.from(operands.subarray(kind.fields.length), (value) => this.operand(value));
  }

  operand(value: Operand, format?: Format): ByteString {
    const { context } = this;
    const payload = tags.payloadOf(value);
    switch (tags.tagOf(value)) {
      case tags.NODE:
        if (value === tags.NULL) return format?.syntax === "string" ? '""' : "null";
        if (this.isInline(payload)) return this.body(payload);
        if (this.marksTemporaries && context.graph.nodes.isStandIn(payload))
          return `<temporary ${context.survey.nameOf(payload)}>`;
        return context.survey.nameOf(payload);
      case tags.STRING:
        return (format?.syntax === "string" ? "" : "!") + quote(context.strings.names[payload]);
      case tags.CONSTANT:
        return context.constants.pool.entries[payload].text;
      case tags.LOCAL:
        return context.locals.entries[payload].text;
      case tags.VERBATIM:
        return context.words.names[payload];
      default: {
        const number = context.integers.valueOf(value);
        if (format?.syntax === "flags" && format.vocabulary) return format.vocabulary.nameOfFlags(Number(number));
        return format?.vocabulary?.nameOf(Number(number)) ?? String(number);
      }
    }
  }

  isInline(node: NodeId): boolean {
    const { nodes } = this.context.graph;
    return nodes.kindOf(node).isAlwaysInline && nodes.state[node] !== DISTINCT;
  }

  private operations(operands: Int32Array): ByteString[] {
    const numbers = Array.from(operands, (value) => this.context.integers.valueOf(value));
    const items = Array.from(operands, (value) => this.operand(value));
    const isText = (at: number): boolean => tags.tagOf(operands[at]) === tags.VERBATIM;
    // After an unknown operation, nothing tells arguments from operations.
    for (let at = 0; at < numbers.length && !isText(at); at += 1 + argumentCount(items[at])) {
      items[at] = OPERATIONS.nameOf(Number(numbers[at])) ?? items[at];
      if (items[at] !== "DW_OP_LLVM_convert" || at + 2 >= numbers.length || isText(at + 2)) continue;
      items[at + 2] = ENCODINGS.nameOf(Number(numbers[at + 2])) ?? items[at + 2];
    }
    return items;
  }
}

function isShown(kind: NodeKind, field: Field, operands: Int32Array, index: number): boolean {
  if (field.syntax === "operands") return operands.length > kind.fields.length;
  if (kind.base === FILE && field.name === "checksum") return operands[index - 1] !== kind.defaults[index - 1];
  return field.isRequired || field.syntax === "unknown" || operands[index] !== field.defaultValue;
}
