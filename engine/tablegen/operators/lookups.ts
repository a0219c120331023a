import type { ByteString } from "../../context/bytes.ts";
import * as messages from "../messages.ts";
import { compareNumerically } from "../print/order.ts";
import { callParts } from "../print/parts.ts";
import { nameOf } from "../print/values.ts";
import type { TableClass, TableRecord } from "../records/record.ts";
import { maySkipSteps, type Environment } from "../resolve/environment.ts";
import type { Site } from "../resolve/pass.ts";
import { refold, resolve } from "../resolve/resolve.ts";
import { Mark } from "../values/marks.ts";
import type { Name } from "../values/names.ts";
import type { ListType, Type } from "../values/types.ts";
import { isConcrete, Kind, type DefValue, type StringValue, type Value } from "../values/value.ts";
import type { FieldDeclaration } from "../records/layout.ts";
import { defineOperator, type OperandReader, type Operator } from "./operator.ts";
import { matcherFor, type Matcher } from "./strings.ts";
import { requireOperand } from "./type-rules.ts";
import { countItems } from "../resolve/work.ts";

// The operators whose result depends on other records.

function namesItself(name: ByteString, { record }: Site): boolean {
  if (record === undefined) return false;
  return record.name.kind === Kind.AnonymousName ? record.name.data.text === name : record.name.data === name;
}

/** A record finds itself only in its final pass, when its type is settled. */
export function findRecord(name: StringValue, site: Site): DefValue | undefined {
  const def = site.env.findDef(name);
  if (def !== undefined) return site.env.referenceTo(def);
  site.env.volatility++;
  if (namesItself(name.data, site)) return site.final ? site.env.referenceTo(site.record as TableRecord) : undefined;
  site.env.failures?.suspectMissing(name.data);
  return undefined;
}

export function postpone(name: ByteString, site: Site): undefined {
  site.env.observer?.obstacle({ kind: namesItself(name, site) ? "own-name" : "no-record-yet", name });
  return undefined;
}

function readString(reader: OperandReader, self: Operator): Value {
  const { value, start } = reader.operand();
  requireOperand(reader, self, value, value.type === reader.types.string, "a string", start);
  reader.expect(")");
  return value;
}

const EXISTS = defineOperator({
  name: "!exists",
  does: "tells whether a record of that name and type exists by now",
  looksUp: true,
  isNoDefault: true,
  marks: () => Mark.Pending,
  read(reader, self) {
    const typeArgument = reader.typeArgument();
    reader.expect("(");
    return reader.build(self, [readString(reader, self)], reader.types.int, { typeArgument });
  },
  fold([name], site, form) {
    if (name.kind !== Kind.String) return undefined;
    const found = findRecord(name, site);
    if (found === undefined && !site.final) return postpone(name.data, site);
    if (found === undefined) {
      site.env.failures?.skipFor(site.env.failures.causeOfMissing(name.data));
      site.env.tracker?.reliedOnAbsence(name);
    }
    return site.env.values.int(found && site.env.types.isA(found.type, form.typeArgument as Type) ? 1 : 0);
  },
  print: (operands, form) => callParts(`!exists<${form.typeArgument?.text}>`, operands),
});

const ANY_NAME = ".*";

function defsSoFar(site: Site, base: TableClass, matcher: Matcher | undefined): TableRecord[] {
  const { env } = site;
  const found: TableRecord[] = [];
  const groups = env.defsByLineage();
  countItems(site, groups.size);
  for (const [{ parents }, group] of groups) {
    if (!env.types.derives(parents, base)) continue;
    // Which of those match, and in what order, changes with their numbers.
    if (group.hasAnonymous) env.tracker?.giveUp();
    if (matcher?.mayMatchIn(group.allNames) === false) continue;
    countItems(site, group.defs.length);
    for (const def of group.defs)
      if (def.tick <= env.clock.now && (matcher?.matches(nameOf(def)) ?? true)) found.push(def);
  }
  return found;
}

