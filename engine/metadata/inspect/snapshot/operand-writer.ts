import type { ByteString } from "../../../context/bytes.ts";
import { IntList } from "../../../context/int-list.ts";
import { memoize } from "../../../context/memoize.ts";
import { HOLE, type Handle, type SnapshotBuilder } from "../../../inspect/compare/snapshot.ts";
import type { MetadataContext } from "../../context.ts";
import type { Format, NodeKind } from "../../kinds/kind.ts";
import * as tags from "../../operand.ts";
import type { NodeId, Operand } from "../../operand.ts";
import { NodePrinter } from "../../print/node.ts";

const DENSE_NUMBERS = 1 << 20;
const STRING_OR_NUMBERED = /"[^"]*"|(?<=blockaddress ?\((@[^,]+), )%\d+|[%@]\d+/g;

/** Prints operands for a snapshot, with a mention for each node, numbered value and attribute group. */
export class OperandWriter extends NodePrinter {
  /** Each node that has been mentioned, once. */
  readonly mentioned = new IntList();
  private readonly firstHandle: Handle;
  private readonly isMentioned: Uint8Array;
  /** For each node: the value that is just that node, plus 1. */
  private readonly nodeValues: Int32Array;
  /** The same for lines, columns and sizes, which are most of the other operands. */
  private readonly numberValues = new Int32Array(DENSE_NUMBERS);
  /** By how they are spelled, the values of all other operands. */
  private readonly tableOf = memoize((_spelling: unknown) => new Map<Operand, number>());
  private readonly tablesOf = memoize((kind: NodeKind) =>
    kind.fields.map((field) => this.tableOf(field.vocabulary ?? field.syntax)),
  );
  private readonly expression = memoize((node: NodeId) => this.body(node));
  private readonly globals = new Map<ByteString, Handle>();
  /** Of the function being read. */
  private locals: Map<ByteString, Handle> | undefined;
  /** By function. They are kept only where a `blockaddress` could name one from outside. */
  private readonly keptLocals = new Map<ByteString, Map<ByteString, Handle>>();
  /** `%0` may be a type, and is then left as it is. */
  private readonly typeNames: ReadonlySet<ByteString>;
  private readonly undefinedFamily: number;

  constructor(
    private readonly source: MetadataContext,
    private readonly builder: SnapshotBuilder,
  ) {
    super(source);
    const { size } = source.graph.nodes;
    this.firstHandle = builder.handles(size);
    this.isMentioned = new Uint8Array(size);
    this.nodeValues = new Int32Array(size);
    this.typeNames = new Set(source.types.definitions.entries.map(({ text }) => text.split(" ", 1)[0]));
    this.undefinedFamily = builder.family({ kind: "name", identity: "name", isUnlisted: true });
  }

  handleOf(node: NodeId): Handle {
    return this.firstHandle + node;
  }

  /** Of `%1`, `@1` or `#1`; none where the number is all there is to compare. */
  handleOfNumbered(name: ByteString, inFunction?: ByteString): Handle | undefined {
    const locals = inFunction === undefined ? this.locals : this.localsOf(inFunction);
    const handles = name[0] === "%" ? locals : this.globals;
    if (!handles || this.typeNames.has(name)) return undefined;
    let handle = handles.get(name);
    if (handle === undefined) handles.set(name, (handle = this.builder.handles()));
    return handle;
  }

  numbered(name: ByteString, inFunction?: ByteString): string {
    const handle = this.handleOfNumbered(name, inFunction);
    return handle === undefined ? name : this.builder.mention(handle);
  }

  enterFunction(name: ByteString): void {
    this.locals = this.source.blockAddresses.entries.length > 0 ? this.localsOf(name) : new Map();
  }

