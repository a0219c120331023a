import type { ByteString } from "../context/bytes.ts";
import { Context, type ContextOptions } from "../context/context.ts";
import { LoadStopped, type Diagnostic, type Message, type Note } from "../context/diagnostics.ts";
import { limitExceeded, type LimitName } from "../context/limits.ts";
import type { Pool } from "../context/pool.ts";
import { NO_POSITION, type Position } from "../context/sources.ts";
import { failureNotes } from "./failure-notes.ts";
import { Clock } from "./history/clock.ts";
import { ExpressionLog } from "./history/expression-log.ts";
import type { Write } from "./history/events.ts";
import * as messages from "./messages.ts";
import { FormPool } from "./operators/operator.ts";
import { countItems } from "./resolve/work.ts";
import { AnonymousNumbers } from "./records/anonymous-numbers.ts";
import { DefTable, type DefGroups } from "./records/def-table.ts";
import { createInstance } from "./records/define.ts";
import { earlyReadKey, type EditEnvironment } from "./records/edits.ts";
import { Layout } from "./records/layout.ts";
import { Lineage } from "./records/lineage.ts";
import { failOnMissingBit } from "./records/narrow-argument.ts";
import { Namespace } from "./records/namespace.ts";
import { Template, type Contents, type TableRecord } from "./records/record.ts";
import { endsTheLoad, Failures } from "./recovery/failures.ts";
import { RoundCache } from "./resolve/round-cache.ts";
import { SymbolLog } from "./syntax/symbol-log.ts";
import { Tracker } from "./update/tracker.ts";
import { anonymousName, NamePool, type Name } from "./values/names.ts";
import { NO_VALUES } from "./values/operand-lists.ts";
import { PoolGuard, type GuardedLoad } from "./values/pool-guard.ts";
import { poolsByKind } from "./print/pool-views.ts";
import { TypePool, type Type } from "./values/types.ts";
import { ValuePool } from "./values/value-pool.ts";
import type { DefValue, InstanceValue, StringValue, Value } from "./values/value.ts";

export interface TableGenOptions extends ContextOptions {
  readonly includeDirs?: readonly string[];
  /** Gives the path of an include, in place of the working folder and `includeDirs`. */
  readonly findInclude?: (name: string, includer: string) => string | undefined;
  readonly defines?: readonly string[];
  readonly llvmVersion?: number;
  /** Off, no pass skips a value or remembers a result. The output must be the same. */
  readonly shortcuts?: boolean;
  /** Asked before each unit, with the count of those done. The load then ends there, and an update can take it further. */
  readonly endsEarly?: (unitCount: number) => boolean;
}

export interface OpenDefset {
  readonly position: Position;
  readonly elementType: Type;
  readonly members: Value[];
}

export const DEFAULT_LLVM_VERSION = 22;
const ERRORS_WITH_SUGGESTIONS = 20;
const WORK_BETWEEN_CHECKPOINTS = 1 << 13;

/** One load of TableGen files: its pools, its records, and how each came to be. */
export class TableGenContext extends Context implements EditEnvironment, GuardedLoad {
  readonly clock = new Clock();
  readonly names = new NamePool();
  readonly types = new TypePool(this.clock);
  readonly forms = new FormPool();
  readonly values: ValuePool;
  readonly guard: PoolGuard = new PoolGuard(this);
  readonly blank: Contents = { layout: new Layout(), lineage: new Lineage(), values: NO_VALUES };
  readonly llvmVersion: number;
  defines: readonly string[];

  readonly namespace: Namespace = new Namespace(this);
  readonly classes = this.namespace.classes;
  readonly multiclasses = this.namespace.multiclasses;
  readonly variables = this.namespace.variables;
  readonly globals = this.namespace.globals;
  defsByName: DefTable;
  defs: readonly TableRecord[];
  readonly numbers: AnonymousNumbers;
  /** By the id of their `Class<args>` value. */
  readonly instances = new Map<number, TableRecord>();
  /** Every item of every `let`. */
  lets: Write[] = [];
  readonly looseChecks = this.namespace.looseChecks;
  readonly expressions = new ExpressionLog();
  readonly symbols = new SymbolLog((id) => (this.values.byId(id) as DefValue).data.position);
  /** What was read from records before they were finished, which a replay could not work out. See `earlyReadKey`. */
  readonly earlyReads = new WeakMap<TableRecord, Map<string, Value | undefined>>();

