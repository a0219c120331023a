import type { Database } from "../database.ts";
import { locate, type SourceLocation } from "../location.ts";
import { byUse, classIndex, directDefs } from "./class-index.ts";
import { commentAt } from "./comment.ts";
import { describeCause, type Cause } from "./not-made.ts";
import { parentClasses } from "./parent-classes.ts";
import { findRecord, recordRef, type RecordKey, type RecordRef } from "./record-ref.ts";
import { valueText, type ValueText } from "./value-text.ts";

const LISTED_DEFS = 100;

export interface RecordSummary {
  readonly record: RecordRef;
  readonly location: SourceLocation | undefined;
  readonly parents: readonly string[];
  /** The superclasses that are not parents. */
  readonly indirect: readonly string[];
  readonly fields: readonly string[];
  /** The error that cut this record short, whose fields are therefore not final. */
  readonly notMade: Cause | undefined;
}

export function recordSummary(database: Database, key: RecordKey): RecordSummary {
  const { model, context } = database;
  const record = findRecord(model, key);
  const parents = parentClasses(database, record).map((parent) => model.nameOf(parent));
  const superclasses = model.superclassesOf(record).map((superclass) => model.nameOf(superclass));
  const cause = model.failures?.causeIn(record);
  return {
    record: recordRef(model, record),
    location: locate(context.sources, model.positionOf(record)),
    parents,
    indirect: superclasses.filter((name) => !parents.includes(name)),
    fields: model.fieldsOf(record).map((field) => field.name),
    notMade: cause && describeCause(context.sources, cause),
  };
}

/** A template argument or a field. */
export interface Member {
  readonly name: string;
  readonly type?: string;
  readonly value?: ValueText;
  readonly location?: SourceLocation;
  /** The argument was not passed. */
  readonly isDefault?: boolean;
}

export interface CountedClass {
  readonly name: string;
  readonly defs: number;
}

export interface RecordPage {
  readonly comment: string | undefined;
  readonly templateArguments: readonly Member[];
  readonly parents: readonly { name: string; arguments: readonly Member[]; location: SourceLocation | undefined }[];
  readonly indirect: readonly CountedClass[];
  /** The rest is empty for a def. */
  readonly adds: readonly Member[];
  readonly overrides: readonly Member[];
  readonly subclasses: readonly CountedClass[];
  readonly defCount: number;
  /** The first of the defs that belong to none of its subclasses. */
  readonly directDefs: readonly RecordRef[];
}

export function recordPage(database: Database, key: RecordKey): RecordPage {
  const { model, context } = database;
  const record = findRecord(model, key);
  const classes = database.index(classIndex);
  const entry = classes.get(record);
  const parents = model.parentsOf(record);
  const values = model.valuesOf(record);
  const fields = entry ? model.fieldsOf(record).map((field, slot) => ({ ...field, value: values[slot] })) : [];
  const setByLet = new Set(model.letsOf?.(record).map((written) => written.field));
  const member = (name: string, type: string, value: object | undefined, position: number): Member => ({
    name,
    type,
    value: value && valueText(model, value),
    location: locate(context.sources, position),
  });
  const fieldMembers = (chosen: typeof fields): Member[] =>
    chosen.map(({ name, type, value, position }) => member(name, type, value, position));

  return {
    comment: commentAt(context.sources, model.positionOf(record)),
    templateArguments: model
      .templateArgumentsOf(record)
      .map(({ name, type, defaultValue, position }) => member(name, type, defaultValue, position)),
    parents: parents.map(({ parent, arguments: passed, position }) => ({
      name: model.nameOf(parent),
      location: locate(context.sources, position),
      arguments: model.templateArgumentsOf(parent).map(({ name, type, defaultValue, position }) => {
        const value = passed.find((argument) => argument.name === name)?.value;
        return { ...member(name, type, value ?? defaultValue, position), isDefault: value === undefined };
      }),
    })),
    indirect: model
      .superclassesOf(record)
      .filter((superclass) => !parents.some(({ parent }) => parent === superclass))
      .map((superclass) => ({ name: model.nameOf(superclass), defs: classes.get(superclass)?.defs ?? 0 })),
    adds: fieldMembers(fields.filter((field) => field.declaredIn === record)),
    overrides: fieldMembers(fields.filter((field) => field.declaredIn !== record && setByLet.has(field.name))),
    subclasses: entry?.children.toSorted(byUse).map(({ name, defs }) => ({ name, defs })) ?? [],
    defCount: entry?.defs ?? 0,
    directDefs: entry ? directDefs(database, entry, LISTED_DEFS).map((def) => recordRef(model, def)) : [],
  };
}
