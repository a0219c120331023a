import type { Message } from "../../context/diagnostics.ts";
import type { Position } from "../../context/sources.ts";
import type { HistoryEvent, Write } from "../history/events.ts";
import * as messages from "../messages.ts";
import { castTo } from "../operators/casts.ts";
import { joinOperatorFor } from "../operators/index.ts";
import { siteIn, type Bindings } from "../resolve/bindings.ts";
import { finalPass } from "../resolve/field-resolver.ts";
import { fold, resolve } from "../resolve/resolve.ts";
import type { Environment } from "../resolve/environment.ts";
import type { Pass } from "../resolve/pass.ts";
import { bitOf } from "../values/convert.ts";
import { TypeKind, type Type } from "../values/types.ts";
import { Kind, type Value } from "../values/value.ts";
import { resolveChecks } from "./checks.ts";
import type { FieldDeclaration } from "./layout.ts";
import type { TableClass, TableRecord } from "./record.ts";

// What each event of a history does to a record. A load and a replay both run these.

export interface EditEnvironment extends Environment {
  /** The slot that a pass is resolving, for messages. */
  currentSlot: number;
  failAt(message: Message, position: Position): never;
}

/** A record in its final pass changes only between slots, so these tell the states in which it can be read apart. */
export function earlyReadKey({ clock, currentSlot }: EditEnvironment, record: TableRecord, what: string): string {
  return `${clock.now - clock.tickOf((record.history as HistoryEvent).moment)} ${currentSlot} ${what}`;
}

/** The value as a field of that type holds it: cast, and bit by bit for `bits`. */
export function fit(env: Environment, value: Value, type: Type): Value | undefined {
  const cast = value.type === type ? value : castTo(env, value, type);
  if (cast === undefined || type.kind !== TypeKind.Bits || cast.kind === Kind.Bits) return cast;
  const bits: Value[] = [];
  for (let index = 0; index < type.width; index++) bits.push(bitOf(env.values, cast, index));
  return env.values.bits(bits);
}

/** Declaring a field again keeps its first type and place, and resets its value. */
export function declare(env: EditEnvironment, record: TableRecord, field: FieldDeclaration): void {
  const unset = fit(env, env.values.unset, field.type) as Value;
  const slot = record.layout.search(field.name);
  if (slot >= 0) return redefine(env, record, slot, field, unset, field.position);
  record.layout = record.layout.withField(field);
  record.values.push(unset);
}

function redefine(
  env: EditEnvironment,
  record: TableRecord,
  slot: number,
  field: FieldDeclaration,
  value: Value,
  position: Position,
): void {
  const earlier = record.layout.field(slot);
  record.values[slot] = fit(env, value, earlier.type) ?? env.failAt(messages.fieldRedeclared(field, earlier), position);
}

export function assign(env: EditEnvironment, record: TableRecord, write: Write, written: Value): void {
  const position = write.place === "declaration" ? write.expression.start : write.position;
  const slot = record.layout.slotOf(write.field);
  if (slot < 0) env.failAt(messages.unknownField(write.field.text, record), position);
  const field = record.layout.field(slot);
  let value = written;
  if (write.bits !== undefined) value = withSlice(env, record.values[slot], write, write.bits, written);
  else if (write.mode !== "set" && record.values[slot].kind !== Kind.Unset)
    value = join(env, record, slot, write, written);
  else if (written.data === write.field) env.failAt(messages.selfAssignment(write.field.text), position);
  record.values[slot] = fit(env, value, field.type) ?? env.failAt(messages.fieldMismatch(field, value), position);
}

function withSlice(
  env: EditEnvironment,
  current: Value,
  write: Write,
  indexes: readonly number[],
  written: Value,
): Value {
  const { field, position } = write;
  if (current.kind !== Kind.Bits) env.failAt(messages.notBits(field.text), position);
  const source = castTo(env, written, env.types.bits(indexes.length));
  if (source === undefined) env.failAt(messages.sliceMismatch(indexes.length, written), position);
  const bits = current.operands.slice();
  const isWritten = new Uint8Array(bits.length);
  indexes.forEach((index, from) => {
    if (index >= bits.length) env.failAt(messages.bitOutOfRange(field.text, index, bits.length), position);
    if (isWritten[index]++) env.failAt(messages.bitSetTwice(field.text, index), position);
    bits[index] = bitOf(env.values, source, from);
  });
  return env.values.bits(bits);
}

