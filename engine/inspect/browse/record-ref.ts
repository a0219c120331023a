import * as v from "valibot";
import { didYouMean } from "../../context/near-names.ts";
import type { RecordModel } from "../model.ts";
import { QuestionError } from "../question.ts";
import { whyNotMade } from "./not-made.ts";

/** How a question's arguments name a record. A class and a def may share a name. */
export const recordKeySchema = v.object({
  kind: v.picklist(["def", "class"]),
  name: v.string(),
  /** From a link in an explanation: which use is meant, of a record that several share. Only explanations heed it. */
  via: v.optional(v.string()),
});
export type RecordKey = v.InferOutput<typeof recordKeySchema>;

/** How an answer names a record: enough to show it and to link to it. */
export interface RecordRef extends RecordKey {
  readonly label?: string;
  /** The name says nothing, so the label stands in for it. */
  readonly anonymous?: true;
  /** An error cut it short. */
  readonly notMade?: true;
}

export function recordRef(model: RecordModel, record: object): RecordRef {
  const label = model.labelOf(record);
  return {
    kind: model.isClass(record) ? "class" : "def",
    name: model.nameOf(record),
    ...(label !== undefined && { label }),
    ...(model.isAnonymous(record) && { anonymous: true }),
    ...(model.failures?.causeIn(record) && { notMade: true }),
  };
}

/** Throws a `QuestionError` with the nearest names if there is no such record. */
export function findRecord(model: RecordModel, { kind, name }: RecordKey): object {
  const record = kind === "class" ? model.findClass(name) : model.findDef(name);
  if (record) return record;
  const others = kind === "class" ? model.classes : model.defs.concat(model.extras?.named ?? []);
  const names = others.map((other) => model.nameOf(other));
  throw new QuestionError(
    whyNotMade(model, kind, name) ?? `there is no ${kind} named '${name}'${didYouMean(name, names)}`,
  );
}

/** Throws a `QuestionError` with the nearest names if the record has no such field. */
export function findSlot(model: RecordModel, record: object, field: string): number {
  const slot = model.slotOf(record, field);
  if (slot >= 0) return slot;
  const names = model.fieldsOf(record).map((declaration) => declaration.name);
  const { kind, name, notMade } = recordRef(model, record);
  const why = notMade && whyNotMade(model, kind, name);
  throw new QuestionError(`'${name}' has no field named '${field}'${why ? `; ${why}` : didYouMean(field, names)}`);
}
