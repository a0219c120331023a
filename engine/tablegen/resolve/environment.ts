import type { ByteString } from "../../context/bytes.ts";
import type { Message } from "../../context/diagnostics.ts";
import type { LimitName, Limits } from "../../context/limits.ts";
import type { Clock } from "../history/clock.ts";
import type { Form, FormPool } from "../operators/operator.ts";
import type { DefGroups } from "../records/def-table.ts";
import type { TableRecord } from "../records/record.ts";
import type { Failures } from "../recovery/failures.ts";
import type { Tracker } from "../update/tracker.ts";
import type { Name } from "../values/names.ts";
import type { Type, TypePool } from "../values/types.ts";
import type { ValuePool } from "../values/value-pool.ts";
import type { DefValue, InstanceValue, StringValue, Value } from "../values/value.ts";
import type { Pass } from "./pass.ts";
import type { RoundCache } from "./round-cache.ts";

/** The world that values are resolved in. A load adds to it; a replay sees it as it stood, and adds nothing. */
export interface Environment {
  readonly values: ValuePool;
  readonly types: TypePool;
  readonly forms: FormPool;
  readonly clock: Clock;
  readonly limits: Limits;
  readonly llvmVersion: number;
  readonly observer: Observer | undefined;
  /** None in a replay, whose clock also runs backwards. */
  readonly roundCache: RoundCache | undefined;
  /** None in a replay, or in a load that cannot be updated. */
  readonly tracker: Tracker | undefined;
  /** None in a replay. */
  readonly failures: Failures | undefined;
  /** Counts results that may differ if asked for again. Whatever was resolved while it moved is not remembered. */
  volatility: number;
  /** Above 0 while a `!cond` resolves the arms after its true one. */
  needlessArms: number;

  findDef(name: StringValue): TableRecord | undefined;
  /** Those whose tick is still to come are for the caller to leave out. */
  defsByLineage(): DefGroups;
  referenceTo(record: TableRecord): DefValue;
  /** The record for `Class<args>`, made on first use. */
  instantiate(instance: InstanceValue): Value;
  /** Reads from a record in the middle of its final pass, as only one that names itself can. A load logs the result. */
  readUnfinished(record: TableRecord, what: string, read: () => Value | undefined): Value | undefined;
  fail(message: Message, record: TableRecord | undefined): never;
  failLookup(name: ByteString, record: TableRecord | undefined): never;
  /** For a read past the end of `bits`. */
  failMissingBit(bits: Value, index: number, record: TableRecord | undefined): never;
  countRound(record: TableRecord | undefined, count?: number): void;
  exceed(limit: LimitName, record: TableRecord | undefined): never;
}

/** An observer must see each step, and tests compare the results with and without shortcuts. */
export function maySkipSteps(env: Environment): boolean {
  return env.observer === undefined && env.values.shortcuts;
}

/** Why something stays unresolved. */
export type Obstacle =
  | { readonly kind: "unset-field" | "cycle"; readonly name: Name }
  | { readonly kind: "unset-bit"; readonly index: number }
  | { readonly kind: "no-record-yet" | "own-name"; readonly name: ByteString }
  | { readonly kind: "final-pass" };

/** Watches a replay. Each method that takes `run` calls it once and returns an equal value. */
export interface Observer {
  /** A pass reaches a field, or the record's name (slot -1). */
  field(slot: number, before: Value, run: () => Value): Value;
  rewrite(value: Value, pass: Pass, run: () => Value): Value;
  fold(form: Form, operands: readonly Value[], type: Type, run: () => Value): Value;
  /** One round of `!foreach` or the like. */
  round(names: readonly Name[], values: readonly Value[], body: Value, run: () => Value): Value;
  obstacle(obstacle: Obstacle): void;
}
