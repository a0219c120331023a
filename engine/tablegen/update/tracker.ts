import type { ByteString } from "../../context/bytes.ts";
import type { Position, SourceFile, Span } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import { NEVER } from "../history/clock.ts";
import { nameOf } from "../print/values.ts";
import { isNumbered, numberIn } from "../records/anonymous-numbers.ts";
import type { DefTable } from "../records/def-table.ts";
import { NameKind } from "../records/namespace.ts";
import { RecordKind, type TableClass, type TableRecord } from "../records/record.ts";
import type { InstanceArguments } from "../records/template-arguments.ts";
import type { Name } from "../values/names.ts";
import { sameItems } from "../values/operand-lists.ts";
import { isCode, Kind, type DefValue, type InstanceValue, type StringValue } from "../values/value.ts";
import { haveEqualFields, Identities } from "./identities.ts";
import { LATE_PARENTS, Ledger, ValueCell, type Cell } from "./ledger.ts";
import { UnitList } from "./unit-list.ts";
import { NAMED, Unit, type Numbering, type Point } from "./unit.ts";

/** In a def's `Record` cell from when it takes over a reference until it is added, which it never is if it fails. */
const UNDER_WAY = -1;

/** Notes what each unit reads and makes, as the evaluator tells it. A load that will not be updated has none. */
export class Tracker {
  readonly ledger = new Ledger();
  units = new UnitList();
  /** How many updates have begun. */
  generation = 0;
  /** Whether the last one ended half way, so that the context is of no use. */
  isGivenUp = false;
  /** How many values the load itself made. */
  valuesOfLoad = 0;
  /** How many entries of the logs belong to units that are gone. */
  deadEntries = 0;
  /** Whether the update has met a unit before one that used to come first. */
  hasReordered = false;
  /** The unit being evaluated. */
  open: Unit | undefined = undefined;
  surroundings: Unit | undefined = undefined;
  /** Numbers still to be given that are already in the name of a def, as in `def anonymous_7`. */
  readonly numbersInUse = new Set<number>();
  private readonly identities = new Identities();
  private earlierDefs: DefTable | undefined = undefined;
  /** Those that the update has made so far. */
  private readonly newDefs: TableRecord[] = [];
  private spans: Span[] = [];
  private points: Point[] = [];
  /** Counted as if the open unit's repeatable ones had come before it. */
  private diagnosticsBefore = 0;
  private redeclared: TableClass | undefined = undefined;
  private readonly borrowing = new Map<TableRecord, Name>();

  constructor(private readonly context: TableGenContext) {}

  private get unit(): Unit {
    return this.open as Unit;
  }

  /** Before the context forgets its load. */
  restart(): void {
    this.earlierDefs = this.context.defsByName;
    this.units = new UnitList();
    this.generation++;
    this.isGivenUp = true;
    this.hasReordered = false;
    this.open = this.surroundings = undefined;
    this.numbersInUse.clear();
    this.ledger.restart();
    this.identities.restart();
  }

  /** After a load or an update. */
  finish(): void {
    const { context, ledger } = this;
    this.earlierDefs = undefined;
    this.newDefs.length = 0;
    this.isGivenUp = false;
    this.valuesOfLoad ||= context.values.all.length;
    for (const id of context.instances.keys())
      if (ledger.versionOf(ledger.cellOfValue({ id }, ValueCell.Record)) === 0) context.instances.delete(id);
  }

  beginUnit(start: Position): Unit {
    const { context, ledger } = this;
    const unit = (this.open = new Unit(start, this.surroundings));
    unit.firstGeneration = unit.lastGeneration = this.generation;
    unit.firstRead = ledger.reads.length;
    unit.firstWrite = ledger.writes.length;
    unit.firstEntry = context.expressions.length;
    unit.firstSymbol = context.symbols.length;
    unit.firstTick = context.clock.now;
    unit.firstMoment = context.clock.beginStretch();
    unit.firstNumber = context.numbers.count;
    unit.firstLet = context.lets.length;
    unit.rounds = context.rounds;
    this.diagnosticsBefore = context.diagnostics.all.length;
    this.spans = [];
    this.points = [];
    // A remembered round would hide what it read.
    context.roundCache?.clear();
    ledger.beginUnit();
    ledger.read(LATE_PARENTS);
    return unit;
  }

  endUnit(file: SourceFile, end: Position): void {
    const { context, ledger, unit } = this;
    unit.length = end - unit.start;
    unit.readCount = ledger.reads.length - unit.firstRead;
    unit.writeCount = ledger.writes.length - unit.firstWrite;
    unit.entryCount = context.expressions.length - unit.firstEntry;
    unit.symbolCount = context.symbols.length - unit.firstSymbol;
    unit.tickCount = context.clock.now - unit.firstTick;
    unit.numberCount = context.numbers.count - unit.firstNumber;
    unit.letCount = context.lets.length - unit.firstLet;
    unit.rounds = context.rounds - unit.rounds;
    // The copies have no room to spare.
    if (this.spans.length > 0) unit.spans = this.spans.slice();
    if (this.points.length > 0) unit.points = this.points.slice();
    if (context.diagnostics.all.length > this.diagnosticsBefore) unit.isReusable = false;
    if (unit.isPinned) for (const name of unit.numbering?.borrowed ?? []) this.readNumber(name);
    context.clock.beginStretch();
    if (this.borrowing.size > 0) this.borrowing.clear();
    this.units.add(unit, file, context.defs.length);
    this.open = undefined;
  }