function join(env: EditEnvironment, record: TableRecord, slot: number, write: Write, written: Value): Value {
  const field = record.layout.field(slot);
  const operator = joinOperatorFor(field.type) ?? env.failAt(messages.cannotJoin(write.mode, field), write.position);
  const current = record.values[slot];
  if (!env.types.converts(written.type, field.type)) env.failAt(messages.fieldMismatch(field, written), write.position);
  // Joined lists take the type of the first, so the new items must have the field's type by then.
  const added = castTo(env, written, field.type) ?? written;
  const operands = write.mode === "append" ? [current, added] : [added, current];
  return fold(siteIn(env, record), env.forms.plain(operator), operands, field.type);
}

/** Copies the fields of a class, as it stands in `state`, over the record's, and substitutes its arguments. */
export function inherit(
  env: EditEnvironment,
  record: TableRecord,
  parent: TableClass,
  state: TableRecord,
  bindings: Bindings,
  position: Position,
): void {
  copyFields(env, record, state, position);
  substitute(env, record, bindings);
  record.lineage = record.lineage.with(parent);
}

function copyFields(env: EditEnvironment, record: TableRecord, state: TableRecord, position: Position): void {
  if (state.checks.length > 0)
    record.checks = record.checks.length === 0 ? state.checks : [...record.checks, ...state.checks];
  const known = record.layout.size;
  if (known === 0) {
    record.layout = state.layout;
    record.values = state.values.slice();
  } else if (state.layout.size > 0) {
    const { layout, slots } = record.layout.merge(state.layout);
    const added: Value[] = [];
    for (let index = 0; index < slots.length; index++) {
      if (slots[index] >= known) added.push(state.values[index]);
      else redefine(env, record, slots[index], state.layout.field(index), state.values[index], position);
    }
    record.layout = layout;
    if (added.length > 0) record.values = record.values.concat(added);
  }
}

export function substitute(env: EditEnvironment, record: TableRecord, bindings: Bindings): void {
  runPass(env, record, bindings.newPass(env, record));
}

export function finish(env: EditEnvironment, record: TableRecord, newName: Value | undefined): void {
  const pass = finalPass(env, record, newName);
  // The pass would do this too, but to a tracker it would look like a use of the number.
  if (env.tracker && record.name.kind === Kind.AnonymousName)
    record.name = newName ?? env.values.spelling(record.name.data);
  runPass(env, record, pass);
}

function runPass(env: EditEnvironment, record: TableRecord, pass: Pass): void {
  const { values } = record;
  const { mask } = pass;
  const outerSlot = env.currentSlot;
  if ((record.name.mask & mask) !== 0) record.name = resolveSlot(env, record, -1, record.name, pass);
  for (let slot = 0; slot < values.length; slot++) {
    if ((values[slot].mask & mask) !== 0) values[slot] = resolveSlot(env, record, slot, values[slot], pass);
  }
  env.currentSlot = -1;
  if (record.checks.length > 0) record.checks = resolveChecks(record.checks, pass);
  env.currentSlot = outerSlot;
}

function resolveSlot(env: EditEnvironment, record: TableRecord, slot: number, value: Value, pass: Pass): Value {
  env.currentSlot = slot;
  if (env.observer !== undefined) return observeSlot(env, record, slot, value, pass);
  return resolveAndFit(env, record, slot, value, pass);
}

function observeSlot(env: EditEnvironment, record: TableRecord, slot: number, value: Value, pass: Pass): Value {
  return env.observer?.field(slot, value, () => resolveAndFit(env, record, slot, value, pass)) ?? value;
}

function resolveAndFit(env: Environment, record: TableRecord, slot: number, value: Value, pass: Pass): Value {
  const result = resolve(value, pass);
  if (result.id === value.id) return value;
  if (slot < 0) return result.type === env.types.string ? result : env.fail(messages.nameNotString(result), record);
  const field = record.layout.field(slot);
  return fit(env, result, field.type) ?? env.fail(messages.fieldMismatch(field, result), record);
}
