import { recordRef, type RecordKey, type RecordRef } from "../browse/record-ref.ts";
import { valueText, type ValueText } from "../browse/value-text.ts";
import type { Database } from "../database.ts";
import { fieldValue } from "../query/paths.ts";

export interface SideBySide {
  readonly records: readonly RecordRef[];
  /** Those asked for that the database no longer has. */
  readonly missing: readonly RecordKey[];
  /** For each record, its classes that not all the others have. */
  readonly ownClasses: readonly (readonly RecordRef[])[];
  readonly rows: readonly SideBySideRow[];
}

export interface SideBySideRow {
  readonly field: string;
  readonly differs: boolean;
  /** One for each record; none where it lacks the field. */
  readonly cells: readonly ({ readonly text: ValueText; readonly isLikeFirst: boolean } | undefined)[];
}

const VALUE_BUDGET = 1_200;

export function sideBySide({ model }: Database, keys: readonly RecordKey[]): SideBySide {
  const found = keys.map(({ kind, name }) => (kind === "class" ? model.findClass(name) : model.findDef(name)));
  const records = found.filter((record) => record !== undefined);
  const fields = new Set(records.flatMap((record) => model.fieldsOf(record).map((field) => field.name)));
  const rows = [...fields].map((field) => {
    const values = records.map((record) => fieldValue(model, record, field));
    const cells = values.map(
      (value) => value && { text: valueText(model, value, VALUE_BUDGET), isLikeFirst: value === values[0] },
    );
    return { field, differs: values.some((value) => value !== values[0]), cells };
  });
  const isCommon = (parent: object): boolean =>
    records.every((record) => model.superclassesOf(record).includes(parent));
  return {
    records: records.map((record) => recordRef(model, record)),
    missing: keys.filter((_, index) => !found[index]),
    ownClasses: records.map((record) =>
      model.superclassesOf(record).flatMap((parent) => (isCommon(parent) ? [] : recordRef(model, parent))),
    ),
    rows,
  };
}
