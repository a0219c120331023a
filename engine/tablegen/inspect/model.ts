import { toBytes, toDisplay } from "../../context/bytes.ts";
import type { Diagnostic } from "../../context/diagnostics.ts";
import { memoize } from "../../context/memoize.ts";
import type { Position } from "../../context/sources.ts";
import type { LoadInputs } from "../../inspect/why/model.ts";
import type { TableGenContext } from "../context.ts";
import { Carrier } from "../replay/carry.ts";
import { EventKind, eventsOf } from "../history/events.ts";
import { framesOf, positionOfFrame } from "../history/origin.ts";
import { nameOf, printValue } from "../print/values.ts";
import type { Layout } from "../records/layout.ts";
import type { Lineage } from "../records/lineage.ts";
import { RecordKind, Template, type TableRecord } from "../records/record.ts";
import type { Value } from "../values/value.ts";
import type { EarlierState } from "../../inspect/compare/earlier-state.ts";
import type { Snapshot } from "../../inspect/compare/snapshot.ts";
import type { Work } from "../../inspect/database.ts";
import type {
  ComputedField,
  FieldDeclaration,
  GivenArgument,
  Parent,
  RecordModel,
  SetContents,
  TemplateArgument,
  ValueShape,
} from "../../inspect/model.ts";
import { TableGenFailures } from "./failures.ts";
import { RecordArguments } from "./record-arguments.ts";
import { Records } from "./records.ts";
import { scheduleFields } from "./schedule/columns.ts";
import { Schedules } from "./schedule/schedules.ts";
import { contentsOfSet } from "./sets/contents.ts";
import { Sets } from "./sets/sets.ts";
import { shapeOf } from "./shapes.ts";
import { Labeller } from "./label.ts";
import { EarlierLoad } from "./snapshot/earlier-load.ts";
import { contentsOf, snapshotTableGen } from "./snapshot/snapshot.ts";

export class TableGenModel implements RecordModel<TableRecord, Value> {
  readonly defs: readonly TableRecord[];
  readonly classes: readonly TableRecord[];
  readonly failures: TableGenFailures | undefined;
  readonly labeller: Labeller;
  private readonly unfinishedByName = new Map<string, TableRecord>();
  private carrier: Carrier | undefined;
  private knownSets: Sets | undefined;
  private knownSchedules: Schedules | undefined;
  private recordArguments: RecordArguments | undefined;

  private readonly declarations = memoize((layout: Layout): FieldDeclaration<TableRecord>[] =>
    layout
      .fields()
      .map(({ name, type, owner, position }) => ({ name: name.text, type: type.text, declaredIn: owner, position })),
  );
  private readonly superclasses = memoize((lineage: Lineage) => [
    ...new Set(lineage.superclasses(this.context.clock.now)),
  ]);

  constructor(readonly context: TableGenContext) {
    this.labeller = new Labeller(context);
    for (const record of context.failures.records.keys()) {
      if (!(record instanceof Template) && !context.defsByName.get(nameOf(record)))
        this.unfinishedByName.set(this.nameOf(record), record);
    }
    this.defs = this.unfinishedByName.size === 0 ? context.defs : [...context.defs, ...this.unfinishedByName.values()];
    this.failures = context.diagnostics.errorCount > 0 ? new TableGenFailures(context) : undefined;
    this.classes = [...context.classes.values()];
  }

  findDef(name: string): TableRecord | undefined {
    return this.context.defsByName.get(toBytes(name)) ?? this.unfinishedByName.get(name) ?? this.findByBrokenName(name);
  }

  findClass(name: string): TableRecord | undefined {
    return this.context.classes.get(name);
  }

  nameOf(record: TableRecord): string {
    return toDisplay(nameOf(record));
  }

  labelOf(record: TableRecord): string | undefined {
    if (!this.isAnonymous(record)) return undefined;
    return this.labeller.withPlace(record, this.context.sources);
  }

  isClass(record: TableRecord): boolean {
    return record.kind === RecordKind.Class;
  }

  isAnonymous(record: TableRecord): boolean {
    return record.kind === RecordKind.AnonymousDef;
  }