const INSTANCES = defineOperator({
  name: "!instances",
  does: "lists the records of a class that exist by now",
  looksUp: true,
  isNoDefault: true,
  marks: () => Mark.Pending,
  read(reader, self) {
    const type = reader.types.list(reader.typeArgument());
    reader.expect("(");
    return reader.build(self, [reader.accept(")") ? reader.values.string(ANY_NAME) : readString(reader, self)], type);
  },
  fold([pattern], site, _form, type) {
    const { env } = site;
    env.volatility++;
    if (site.record !== undefined && !site.final) return void env.observer?.obstacle({ kind: "final-pass" });
    if (pattern.kind !== Kind.String) return undefined;
    const { element } = type as ListType;
    const matcher = pattern.data === ANY_NAME ? undefined : matcherFor(pattern.data, site);
    const matches = (name: ByteString): boolean => matcher?.matches(name) ?? true;
    env.failures?.skipFor(env.failures.causeOfGapAmong(matches));
    const base = element.classes.at(0);
    const found = base ? defsSoFar(site, base, matcher) : [];
    found.sort((left, right) => compareNumerically(nameOf(left), nameOf(right)));
    const key = `${element.id} ${pattern.id}`;
    if (base) env.tracker?.listed(key, found, base, matches);
    env.tracker?.require(`${key} is whole`, () => env.failures?.causeOfGapAmong(matches) === undefined);
    return env.values.list(
      found.map((def) => env.referenceTo(def)),
      element,
    );
  },
  print: (operands, _form, type) => callParts(`!instances<${type.element?.text}>`, operands),
});

/** The declaration that `value.name` refers to, going by the record or else by its type. */
export function declarationOf(
  { tracker, failures }: Environment,
  value: Value,
  name: Name,
): FieldDeclaration | undefined {
  if (value.kind === Kind.Def) {
    tracker?.readFields(value.data);
    return value.data.layout.find(name);
  }
  const { classes } = value.type;
  for (let index = 0; index < classes.length; index++) {
    tracker?.readFields(classes[index]);
    const field = classes[index].layout.find(name);
    if (field !== undefined) return field;
    failures?.suspectRecord(classes[index]);
  }
  return undefined;
}

// Apart, because a closure in the fold would make each call allocate.
function readEarly(env: Environment, def: TableRecord, slot: number): Value | undefined {
  return env.readUnfinished(def, `slot ${slot}`, () => def.values[slot]);
}

function finishedField({ clock, tracker }: Environment, subject: Value, name: Name): Value | undefined {
  if (subject.kind !== Kind.Def || subject.data.tick > clock.now) return undefined;
  tracker?.readFields(subject.data);
  const slot = subject.data.layout.slotOf(name);
  return slot >= 0 && isConcrete(subject.data.values[slot]) ? subject.data.values[slot] : undefined;
}

export const FIELD_ACCESS = defineOperator({
  name: "record.field",
  does: "reads a field of another record",
  fold(operands, { env, record }, form, type) {
    const subject = operands[0];
    const name = form.field as Name;
    if (subject.kind === Kind.Def) {
      const def = subject.data;
      if (subject.id === record?.reference?.id) env.fail(messages.readsOwnField(name.text, def), record);
      env.tracker?.readFields(def);
      const slot = def.layout.slotOf(name);
      if (slot < 0) env.fail(messages.unknownField(name.text, def), record);
      const value = def.tick <= env.clock.now ? def.values[slot] : readEarly(env, def, slot);
      if (value !== undefined && isConcrete(value)) return value;
      env.failures?.suspectRecord(def);
    }
    // The field may have another type in what the subject has become.
    return env.values.operation(form, operands, declarationOf(env, subject, name)?.type ?? type);
  },
  // A fifth of all rewrites are these, so the usual case skips the fold.
  resolve(value, pass) {
    const subject = resolve(value.operands[0], pass);
    if (subject.id === value.operands[0].id) return value;
    const known = maySkipSteps(pass.env) ? finishedField(pass.env, subject, value.data.field as Name) : undefined;
    return known ?? refold(value, [subject], pass);
  },
  print: ([subject], form) => [subject, `.${form.field?.text}`],
});

export const LOOKUPS: readonly Operator[] = [EXISTS, INSTANCES];
