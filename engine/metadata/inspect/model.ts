import { NO_POSITION, type Position } from "../../context/sources.ts";
import type { MetadataContext } from "../context.ts";
import { DISTINCT } from "../graph/nodes.ts";
import type { NodeKind } from "../kinds/kind.ts";
import type { NodeId } from "../operand.ts";
import { NodePrinter } from "../print/node.ts";
import type { Snapshot } from "../../inspect/compare/snapshot.ts";
import type { Database, Work } from "../../inspect/database.ts";
import type { FieldDeclaration, Parent, RecordModel, ValueShape } from "../../inspect/model.ts";
import { QuestionError } from "../../inspect/question.ts";
import { NodeClasses, type Ancestry, type NodeClass } from "./classes.ts";
import { labelOf } from "./labels.ts";
import { snapshotMetadata, type NodeHead } from "./snapshot/snapshot.ts";
import { NodeValues, type NodeValue } from "./values.ts";

export interface NodeRecord {
  readonly node: NodeId;
  values: readonly NodeValue[] | undefined;
}

type AnyRecord = NodeRecord | NodeClass;

const NONE: readonly never[] = [];

/** Metadata as a record database: kinds are the classes, and the nodes that survive uniquing are the defs. */
export class MetadataModel implements RecordModel<AnyRecord, NodeValue> {
  readonly classes: readonly NodeClass[];
  readonly printer: NodePrinter;
  private readonly hierarchy: NodeClasses;
  private readonly values: NodeValues;
  private readonly records: (NodeRecord | undefined)[];
  private allDefs: readonly NodeRecord[] | undefined;

  constructor(readonly context: MetadataContext) {
    this.printer = new NodePrinter(context);
    this.hierarchy = new NodeClasses(context.kinds);
    this.classes = [...this.hierarchy.byName.values()];
    this.values = new NodeValues(context, this.printer);
    this.records = new Array<NodeRecord | undefined>(context.graph.nodes.size);
  }

  get defs(): readonly NodeRecord[] {
    return (this.allDefs ??= this.context.survey.live.map((node) => this.recordOf(node)));
  }

  recordOf(node: NodeId): NodeRecord {
    return (this.records[node] ??= { node, values: undefined });
  }

  /** The name of a node that merged finds its survivor. */
  findDef(name: string): NodeRecord | undefined {
    const { nodes } = this.context.graph;
    const node = nodes.survivorOf(this.context.survey.find(name));
    return nodes.isLive(node) ? this.recordOf(node) : undefined;
  }

  findClass(name: string): NodeClass | undefined {
    return this.hierarchy.byName.get(name);
  }

  nameOf(record: AnyRecord): string {
    return "node" in record ? this.context.survey.nameOf(this.own(record)) : record.name;
  }

  labelOf(record: AnyRecord): string | undefined {
    return "node" in record ? labelOf(this.context, this.printer, this.own(record)) : undefined;
  }

  isClass(record: AnyRecord): boolean {
    return !("node" in record);
  }

  isAnonymous(record: AnyRecord): boolean {
    return "node" in record && this.context.survey.isAnonymous(this.own(record));
  }

  positionOf(record: AnyRecord): Position {
    return "node" in record ? this.context.graph.nodes.start[this.own(record)] : NO_POSITION;
  }

  originOf(record: AnyRecord): readonly Position[] {
    return "node" in record ? [this.positionOf(record)] : NONE;
  }

  parentsOf(record: AnyRecord): readonly Parent<AnyRecord, NodeValue>[] {
    return this.ancestryOf(record).parents;
  }

  superclassesOf(record: AnyRecord): readonly AnyRecord[] {
    return this.ancestryOf(record).superclasses;
  }

  templateArgumentsOf(): readonly never[] {
    return NONE;
  }

  fieldsOf(record: AnyRecord): readonly FieldDeclaration<AnyRecord>[] {
    const kind = this.kindOf(record);
    return kind ? this.hierarchy.fieldsOf(kind) : NONE;
  }

  valuesOf(record: AnyRecord): readonly NodeValue[] {
    if (!("node" in record)) return record.kind ? this.values.of(record.kind, record.kind.defaults) : NONE;
    const { nodes } = this.context.graph;
    return (record.values ??= this.values.of(nodes.kindOf(this.own(record)), nodes.operandsOf(record.node)));
  }

  slotOf(record: AnyRecord, field: string): number {
    return this.fieldsOf(record).findIndex(({ name }) => name === field);
  }

  hasDefault(record: AnyRecord, slot: number): boolean {
    const field = this.kindOf(record)?.fields.at(slot);
    if (!field || !("node" in record) || field.syntax === "unknown") return false;
    const { operand, items } = this.valuesOf(record)[slot];
    return items ? items.length === 0 : operand === field.defaultValue && !field.isRequired;
  }

  shapeOf(value: NodeValue): ValueShape<AnyRecord, NodeValue> {
    return this.values.shapeOf(value, (node) => this.recordOf(node));
  }

  print(value: NodeValue): string {
    return this.values.print(value);
  }

  snapshot(): Work<Snapshot> {
    const headOf = (node: NodeId): NodeHead => ({
      classes: this.superclassesOf(this.recordOf(node)).map((each) => this.nameOf(each)),
      fields: this.fieldsOf(this.recordOf(node)).map(({ name, type }) => ({ name, type })),
    });
    return snapshotMetadata(this.context, headOf);
  }

  /** A node's number means something in every context, so another's record would pass unnoticed. */
  private own(record: NodeRecord): NodeId {
    if (this.records[record.node] !== record) throw new Error("this node belongs to another context");
    return record.node;
  }

  private kindOf(record: AnyRecord): NodeKind | undefined {
    return "node" in record ? this.context.graph.nodes.kindOf(this.own(record)) : record.kind;
  }

  private ancestryOf(record: AnyRecord): Ancestry {
    if (!("node" in record)) return record;
    const { graph, survey } = this.context;
    const node = this.own(record);
    return this.hierarchy.ancestryOf(
      graph.nodes.kindOf(node),
      graph.nodes.state[node] === DISTINCT,
      !survey.isReachable(node),
    );
  }
}

export function metadataModel({ model }: Database): MetadataModel {
  if (model instanceof MetadataModel) return model;
  throw new QuestionError("only LLVM IR has metadata nodes");
}