  failures = new Failures();
  /** The records being built, outermost first. */
  readonly unfinished: TableRecord[] = [];
  readonly openDefsets: OpenDefset[] = [];
  /** The operator or statement being evaluated, for an error outside any record. */
  cursor: Position = NO_POSITION;
  isFoldingWhileParsing = false;
  currentSlot = -1;
  volatility = 0;
  needlessArms = 0;
  readonly observer = undefined;
  readonly roundCache: RoundCache | undefined;
  readonly tracker: Tracker | undefined;
  rounds = 0;
  /** See `Spelling.signature`. */
  spellingCount = 0;

  private work = 0;

  constructor(options: TableGenOptions) {
    super(options);
    this.llvmVersion = options.llvmVersion ?? DEFAULT_LLVM_VERSION;
    this.defines = options.defines ?? [];
    this.values = new ValuePool(this.types, options.shortcuts ?? true);
    this.defsByName = new DefTable(this.values);
    this.defs = this.defsByName.all;
    this.roundCache = this.values.shortcuts ? new RoundCache() : undefined;
    this.values.guard = this.guard;
    this.numbers = new AnonymousNumbers(this.values);
    this.tracker = options.isUpdatable ? new Tracker(this) : undefined;
  }

  /** Back to before the first statement. The pools and the logs stay. */
  override restart(options: TableGenOptions): void {
    this.defines = options.defines ?? [];
    this.tracker?.restart();
    super.restart(options);
    this.namespace.restart();
    this.clock.restart();
    this.defsByName = new DefTable(this.values, this.defsByName);
    this.defs = this.defsByName.all;
    this.lets = [];
    this.numbers.count = this.rounds = 0;
    this.failures = new Failures();
  }

  /** Gives up all that is under way inside the first few open defsets. A skipped def leaves no record. */
  unwind(cause: Diagnostic, defsetCount: number, isSkipped = false): void {
    const { unfinished, failures } = this;
    // Of a runaway recursion, the two ends tell all there is to tell.
    for (const record of [...unfinished.slice(0, 2), ...unfinished.slice(-2)])
      if (!isSkipped || record instanceof Template) failures.records.set(record, cause);
    this.openDefsets.length = defsetCount;
    unfinished.length = this.needlessArms = 0;
    this.isFoldingWhileParsing = false;
    this.currentSlot = -1;
  }

  get pools(): readonly Pool[] {
    return [this.types, this.names, ...poolsByKind(this.values)];
  }

  findDef(name: StringValue): TableRecord | undefined {
    const found = this.defsByName.named(name);
    this.tracker?.lookedUp(name, found);
    return found;
  }

  /** The def that an identifier names. A name keeps its def, which would not last through an update. */
  findDefNamed(name: Name): TableRecord | undefined {
    return this.tracker ? this.findDef(this.values.spelling(name)) : this.defsByName.identified(name);
  }

  defsByLineage(): DefGroups {
    return this.defsByName.byLineage();
  }

  referenceTo(record: TableRecord): DefValue {
    if (record.reference === undefined) this.tracker?.inheritReference(record);
    return (record.reference ??= this.values.def(record, record.lineage.type(this.types)));
  }

  /** For a def or defm as it is read, which may be copied and then needs another number. */
  newAnonymousName(): Value {
    const name = anonymousName(this.numbers.take());
    this.tracker?.gaveName(name);
    return this.values.anonymousName(name);
  }

  /**
   * A name that was known beforehand has been checked. One that only the final pass settled, as under an unnamed
   * `defm` in a loop, can clash here, and the reference then drops the later record without a word.
   */
  addDef(record: TableRecord): void {
    record.tick = this.clock.advance();
    // Now, so that no later question has to add a type.
    record.lineage.type(this.types);
    if (this.defsByName.named(record.name as StringValue)) return this.tracker?.giveUp();
    this.tracker?.defining(record);
    this.defsByName.add(record);
    if (this.defs.length > this.limits.records) this.exceed("records", record);
  }