  /** Gives the numbers that the function defines, if it also uses one that it leaves implicit: they then say which. */
  leaveFunction(name: ByteString): ByteString[] {
    const locals = this.locals as Map<ByteString, Handle>;
    this.locals = undefined;
    const implicit = this.addUndefined(locals, ` of ${name}`);
    return implicit.size > 0 ? [...locals.keys()].filter((local) => !implicit.has(local)) : [];
  }

  addUndefinedNames(): void {
    this.addUndefined(this.globals, "");
    for (const [name, locals] of this.keptLocals) this.addUndefined(locals, ` of ${name}`);
  }

  addCells(node: NodeId): void {
    const { builder } = this;
    const { nodes } = this.source.graph;
    const kind = nodes.kindOf(node);
    if (kind.list) return builder.cells.push(this.listValue(kind, node));
    const { fields } = kind;
    const tables = this.tablesOf(kind);
    const first = nodes.firstSlot[node];
    for (let index = 0; index < fields.length; index++) {
      const field = fields[index];
      const held = index < nodes.operandCount[node] ? nodes.held[first + index] : tags.NULL;
      builder.cells.push(
        field.syntax === "operands" ? this.listValue(kind, node) : this.cellOf(held, field, tables[index]),
      );
    }
  }

  cellOf(held: Operand, format: Format | undefined, table = this.tableOf(undefined)): number {
    const node = tags.nodeOf(held);
    if (node !== tags.NO_NODE && !this.isInline(node)) {
      return (this.nodeValues[node] ||= this.builder.value(this.operand(held)) + 1) - 1;
    }
    const number = tags.payloadOf(held);
    if (tags.tagOf(held) === tags.INTEGER && !format?.vocabulary && number >= 0 && number < DENSE_NUMBERS) {
      return (this.numberValues[number] ||= this.builder.value(this.operand(held)) + 1) - 1;
    }
    let value = table.get(held);
    if (value === undefined) table.set(held, (value = this.builder.value(this.operand(held, format))));
    return value;
  }

  override operand(held: Operand, format?: Format): string {
    const node = tags.nodeOf(held);
    if (node !== tags.NO_NODE && !this.isInline(node)) {
      if (this.isMentioned[node] === 0) this.mentioned.push(node);
      this.isMentioned[node] = 1;
      this.builder.mention(this.handleOf(node));
      return HOLE;
    }
    if (node !== tags.NO_NODE && this.source.graph.nodes.kindOf(node).list === "operations")
      return this.expression(node);
    const text = super.operand(held, format);
    const tag = tags.tagOf(held);
    if (tag !== tags.LOCAL && !(tag === tags.CONSTANT && text.includes("@"))) return text;
    return text.replace(STRING_OR_NUMBERED, (found, inFunction?: string) =>
      found[0] === '"' ? found : this.numbered(found, inFunction),
    );
  }

  private localsOf(name: ByteString): Map<ByteString, Handle> {
    if (!this.keptLocals.has(name)) this.keptLocals.set(name, new Map());
    return this.keptLocals.get(name) as Map<ByteString, Handle>;
  }

  /** What has no definition is known by its number alone. */
  private addUndefined(handles: ReadonlyMap<ByteString, Handle>, suffix: ByteString): Set<ByteString> {
    const added = new Set<ByteString>();
    for (const [name, handle] of handles) {
      if (this.builder.hasRecord(handle)) continue;
      this.builder.record(this.undefinedFamily, name + suffix, { handle });
      added.add(name);
    }
    return added;
  }

  private listValue(kind: NodeKind, node: NodeId): number {
    const { nodes } = this.source.graph;
    if (kind.list === "operations")
      return this.builder.value(`{${this.items(kind, nodes.operandsOf(node)).join(", ")}}`);
    const first = nodes.firstSlot[node];
    let text = "{";
    for (let index = kind.fields.length; index < nodes.operandCount[node]; index++) {
      text += (index > kind.fields.length ? ", " : "") + this.operand(nodes.held[first + index]);
    }
    return this.builder.value(`${text}}`);
  }
}
