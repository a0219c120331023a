import type { Diagnostic } from "../../context/diagnostics.ts";
import type { TableGenContext } from "../context.ts";
import { addEvent, EventKind, type FinishEvent, type HistoryEvent, type InstantiateEvent } from "../history/events.ts";
import { framesOf, positionOfFrame } from "../history/origin.ts";
import * as messages from "../messages.ts";
import { nameOf } from "../print/values.ts";
import { isConcrete, Kind, type InstanceValue, type Value } from "../values/value.ts";
import { bindArguments } from "./build.ts";
import { runChecks } from "./checks.ts";
import { finish, inherit } from "./edits.ts";
import { RecordKind, TableRecord } from "./record.ts";
import { redefinition, type DefiningPlaces } from "./redefinition.ts";
import { stuckNotes } from "./stuck.ts";

/** Runs a def's final pass, checks it, and makes it visible. */
export function define(context: TableGenContext, record: TableRecord): void {
  context.enter(record);
  const { name } = record;
  const earlier =
    name.kind === Kind.String
      ? context.defsByName.named(name)
      : name.kind === Kind.AnonymousName
        ? context.defsByName.named(context.values.spelling(name.data))
        : undefined;
  if (name.kind === Kind.AnonymousName) context.tracker?.wantedNumber(record, name.data, earlier);
  if (earlier !== undefined && record.kind !== RecordKind.AnonymousDef) {
    const { message, notes } = redefinition(context, "a def", nameOf(record), placesOf(earlier), placesOf(record));
    context.fail(message, record, notes);
  }
  runFinalPass(context, record, earlier && context.numbers.take());
  checkValues(context, record);
  if (record.name.kind !== Kind.String) context.fail(messages.nameUnresolved(record.name), record);
  runChecks(context, record);
  for (const defset of context.openDefsets) {
    const reference = context.referenceTo(record);
    if (!context.types.isA(reference.type, defset.elementType)) {
      context.fail(messages.wrongTypeForDefset(reference, defset.elementType), record, [
        { text: "the defset is declared here", position: defset.position },
      ]);
    }
    defset.members.push(reference);
  }
  context.addDef(record);
  context.leave();
}

function placesOf(record: TableRecord): DefiningPlaces {
  return [record.position, ...framesOf(record).map(positionOfFrame).reverse()];
}

/** Makes the record for `Class<args>`. Unlike a def, it may keep unresolved values, and joins no defset. */
export function createInstance(context: TableGenContext, instance: InstanceValue): TableRecord {
  const written = instance.data;
  const { target } = written;
  const record = new TableRecord(RecordKind.AnonymousDef, context.numbers.take(), written, context.blank);
  context.enter(record);
  const values = target.defaults();
  for (let index = 0; index < written.order.length; index++) values[written.order[index]] = instance.operands[index];
  const subject = { arguments: written, history: target.history as HistoryEvent, values };
  addEvent<InstantiateEvent>(record, EventKind.Instantiate, context.clock.moment, subject, undefined);
  inherit(context, record, target, target, bindArguments(target, values, undefined), written.start);
  runFinalPass(context, record, undefined);
  refuseUnprintable(context, record);
  context.addDef(record);
  runChecks(context, record);
  context.leave();
  return record;
}

function runFinalPass(context: TableGenContext, record: TableRecord, newName: Value | undefined): void {
  addEvent<FinishEvent>(record, EventKind.Finish, context.clock.moment, undefined, newName !== undefined);
  finish(context, record, newName);
}

export function refuseUnprintable(context: TableGenContext, record: TableRecord): void {
  const { values } = record;
  const { printedBytes } = context.limits;
  for (let slot = 0; slot < values.length; slot++)
    if (values[slot].extent > printedBytes) refuseSlot(context, record, slot);
}

function refuseSlot(context: TableGenContext, record: TableRecord, slot: number): never {
  context.currentSlot = slot;
  return context.exceed("printedBytes", record);
}

function checkValues(context: TableGenContext, record: TableRecord): void {
  const { values } = record;
  const { printedBytes } = context.limits;
  for (let slot = 0; slot < values.length; slot++) {
    const value = values[slot];
    if (value.extent > printedBytes) refuseSlot(context, record, slot);
    if (!isConcrete(value)) checkOpenValue(context, record, slot);
  }
}

function checkOpenValue(context: TableGenContext, record: TableRecord, slot: number): void {
  const value = record.values[slot];
  const { name, mayStayOpen } = record.layout.field(slot);
  if (mayStayOpen) return;
  const stuck = value.kind === Kind.Bits ? value.operands.find((bit) => !isSettledBit(record, bit)) : value;
  if (stuck === undefined) return;
  const { failures, tracker } = context;
  // A field that is stuck holds up those that read it, so only the first is reported.
  if (failures.unresolved.has(record)) return;
  const message = messages.notFullyResolved(name.text, record, value);
  const report = (): Diagnostic => context.error(message, record.position, record, stuckNotes(record, stuck));
  failures.unresolved.set(record, failures.once(message, record.position, [], report));
  tracker?.giveUp();
}

/** A bit may stay a reference to a field: that is how an encoding keeps its operands. */
export function isSettledBit(record: TableRecord, bit: Value): boolean {
  if (isConcrete(bit) || bit.kind === Kind.Variable) return true;
  const source = bit.operands[0];
  return bit.kind === Kind.BitOf && source.kind === Kind.Variable && record.layout.slotOf(source.data) >= 0;
}
