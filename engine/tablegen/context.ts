import type { ByteString } from "../context/bytes.ts";
import { Context, type ContextOptions } from "../context/context.ts";
import type { Diagnostic, Message, Note } from "../context/diagnostics.ts";
import { limitExceeded, type LimitName } from "../context/limits.ts";
import type { Pool } from "../context/pool.ts";
import { NO_POSITION, type Position, type Span } from "../context/sources.ts";
import { failureNotes } from "./failure-notes.ts";
import { Clock } from "./history/clock.ts";
import { ExpressionLog, type Expression } from "./history/expression-log.ts";
import type { Write } from "./history/events.ts";
import * as messages from "./messages.ts";
import { FormPool } from "./operators/operator.ts";
import { countItems } from "./resolve/work.ts";
import { DefTable, type DefGroups } from "./records/def-table.ts";
import { createInstance } from "./records/define.ts";
import { earlyReadKey, type EditEnvironment } from "./records/edits.ts";
import { Layout } from "./records/layout.ts";
import { Lineage } from "./records/lineage.ts";
import { failOnMissingBit } from "./records/narrow-argument.ts";
import type { Contents, Multiclass, TableClass, TableRecord } from "./records/record.ts";
import { RoundCache } from "./resolve/round-cache.ts";
import { SymbolLog } from "./syntax/symbol-log.ts";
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
}

/** A `defvar` or a `defset`. */
export interface Variable {
  readonly kind: "defvar" | "defset";
  /** Its index in `variables`. */
  readonly number: number;
  readonly name: Name;
  readonly position: Position;
  readonly expression: Expression;
}

export interface OpenDefset {
  readonly position: Position;
  readonly elementType: Type;
  readonly members: Value[];
}

const DEFAULT_LLVM_VERSION = 22;
const ANONYMOUS_PREFIX = "anonymous_";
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

  readonly classes = new Map<ByteString, TableClass>();
  readonly multiclasses = new Map<ByteString, Multiclass>();
  readonly defsByName: DefTable;
  readonly defs: readonly TableRecord[];
  /** Local ones too. */
  readonly variables: Variable[] = [];
  readonly globals = new Map<Name, Variable>();
  /** By the id of their `Class<args>` value. */
  readonly instances = new Map<number, TableRecord>();
  /** Every item of every `let`. */
  readonly lets: Write[] = [];
  /** The `assert` and `dump` statements outside classes and multiclasses. Once they have run, nothing else tells of them. */
  readonly looseChecks: Span[] = [];
  readonly expressions = new ExpressionLog();
  readonly symbols = new SymbolLog();
  /** What was read from records before they were finished, which a replay could not work out. See `earlyReadKey`. */
  readonly earlyReads = new Map<TableRecord, Map<string, Value | undefined>>();

  /** The records being built, outermost first. After a load that stopped, those that it stopped in. */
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

  /** How many anonymous numbers have been given out. */
  anonymousCount = 0;

  private work = 0;
  private rounds = 0;

  constructor(options: TableGenOptions) {
    super(options);
    this.llvmVersion = options.llvmVersion ?? DEFAULT_LLVM_VERSION;
    this.values = new ValuePool(this.types, options.shortcuts ?? true);
    this.defsByName = new DefTable(this.values);
    this.defs = this.defsByName.all;
    this.roundCache = this.values.shortcuts ? new RoundCache() : undefined;
    this.values.guard = this.guard;
  }

  get pools(): readonly Pool[] {
    return [this.types, this.names, ...poolsByKind(this.values)];
  }

  findDef(name: StringValue): TableRecord | undefined {
    return this.defsByName.named(name);
  }

  defsByLineage(): DefGroups {
    return this.defsByName.byLineage();
  }

  referenceTo(record: TableRecord): DefValue {
    return (record.reference ??= this.values.def(record, record.lineage.type(this.types)));
  }

  /** For a def or defm as it is read, which may be copied and then needs another number. */
  newAnonymousName(): Value {
    return this.values.anonymousName(anonymousName(this.newSettledName()));
  }

  /** For a record that is about to be finished. */
  newSettledName(): StringValue {
    return this.values.numberedString(ANONYMOUS_PREFIX, this.anonymousCount++);
  }

  /**
   * A name that was known beforehand has been checked. One that only the final pass settled, as under an unnamed
   * `defm` in a loop, can clash here, and the reference then drops the later record without a word.
   */
  addDef(record: TableRecord): void {
    record.tick = this.clock.advance();
    // Now, so that no later question has to add a type.
    record.lineage.type(this.types);
    if (this.findDef(record.name as StringValue)) return;
    this.defsByName.add(record);
    if (this.defs.length > this.limits.records) this.exceed("records", record);
  }

  instantiate(instance: InstanceValue): DefValue {
    let record = this.instances.get(instance.id);
    if (record === undefined) {
      const { recursionDepth } = this.limits;
      if (this.unfinished.length > recursionDepth)
        this.failAt(messages.runawayRecursion(instance.data.target.label, recursionDepth), instance.data.start);
      if (this.instances.size >= this.limits.instances)
        this.failAt(limitExceeded(this.limits, "instances"), instance.data.start);
      this.instances.set(instance.id, (record = createInstance(this, instance)));
    }
    return this.referenceTo(record);
  }

  readUnfinished(record: TableRecord, what: string, read: () => Value | undefined): Value | undefined {
    const result = read();
    this.earlyReads.set(record, (this.earlyReads.get(record) ?? new Map()).set(earlyReadKey(this, what), result));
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

  /** The error that stopped the load, if that happened in this record. */
  stopIn(record: TableRecord): Diagnostic | undefined {
    return this.unfinished.includes(record) ? this.diagnostics.lastError : undefined;
  }

  /** An error that the load goes on from. */
  error(message: Message, position: Position, record?: TableRecord, notes: readonly Note[] = []): void {
    this.diagnostics.report("error", message, position, [...notes, ...failureNotes(this, position, record)]);
    if (this.diagnostics.errorCount >= this.limits.errors) this.refuse("errors", position);
  }

  failAt(message: Message, position: Position, notes: readonly Note[] = []): never {
    return this.diagnostics.stop(message, position, [
      ...notes,
      ...failureNotes(this, position, this.unfinished.at(-1)),
    ]);
  }

  /** A fault in a value is reported at its record, as the reference does. The notes lead to the expression. */
  fail(message: Message, record: TableRecord | undefined, notes: readonly Note[] = []): never {
    const position = record?.position ?? this.cursor;
    return this.diagnostics.stop(message, position, [...notes, ...failureNotes(this, position, record)]);
  }

  failLookup(name: ByteString, record: TableRecord | undefined): never {
    return this.fail(messages.undefinedRecord(name, this.defsByName.keys()), record);
  }

  failMissingBit(bits: Value, index: number, record: TableRecord | undefined): never {
    return failOnMissingBit(this, bits, index, record);
  }

  exceed(limit: LimitName, record: TableRecord | undefined): never {
    return this.fail(limitExceeded(this.limits, limit), record);
  }
}
