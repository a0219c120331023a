import { didYouMean } from "../../context/near-names.ts";
import { whyNotMade } from "./not-made.ts";
import { findSlot, type RecordKey } from "./record-ref.ts";
import type { RecordModel } from "../model.ts";
import { QuestionError } from "../question.ts";

export interface Subject {
  readonly record: RecordKey;
  readonly field?: string;
}

const CLASS_PREFIX = "class:";

/**
 * Reads `RECORD[.FIELD]`. A record's name may hold dots and a field's may not, so the whole text is tried as a name
 * first.
 */
export function parseSubject(model: RecordModel, text: string): Subject {
  const dot = text.lastIndexOf(".");
  if (dot < 0 || lookUp(model, text).length > 0) return findSubject(model, text, undefined);
  return findSubject(model, text.slice(0, dot), text.slice(dot + 1));
}

export function parseRecord(model: RecordModel, text: string): RecordKey {
  return findSubject(model, text, undefined).record;
}

/** A def goes before a class of the same name, unless only the class has the field or the name starts `class:`. */
function findSubject(model: RecordModel, name: string, field: string | undefined): Subject {
  const found = lookUp(model, name);
  if (found.length === 0) {
    const names = [...model.defs, ...model.classes].map((record) => model.nameOf(record));
    const bare = withoutPrefix(name);
    const kind = bare === name ? "def or class" : "class";
    const why = (bare === name ? whyNotMade(model, "def", name) : undefined) ?? whyNotMade(model, "class", bare);
    throw new QuestionError(why ?? `there is no ${kind} named '${bare}'${didYouMean(bare, names)}`);
  }
  const record = found.find((candidate) => field === undefined || model.slotOf(candidate, field) >= 0) ?? found[0];
  if (field !== undefined) findSlot(model, record, field);
  return { record: { kind: model.isClass(record) ? "class" : "def", name: model.nameOf(record) }, field };
}

function lookUp(model: RecordModel, name: string): object[] {
  return [model.findDef(name), model.findClass(withoutPrefix(name))].filter((record) => record !== undefined);
}

function withoutPrefix(name: string): string {
  return name.startsWith(CLASS_PREFIX) ? name.slice(CLASS_PREFIX.length) : name;
}