  /** For what an update could not follow. The unit is then evaluated every time. */
  giveUp(): void {
    if (this.open) this.open.isReusable = false;
  }

  /** The unit that has just failed matters to all that follow it in its block. */
  changedSurroundings(): void {
    this.surroundings = this.open ?? this.units.all.at(-1);
  }

  keepSpan(span: Span): void {
    this.spans.push(span);
  }

  keepPoint(point: Point): void {
    this.points.push(point);
  }

  hadEffect(effect: () => void): void {
    (this.unit.effects ??= []).push(effect);
  }

  /** A warning that depends on the unit's own text alone. */
  warned(report: () => void): void {
    this.hadEffect(report);
    this.diagnosticsBefore++;
  }

  /** For something read that has no cell. It must hold when the unit begins. */
  require(key: unknown, condition: () => boolean): void {
    (this.unit.conditions ??= new Map()).set(key, condition);
  }

  readName(name: Name, which: NameKind): void {
    this.ledger.read(this.ledger.cellOfName(name, which));
  }

  wroteName(name: Name, which: NameKind): void {
    this.ledger.write(this.ledger.cellOfName(name, which), this.identities.newVersion());
  }

  beganClass(name: Name, record: TableClass, wasDeclared: boolean): void {
    record.cell = this.ledger.cellOfName(name, NameKind.Class);
    this.wroteName(name, NameKind.Class);
    this.identities.noteAncestry(record);
    this.redeclared = wasDeclared ? record : undefined;
  }

  /** What derives from a declared class gains its parents unawares, so every later unit depends on those. */
  linkedClass(heir: TableClass): void {
    const { ledger, identities } = this;
    identities.noteAncestry(heir);
    if (heir !== this.redeclared) return;
    const superclasses = heir.lineage.superclasses(this.context.clock.now).map(({ label }) => label);
    ledger.write(LATE_PARENTS, identities.numberFor(`${ledger.read(LATE_PARENTS)} ${heir.label} ${superclasses}`));
  }

  /** Of a def or a class. */
  readFields(record: TableRecord): void {
    this.ledger.read(record.cell);
  }

  lookedUp(name: StringValue, found: TableRecord | undefined): void {
    this.ledger.read(this.cellOfDef(name));
    if (found === undefined ? !isNumbered(name.data) : found.kind !== RecordKind.AnonymousDef) return;
    this.unit.isPinned = true;
    const { context } = this;
    const before = found && this.isEarlier(found) ? found : undefined;
    this.require(name, () => context.defsByName.named(name) === before);
  }

  /** `!exists` has said no, which it may only say of a name that no failed statement would have made. */
  reliedOnAbsence(name: StringValue): void {
    const { context } = this;
    this.require(name.id, () => context.failures.causeOfMissing(name.data) === undefined);
  }

  /** `!instances` has found these. No def of the class was anonymous. */
  listed(key: string, found: readonly TableRecord[], base: TableClass, matches: (name: ByteString) => boolean): void {
    for (const def of found) this.ledger.read(this.cellOfDef(def.name as StringValue));
    const names = new Set(found.map((def) => def.name));
    const isWanted = (def: TableRecord): boolean =>
      this.context.types.derives(def.lineage.parents, base) &&
      (def.kind === RecordKind.AnonymousDef || matches(nameOf(def)));
    this.require(key, () => !this.hasReordered && this.newDefs.every((def) => !isWanted(def) || names.has(def.name)));
  }

  /** A record's name has become a string. Only that of an anonymous one can change under its reference. */
  readNameOf(reference: DefValue): void {
    const { name, kind } = reference.data;
    if (kind !== RecordKind.AnonymousDef) return;
    if (this.isEarlier(reference.data)) this.require(reference, () => reference.data.name === name);
    else this.unit.isPinned = true;
  }

  /** The name of a prototype or a `defm` has become a string, other than as the whole name of an anonymous def. */
  readNumber(name: Name): void {
    this.unit.isPinned = true;
    (this.unit.leaked ??= new Set()).add(name.text);
    const { string } = name;
    if (numberIn(name.text) < this.unit.firstNumber) this.require(name, () => name.string === string);
  }

  gaveName(name: Name): void {
    const { names, numbers } = this.numbering();
    names.push(name);
    numbers.push(this.context.numbers.count - 1 - this.unit.firstNumber);
  }

