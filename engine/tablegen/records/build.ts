import type { TableGenContext } from "../context.ts";
import {
  addEvent,
  EventKind,
  type AssignEvent,
  type BeginEvent,
  type DeclareEvent,
  type Defm,
  type InheritEvent,
  type ParentUse,
  type Write,
} from "../history/events.ts";
import type { Expression } from "../history/expression-log.ts";
import * as messages from "../messages.ts";
import { Bindings } from "../resolve/bindings.ts";
import { resolve } from "../resolve/resolve.ts";
import type { Value } from "../values/value.ts";
import { assign, declare, inherit } from "./edits.ts";
import type { FieldDeclaration } from "./layout.ts";
import { TableClass, type TableRecord, type Template } from "./record.ts";

// Each notes an event in the record's history and then performs it, so a failed record ends with the failing step.

export function begin(context: TableGenContext, record: TableRecord, name: Expression): void {
  addEvent<BeginEvent>(record, EventKind.Begin, context.clock.moment, name, undefined);
}

export function addField(context: TableGenContext, record: TableRecord, field: FieldDeclaration): void {
  field.name.isField = true;
  addEvent<DeclareEvent>(record, EventKind.Declare, context.clock.moment, field, undefined);
  declare(context, record, field);
}

export function applyWrite(context: TableGenContext, record: TableRecord, write: Write, defm?: Defm): void {
  addEvent<AssignEvent>(record, EventKind.Assign, context.clock.moment, write, defm);
  assign(context, record, write, write.expression.value);
}

export function addParent(context: TableGenContext, record: TableRecord, use: ParentUse, defm?: Defm): void {
  const { target: parent, values, start } = use.arguments;
  const heir = record instanceof TableClass ? record : undefined;
  if (heir && context.types.derives([parent], heir)) context.failAt(messages.ownSuperclass(heir.label), start);
  if (context.types.derives(record.lineage.parents, parent))
    context.failAt(messages.alreadyInherited(parent.label), start);
  addEvent<InheritEvent>(record, EventKind.Inherit, context.clock.moment, use, defm);
  const bindings = bindArguments(parent, values, heir?.nameVariable ?? record.name);
  if (heir) refreshDefaults(context, heir, bindings);
  inherit(context, record, parent, parent, bindings, start);
  if (heir === undefined) return;
  context.namespace.linkClass(heir, parent);
  context.roundCache?.clear();
}

/** The bindings for a use of a class or multiclass. `Class<args>` leaves `NAME` unbound. */
export function bindArguments(target: Template, values: readonly Value[], name: Value | undefined): Bindings {
  const { boundNames } = target;
  if (name === undefined) return new Bindings(boundNames.slice(0, values.length), values);
  // A class that was only declared at the time has gained parameters since.
  const names =
    boundNames.length === values.length + 1
      ? boundNames
      : boundNames.toSpliced(values.length, boundNames.length - values.length - 1);
  const all = new Array<Value>(names.length);
  for (let index = 0; index < values.length; index++) all[index] = values[index];
  all[values.length] = name;
  return new Bindings(names, all);
}

/** The pass binds nothing in them, but it does settle a default such as `!and(0, x)`. */
function refreshDefaults(context: TableGenContext, heir: TableClass, bindings: Bindings): void {
  const pass = bindings.newPass(context, heir);
  for (const parameter of heir.parameters) parameter.defaultValue = resolve(parameter.defaultValue, pass);
}
