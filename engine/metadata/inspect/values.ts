import { toDisplay, type ByteString } from "../../context/bytes.ts";
import { memoize } from "../../context/memoize.ts";
import type { MetadataContext } from "../context.ts";
import type { Holder } from "../graph/sites.ts";
import type { Format, NodeKind } from "../kinds/kind.ts";
import { PIECES, TUPLE } from "../kinds/table.ts";
import * as tags from "../operand.ts";
import type { NodeId, Operand } from "../operand.ts";
import type { NodePrinter } from "../print/node.ts";
import type { ValueShape } from "../../inspect/model.ts";

/** An operand with what it takes to show it: 13 is `DW_TAG_member` in one field and a line in the next. */
export interface NodeValue {
  readonly operand: Operand;
  readonly format: Format | undefined;
  /** An element of a `DIExpression` has its name from its place. */
  readonly symbol: string | undefined;
  readonly items: readonly NodeValue[] | undefined;
  /** For a field of a function, an instruction or the like that holds no operand. */
  readonly shape?: ValueShape<Holder, never>;
}

const NO_OPERAND = { operand: tags.NULL, format: undefined, symbol: undefined, items: undefined };

/** Makes one object for each value, as the model promises. */
export class NodeValues {
  private readonly tables = new Map<unknown, Map<Operand, NodeValue>>();
  private readonly lists = new Map<string, NodeValue>();

  /** An attachment that is not there. */
  readonly absent: NodeValue = { ...NO_OPERAND, symbol: "null", shape: { kind: "unset", isAbsent: true } };
  readonly bit = memoize((isSet: boolean): NodeValue => {
    const symbol = String(isSet);
    return { ...NO_OPERAND, symbol, shape: { kind: "int", value: BigInt(isSet), symbol } };
  });
  readonly reference = memoize((record: Holder): NodeValue => ({
    ...NO_OPERAND,
    symbol: toDisplay(record.name),
    shape: { kind: "record", record },
  }));
  readonly text = memoize((bytes: ByteString) => textValue(toDisplay(bytes), undefined));
  /** A value of the code, such as `i32 %x`. */
  readonly typed = memoize((bytes: ByteString) =>
    textValue(toDisplay(bytes), toDisplay(/\S*$/.exec(bytes)?.[0] ?? "")),
  );

  constructor(
    private readonly context: MetadataContext,
    private readonly printer: NodePrinter,
  ) {}

  of(kind: NodeKind, operands: Int32Array): NodeValue[] {
    if (kind.list) return [this.list(kind, operands)];
    return kind.fields.map((field, index) =>
      field.syntax === "operands" ? this.list(kind, operands) : this.single(operands[index], field),
    );
  }

  listOf(operands: readonly Operand[]): NodeValue {
    return this.list(TUPLE, Int32Array.from(operands));
  }

  shapeOf<R>(value: NodeValue, recordOf: (node: NodeId) => R): ValueShape<R | Holder, NodeValue> {
    const { operand, format, symbol, items, shape } = value;
    if (shape) return shape;
    if (items) return { kind: "list", items };
    const { context, printer } = this;
    const { nodes } = context.graph;
    const payload = tags.payloadOf(operand);
    const text = (): string => toDisplay(printer.operand(operand, format));
    switch (tags.tagOf(operand)) {
      case tags.NODE:
        if (operand === tags.NULL) {
          return format?.syntax === "string" ? { kind: "string", text: "", isCode: false } : { kind: "unset" };
        }
        if (nodes.kindOf(payload) === PIECES) {
          return { kind: "expression", parts: Array.from(nodes.operandsOf(payload), (piece) => this.single(piece)) };
        }
        return nodes.isLive(payload)
          ? { kind: "record", record: recordOf(payload) }
          : { kind: "expression", parts: [text()] };
      case tags.STRING:
        return { kind: "string", text: toDisplay(context.strings.names[payload]), isCode: false };
      case tags.INTEGER:
      case tags.WIDE_INTEGER: {
        const value = BigInt(context.integers.valueOf(operand));
        const name = symbol ?? text();
        return name === String(value) ? { kind: "int", value } : { kind: "int", value, symbol: name };
      }
      case tags.CONSTANT: {
        const { form, value } = context.constants.pool.entries[payload];
        return form === "integer" ? { kind: "int", value, symbol: text() } : { kind: "expression", parts: [text()] };
      }
      default:
        return { kind: "expression", parts: [text()] };
    }
  }

  print({ operand, format, symbol, items }: NodeValue): string {
    if (items) return `{${items.map((item) => this.print(item)).join(", ")}}`;
    return symbol ?? toDisplay(this.printer.operand(operand, format));
  }

  single(operand: Operand, field?: Format, symbol?: string): NodeValue {
    const format = field?.vocabulary || field?.syntax === "string" ? field : undefined;
    const spelling = symbol ?? format?.vocabulary ?? format?.syntax;
    let table = this.tables.get(spelling);
    if (!table) this.tables.set(spelling, (table = new Map()));
    let value = table.get(operand);
    if (!value) table.set(operand, (value = { operand, format, symbol, items: undefined }));
    return value;
  }

  private list(kind: NodeKind, operands: Int32Array): NodeValue {
    const rest = operands.subarray(kind.fields.length);
    const key = rest.join();
    let list = this.lists.get(key);
    if (!list) {
      const names = kind.list === "operations" ? this.printer.items(kind, operands) : [];
      const items = Array.from(rest, (item, index) =>
        this.single(item, undefined, names[index]?.startsWith("DW_") ? names[index] : undefined),
      );
      this.lists.set(key, (list = { operand: tags.NULL, format: undefined, symbol: undefined, items }));
    }
    return list;
  }
}

function textValue(text: string, bare: string | undefined): NodeValue {
  return { ...NO_OPERAND, symbol: text, shape: { kind: "string", text, isCode: false, bare } };
}