  /** The first copy of an anonymous prototype keeps its number, and the others take new ones. */
  wantedNumber(record: TableRecord, name: Name, holder: TableRecord | undefined): void {
    const { context } = this;
    if (holder === undefined) this.borrowing.set(record, name);
    else if (holder.kind !== RecordKind.AnonymousDef) this.giveUp();
    else if (this.isEarlier(holder))
      this.require(holder, () => context.defsByName.named(name.string as StringValue) !== undefined);
  }

  /** Before the first reference to a record is made. A def that is made again takes over that of the one before. */
  inheritReference(record: TableRecord): void {
    if (record.kind !== RecordKind.Def || record.tick !== NEVER || record.name.kind !== Kind.String) return;
    const cell = this.cellOfDef(record.name);
    if (this.ledger.read(cell) !== 0) return;
    this.ledger.write(cell, UNDER_WAY);
    if (this.identities.fits(this.ledger.earlierVersionOf(cell), record))
      passReference(this.earlierDefs?.named(record.name), record);
  }

  /** Just before a def joins the table. */
  defining(record: TableRecord): void {
    const name = record.name as StringValue;
    if (this.earlierDefs) this.newDefs.push(record);
    if (record.kind === RecordKind.AnonymousDef) return this.definingAnonymous(record);
    this.unit.numbering?.sources.push(NAMED);
    this.lookedUp(name, undefined);
    if (isNumbered(name.data)) this.useNumber(name.data);
    const cell = this.cellOfDef(name);
    const earlier = this.earlierDefs?.named(name);
    const isSame = this.identities.fits(this.ledger.earlierVersionOf(cell), record);
    this.writeRecord(cell, record, isSame ? earlier : undefined);
  }

  /** A `Class<args>` value has the place of the first statement to form it, and passes that on to those made of it. */
  formed(instance: InstanceValue, written: InstanceArguments, source?: InstanceValue): void {
    const { ledger } = this;
    const cell = ledger.cellOfValue(instance, ValueCell.Formed);
    if (ledger.read(cell) !== 0) return;
    if (source) ledger.read(ledger.cellOfValue(source, ValueCell.Place));
    (instance as { data: InstanceArguments }).data = written;
    ledger.write(cell, 1);
    ledger.write(ledger.cellOfValue(instance, ValueCell.Place), this.identities.newVersion());
  }

  /** The context still has the records of the load before, which do not count. */
  hasRecordFor(instance: InstanceValue): boolean {
    return this.ledger.read(this.ledger.cellOfValue(instance, ValueCell.Record)) !== 0;
  }

  /** An instance whose fields change is another record, so that whatever holds it is made again and listed as changed. */
  instantiated(instance: InstanceValue, record: TableRecord, earlier: TableRecord | undefined): void {
    const { ledger } = this;
    ledger.read(ledger.cellOfValue(instance, ValueCell.Place));
    this.readFields(instance.data.target);
    const cell = ledger.cellOfValue(instance, ValueCell.Record);
    const isSame =
      earlier !== undefined &&
      record.reference === undefined &&
      this.identities.fits(ledger.earlierVersionOf(cell), record) &&
      haveEqualFields(earlier, record);
    this.writeRecord(cell, record, isSame ? earlier : undefined);
  }

  private writeRecord(cell: Cell, record: TableRecord, earlier: TableRecord | undefined): void {
    const { ledger, identities } = this;
    passReference(earlier, record);
    ledger.write(
      cell,
      earlier ? ledger.earlierVersionOf(cell) : identities.newVersion(identities.ancestryOf(record.lineage)),
    );
    record.cell = cell - ValueCell.Record + ValueCell.Fields;
    const isUnchanged = earlier?.layout === record.layout && sameItems(earlier.values, record.values);
    ledger.write(record.cell, isUnchanged ? ledger.earlierVersionOf(record.cell) : identities.newVersion());
  }

  private definingAnonymous(record: TableRecord): void {
    const { sources, borrowed } = this.numbering();
    const own = numberIn(nameOf(record)) - this.unit.firstNumber;
    sources.push(own >= 0 ? own : NAMED - borrowed.push(this.borrowing.get(record) as Name));
  }

  private useNumber(name: ByteString): void {
    const number = numberIn(name);
    const use = (): void => {
      if (number >= this.context.numbers.count) this.numbersInUse.add(number);
    };
    use();
    this.hadEffect(use);
  }

  private numbering(): Numbering {
    const { unit } = this;
    if (unit.numbering) return unit.numbering;
    const sources = new Array<number>(this.context.defs.length - this.units.defsBefore(this.units.length)).fill(NAMED);
    return (unit.numbering = { sources, names: [], numbers: [], borrowed: [] });
  }

  private cellOfDef(name: StringValue): Cell {
    return this.ledger.cellOfValue(isCode(name) ? this.context.values.string(name.data) : name, ValueCell.Record);
  }

  private isEarlier(def: TableRecord): boolean {
    return def.tick <= this.unit.firstTick;
  }
}

function passReference(earlier: TableRecord | undefined, record: TableRecord): void {
  if (earlier?.reference === undefined) return;
  record.reference = earlier.reference;
  (record.reference as { data: TableRecord }).data = record;
}