  instantiate(instance: InstanceValue): DefValue {
    const known = this.instances.get(instance.id);
    if ((this.tracker?.hasRecordFor(instance) ?? true) && known !== undefined) return this.referenceTo(known);
    const { recursionDepth } = this.limits;
    if (this.unfinished.length > recursionDepth)
      this.failAt(messages.runawayRecursion(instance.data.target.label, recursionDepth), instance.data.start);
    if (this.instances.size >= this.limits.instances)
      this.failAt(limitExceeded(this.limits, "instances"), instance.data.start);
    this.failures.skipIfCutShort(instance.data.target);
    const record = createInstance(this, instance);
    this.tracker?.instantiated(instance, record, known);
    this.instances.set(instance.id, record);
    return this.referenceTo(record);
  }

  readUnfinished(record: TableRecord, what: string, read: () => Value | undefined): Value | undefined {
    const result = read();
    this.earlyReads.set(
      record,
      (this.earlyReads.get(record) ?? new Map()).set(earlyReadKey(this, record, what), result),
    );
    this.volatility++;
    return result;
  }

  enter(record: TableRecord): void {
    this.unfinished.push(record);
    if (++this.work % WORK_BETWEEN_CHECKPOINTS === 0) this.checkpoint(this.cursor || record.position, this.defs.length);
  }

  leave(): void {
    this.unfinished.pop();
  }

  countRound(record: TableRecord | undefined, count = 1): void {
    if ((this.rounds += count) > this.limits.rounds) this.exceed("rounds", record);
  }

  countItemsHere(count: number): void {
    countItems({ env: this, record: this.unfinished.at(-1), final: false }, count);
  }

  exceedHere(limit: LimitName): never {
    return this.exceed(limit, this.unfinished.at(-1));
  }

  checkpointHere(): void {
    this.checkpoint(this.positionNow(), this.defs.length);
  }

  /** The innermost record being built, or else the cursor. */
  positionNow(): Position {
    return this.unfinished.at(-1)?.position ?? this.cursor;
  }

  /** The error because of which this record is not as it was meant to be, if there is one. */
  stopIn(record: TableRecord): Diagnostic | undefined {
    return this.failures.records.get(record) ?? this.failures.unresolved.get(record);
  }

  /** An error that the statement goes on from. */
  error(message: Message, position: Position, record?: TableRecord, notes: readonly Note[] = []): Diagnostic {
    const error = this.report(message, position, record, notes);
    if (this.diagnostics.errorCount >= this.limits.errors) this.refuse("errors", position);
    return error;
  }

  failAt(message: Message, position: Position, notes: readonly Note[] = []): never {
    return this.stop(message, position, this.unfinished.at(-1), notes);
  }

  /** A fault in a value is reported at its record, as the reference does. The notes lead to the expression. */
  fail(message: Message, record: TableRecord | undefined, notes: readonly Note[] = []): never {
    return this.stop(message, record?.position ?? this.cursor, record, notes);
  }

  failLookup(name: ByteString, record: TableRecord | undefined): never {
    this.failures.skipFor(this.failures.suspect);
    return this.fail(messages.undefinedRecord(name, this.defsToSuggest()), record);
  }

  /** Going through all defs takes as long as a hundred statements, so only the first few errors get to. */
  defsToSuggest(): Iterable<ByteString> {
    return this.diagnostics.errorCount < ERRORS_WITH_SUGGESTIONS ? this.defsByName.keys() : [];
  }

  failMissingBit(bits: Value, index: number, record: TableRecord | undefined): never {
    return failOnMissingBit(this, bits, index, record);
  }

  exceed(limit: LimitName, record: TableRecord | undefined): never {
    return this.fail(limitExceeded(this.limits, limit), record);
  }

  private stop(message: Message, position: Position, record: TableRecord | undefined, notes: readonly Note[]): never {
    const report = (): Diagnostic => this.report(message, position, record, notes);
    throw new LoadStopped(this.failures.once(message, position, notes, report));
  }

  private report(
    message: Message,
    position: Position,
    record: TableRecord | undefined,
    notes: readonly Note[],
  ): Diagnostic {
    if (!endsTheLoad(message)) this.failures.skipFor(this.failures.suspect);
    return this.diagnostics.report("error", message, position, [...notes, ...failureNotes(this, position, record)]);
  }
}
