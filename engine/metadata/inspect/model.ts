import { NO_POSITION, type Position } from "../../context/sources.ts";
import type { MetadataContext } from "../context.ts";
import { DISTINCT } from "../graph/nodes.ts";
import type { NodeKind } from "../kinds/kind.ts";
import type { NodeId } from "../operand.ts";
import { titleOf } from "../pass-log.ts";
import { NodePrinter } from "../print/node.ts";
import type { Snapshot } from "../../inspect/compare/snapshot.ts";
import type { Database, Work } from "../../inspect/database.ts";
import type { DumpInfo, Extras, FieldDeclaration, Parent, RecordModel, ValueShape } from "../../inspect/model.ts";
import { QuestionError } from "../../inspect/question.ts";
import { NodeClasses, type Ancestry, type NodeClass } from "./classes.ts";
import { DebugInfo } from "./debug/info.ts";
import { labelOf } from "./labels.ts";
import { ModuleExtras } from "./module/extras.ts";
import { ModuleRecords, type ModuleRecord } from "./module/records.ts";
import { snapshotMetadata, type NodeHead } from "./snapshot/snapshot.ts";
import { NodeValues, type NodeValue } from "./values.ts";

export interface NodeRecord {
  readonly node: NodeId;
  values: readonly NodeValue[] | undefined;
}

export type AnyRecord = NodeRecord | NodeClass | ModuleRecord;

const NONE: readonly never[] = [];

/**
 * Metadata as a record database: kinds are the classes, and the nodes that survive uniquing are the defs. Functions,
 * instructions and the like are its extras.
 */
export class MetadataModel implements RecordModel<AnyRecord, NodeValue> {
  readonly classes: readonly NodeClass[];
  readonly extras: Extras<AnyRecord> | undefined;
  readonly printer: NodePrinter;
  readonly info: DebugInfo;
  readonly module: ModuleRecords;
  private readonly hierarchy: NodeClasses;
  private readonly values: NodeValues;
  private readonly records: (NodeRecord | undefined)[];
  private allDefs: readonly AnyRecord[] | undefined;

  /** @param widening Makes it a model that shares another's records, and has that one's extras among its defs. */
  constructor(
    readonly context: MetadataContext,
    widening?: { readonly model: MetadataModel; readonly extras: readonly ModuleRecord[] },
  ) {
    const shared = widening?.model;
    this.printer = new NodePrinter(context);
    this.info = new DebugInfo(context);
    this.hierarchy = shared?.hierarchy ?? new NodeClasses(context.kinds);
    this.values = shared?.values ?? new NodeValues(context, this.printer);
    this.module = shared?.module ?? new ModuleRecords(context, this.values);
    this.records = shared?.records ?? new Array<NodeRecord | undefined>(context.graph.nodes.size);
    this.classes = [...this.hierarchy.byName.values(), ...(shared ? this.module.classes.values() : [])];
    this.allDefs = widening?.model.defs.concat(widening.extras);
    const modelWith = (extras: readonly ModuleRecord[]): MetadataModel =>
      new MetadataModel(context, { model: this, extras });
    this.extras = shared ? undefined : new ModuleExtras(context, this.module, modelWith);
  }

  get defs(): readonly AnyRecord[] {
    return (this.allDefs ??= this.context.survey.live.map((node) => this.recordOf(node)));
  }

  get dump(): DumpInfo | undefined {
    const { all, dump } = this.context.log ?? {};
    return (
      all && dump && { number: dump.number, count: all.dumps.length, title: titleOf(dump), line: all.lineOf(dump) }
    );
  }

  recordOf(node: NodeId): NodeRecord {
    return (this.records[node] ??= { node, values: undefined });
  }

  /** The name of a node that merged finds its survivor. */
  findDef(name: string): NodeRecord | ModuleRecord | undefined {
    const { nodes } = this.context.graph;
    const node = nodes.survivorOf(this.context.survey.find(name));
    return nodes.isLive(node) ? this.recordOf(node) : this.module.find(name);
  }

  findClass(name: string): NodeClass | undefined {
    return this.hierarchy.byName.get(name) ?? this.module.classes.get(name);
  }

  nameOf(record: AnyRecord): string {
    if (isOfModule(record)) return this.module.nameOf(record);
    return "node" in record ? this.context.survey.nameOf(this.own(record)) : record.name;
  }

  labelOf(record: AnyRecord): string | undefined {
    if (isOfModule(record)) return this.module.labelOf(record);
    return "node" in record ? labelOf(this.context, this.printer, this.own(record)) : undefined;
  }

  isClass(record: AnyRecord): boolean {
    return "parents" in record;
  }

  isAnonymous(record: AnyRecord): boolean {
    return "node" in record && this.context.survey.isAnonymous(this.own(record));
  }

  positionOf(record: AnyRecord): Position {
    if (isOfModule(record)) return record.start;
    return "node" in record ? this.context.graph.nodes.start[this.own(record)] : NO_POSITION;
  }

  originOf(record: AnyRecord): readonly Position[] {
    return this.isClass(record) ? NONE : [this.positionOf(record)];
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
    if (isOfModule(record) || this.isModuleClass(record)) return this.module.fieldsOf(record);
    const kind = this.kindOf(record);
    return kind ? this.hierarchy.fieldsOf(kind) : NONE;
  }

  valuesOf(record: AnyRecord): readonly NodeValue[] {
    if (isOfModule(record)) return this.module.valuesOf(record);
    if (!("node" in record)) {
      const { kind } = record;
      return kind ? this.values.of(kind, kind.defaults) : this.fieldsOf(record).map(() => this.values.absent);
    }
    const { nodes } = this.context.graph;
    return (record.values ??= this.values.of(nodes.kindOf(this.own(record)), nodes.operandsOf(record.node)));
  }

  slotOf(record: AnyRecord, field: string): number {
    return this.fieldsOf(record).findIndex(({ name }) => name === field);
  }

  hasDefault(record: AnyRecord, slot: number): boolean {
    if (isOfModule(record)) return this.valuesOf(record)[slot] === this.values.absent;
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

  private isModuleClass(record: NodeRecord | NodeClass): record is NodeClass & { kind: undefined } {
    return !("node" in record) && this.module.classes.get(record.name) === record;
  }

  private kindOf(record: NodeRecord | NodeClass): NodeKind | undefined {
    return "node" in record ? this.context.graph.nodes.kindOf(this.own(record)) : record.kind;
  }

  private ancestryOf(record: AnyRecord): Ancestry {
    if (isOfModule(record)) return this.module.ancestryOf(record);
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

export function isOfModule(record: AnyRecord): record is ModuleRecord {
  return "start" in record;
}

export function metadataModel({ model }: Database): MetadataModel {
  if (model instanceof MetadataModel) return model;
  throw new QuestionError("only LLVM IR has metadata nodes");
}