  positionOf(record: TableRecord): Position {
    return record.position;
  }

  originOf(record: TableRecord): readonly Position[] {
    return [...framesOf(record).map(positionOfFrame), record.position];
  }

  parentsOf(record: TableRecord): readonly Parent<TableRecord, Value>[] {
    this.carrier ??= new Carrier(this.context);
    return this.carrier.parentsOf(record).map(({ written: { target, expressions, start }, values }) => ({
      parent: target,
      arguments: expressions.flatMap((expression, index) =>
        expression ? [{ name: target.parameters[index].name.text, value: values[index] }] : [],
      ),
      position: start,
    }));
  }

  superclassesOf(record: TableRecord): readonly TableRecord[] {
    return this.superclasses(record.lineage);
  }

  templateArgumentsOf(record: TableRecord): readonly TemplateArgument<Value>[] {
    if (!(record instanceof Template)) return [];
    return record.parameters.map(({ name, variable, defaultValue, defaultExpression, position }) => ({
      name: name.text,
      type: variable.type.text,
      defaultValue: defaultExpression && defaultValue,
      position,
    }));
  }

  recordArgumentsOf(def: TableRecord): readonly GivenArgument<Value>[] {
    return (this.recordArguments ??= new RecordArguments(this.context)).of(def);
  }

  get sets(): Sets {
    return (this.knownSets ??= new Sets(new Records(this)));
  }

  get schedules(): Schedules {
    return (this.knownSchedules ??= new Schedules(this.sets));
  }

  computedFields(): readonly ComputedField<TableRecord>[] {
    return scheduleFields(this.schedules);
  }

  setsWith(field?: string): readonly TableRecord[] {
    return this.sets.all(field);
  }

  contentsOfSet(def: TableRecord): SetContents<TableRecord> | undefined {
    return contentsOfSet(this.sets, def);
  }

  letsOf(record: TableRecord): readonly { field: string; position: Position }[] {
    return eventsOf(record.history).flatMap(({ kind, subject }) =>
      kind === EventKind.Assign && subject.place !== "declaration"
        ? [{ field: subject.field.text, position: subject.position }]
        : [],
    );
  }

  fieldsOf(record: TableRecord): readonly FieldDeclaration<TableRecord>[] {
    return this.declarations(record.layout);
  }

  valuesOf(record: TableRecord): readonly Value[] {
    return record.values;
  }

  slotOf(record: TableRecord, field: string): number {
    const name = this.context.names.find(field);
    return name === undefined ? -1 : record.layout.slotOf(name);
  }

  hasDefault(record: TableRecord, slot: number): boolean {
    const { owner, name } = record.layout.field(slot);
    return owner !== undefined && owner.values[owner.layout.slotOf(name)] === record.values[slot];
  }

  shapeOf(value: Value): ValueShape<TableRecord, Value> {
    return shapeOf(value);
  }

  print(value: Value): string {
    return toDisplay(printValue(value, this.context.limits.stringBytes));
  }

  snapshot(): Work<Snapshot> {
    return snapshotTableGen(contentsOf(this.context));
  }

  inputs(): LoadInputs {
    const { sources, defines, llvmVersion } = this.context;
    const files = sources.files.map(({ path, text, base, includedAt }) => ({ path, text, base, includedAt }));
    return { files, defines, llvmVersion };
  }

  markState(): EarlierState | undefined {
    return this.context.tracker && new EarlierLoad(this.context, this.context.tracker);
  }

  /** What has no name may have been in any statement that failed. */
  causeOfLoss({ kind, name, isNumbered }: { kind: string; name: string; isNumbered: boolean }): Diagnostic | undefined {
    const { failures } = this.context;
    if (isNumbered) return failures.statements.at(0)?.cause ?? failures.lostText;
    return kind.endsWith("class") ? failures.causeOfMissingTemplate(name) : failures.causeOfMissing(toBytes(name));
  }

  /** A name that is not valid UTF-8 loses bytes when it is decoded. */
  private findByBrokenName(name: string): TableRecord | undefined {
    return name.includes("\ufffd") ? this.defs.find((def) => this.nameOf(def) === name) : undefined;
  }
}
