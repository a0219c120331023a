import type { ByteString } from "../../context/bytes.ts";
import type { Message } from "../../context/diagnostics.ts";
import { limitExceeded, type LimitName, type Limits } from "../../context/limits.ts";
import type { TableGenContext } from "../context.ts";
import * as messages from "../messages.ts";
import type { FormPool } from "../operators/operator.ts";
import type { DefGroups } from "../records/def-table.ts";
import { earlyReadKey, type EditEnvironment } from "../records/edits.ts";
import type { TableRecord } from "../records/record.ts";
import type { Observer } from "../resolve/environment.ts";
import type { Pass } from "../resolve/pass.ts";
import { resolve } from "../resolve/resolve.ts";
import type { TypePool } from "../values/types.ts";
import { ValuePool } from "../values/value-pool.ts";
import type { DefValue, InstanceValue, StringValue, Value } from "../values/value.ts";
import type { Clock } from "../history/clock.ts";

/** Ends a replay at the step where the load failed. */
export class ReplayFault extends Error {}

/** For a value that the load may never have resolved. */
export function resolveOrKeep(value: Value, pass: Pass): Value {
  try {
    return resolve(value, pass);
  } catch (error) {
    if (error instanceof ReplayFault) return value;
    throw error;
  }
}

/** The load failed inside a `Class<args>`, so only the record that asked for it knows why. */
export class MissingInstance extends ReplayFault {}

/** A finished context as it stood at the clock's tick. What a replay makes goes into a pool of its own. */
export class ReplayEnvironment implements EditEnvironment {
  readonly types: TypePool;
  readonly forms: FormPool;
  readonly clock: Clock;
  readonly limits: Limits;
  readonly llvmVersion: number;
  readonly roundCache = undefined;
  readonly tracker = undefined;
  readonly failures = undefined;
  volatility = 0;
  needlessArms = 0;
  currentSlot = -1;
  private rounds = 0;
  private readonly ownReferences = new Map<TableRecord, DefValue>();

  constructor(
    readonly context: TableGenContext,
    readonly values = new ValuePool(context.types, context.values.shortcuts, context.values),
    readonly observer: Observer | undefined = undefined,
  ) {
    this.types = context.types;
    this.forms = context.forms;
    this.clock = context.clock;
    this.limits = context.limits;
    this.llvmVersion = context.llvmVersion;
  }

  /** Everything that turns the clock back runs inside this, which leaves the context as it found it. */
  visit<Result>(run: () => Result): Result {
    const { now } = this.clock;
    const { requests } = this.types;
    this.rounds = 0;
    try {
      return run();
    } finally {
      this.clock.now = now;
      this.types.requests = requests;
    }
  }

  findDef(name: StringValue): TableRecord | undefined {
    const def = this.context.defsByName.named(name);
    return def !== undefined && def.tick <= this.clock.now ? def : undefined;
  }

  defsByLineage(): DefGroups {
    return this.context.defsByLineage();
  }

  referenceTo(record: TableRecord): DefValue {
    if (record.reference !== undefined) return record.reference;
    const reference = this.ownReferences.get(record) ?? this.values.def(record, record.lineage.type(this.types));
    this.ownReferences.set(record, reference);
    return reference;
  }

  /** Takes the record that the load made, and moves on to the time when that was done. */
  instantiate(instance: InstanceValue): Value {
    const record = this.context.instances.get(instance.id);
    if (record === undefined) return this.missingInstance(instance);
    this.clock.now = Math.max(this.clock.now, record.tick);
    return this.referenceTo(record);
  }

  protected missingInstance(_instance: InstanceValue): Value {
    throw new MissingInstance("the load made no such instance");
  }

  readUnfinished(record: TableRecord, what: string, read: () => Value | undefined): Value | undefined {
    const logged = this.context.earlyReads.get(record);
    const key = earlyReadKey(this, record, what);
    this.volatility++;
    return logged?.has(key) ? logged.get(key) : read();
  }

  countRound(): void {
    if (++this.rounds > this.limits.rounds) this.exceed("rounds");
  }

  fail(message: Message): never {
    throw new ReplayFault(message.text);
  }

  failAt(message: Message): never {
    return this.fail(message);
  }

  failLookup(name: ByteString): never {
    return this.fail(messages.undefinedRecord(name, []));
  }

  failMissingBit(bits: Value, index: number): never {
    return this.fail(messages.badBitRange(bits, index));
  }

  exceed(limit: LimitName): never {
    return this.fail(limitExceeded(this.limits, limit));
  }
}
