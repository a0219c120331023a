import { recordRef, type RecordKey, type RecordRef } from "../browse/record-ref.ts";
import { valueText, type ValueText } from "../browse/value-text.ts";
import type { Database } from "../database.ts";
import type { RecordModel } from "../model.ts";
import { fieldValue } from "../query/paths.ts";
import { commaSeparated } from "../table/columns.ts";

export interface SideBySide {
  readonly records: readonly RecordRef[];
  /** Those asked for that the database no longer has. */
  readonly missing: readonly RecordKey[];
  /** The classes that not all of them have, if there are any; then every field. */
  readonly rows: readonly SideBySideRow[];
}

export interface SideBySideRow {
  readonly field: string;
  readonly isField: boolean;
  readonly differs: boolean;
  /** One for each record; none where it lacks the field. */
  readonly cells: readonly ({ readonly text: ValueText; readonly isLikeFirst: boolean } | undefined)[];
}

const VALUE_BUDGET = 1_200;
const MOST_OFFERED = 50;

export function sideBySide({ model }: Database, keys: readonly RecordKey[]): SideBySide {
  const found = keys.map(({ kind, name }) => (kind === "class" ? model.findClass(name) : model.findDef(name)));
  const records = found.filter((record) => record !== undefined);
  const fields = new Set(records.flatMap((record) => model.fieldsOf(record).map((field) => field.name)));
  const rows = [...fields].map((field) => {
    const values = records.map((record) => fieldValue(model, record, field));
    const cells = values.map(
      (value) => value && { text: valueText(model, value, VALUE_BUDGET), isLikeFirst: value === values[0] },
    );
    return { field, isField: true, differs: values.some((value) => value !== values[0]), cells };
  });
  return {
    records: records.map((record) => recordRef(model, record)),
    missing: keys.filter((_, index) => !found[index]),
    rows: [...classesRow(model, records), ...rows],
  };
}

/** Records of the same kind as those shown, with `typed` in their names: the nearest to the first in spelling. */
export function recordsToCompare({ model }: Database, typed: string, shown: readonly RecordKey[]): RecordRef[] {
  const wanted = typed.trim().toLowerCase();
  const first = shown[0]?.name ?? "";
  const matches: { record: object; name: string; nearness: number }[] = [];
  for (const record of shown[0]?.kind === "class" ? model.classes : model.defs) {
    const name = model.nameOf(record);
    const lowerName = name.toLowerCase();
    if (!lowerName.includes(wanted) || shown.some((key) => key.name === name)) continue;
    let common = 0;
    while (common < name.length && name[common] === first[common]) common++;
    matches.push({ record, name, nearness: lowerName === wanted ? Number.MAX_SAFE_INTEGER : common });
  }
  return matches
    .sort((left, right) => right.nearness - left.nearness || left.name.length - right.name.length)
    .slice(0, MOST_OFFERED)
    .map(({ record }) => recordRef(model, record));
}

function classesRow(model: RecordModel, records: readonly object[]): SideBySideRow[] {
  const isCommon = (parent: object): boolean =>
    records.every((record) => model.superclassesOf(record).includes(parent));
  const own = records.map((record) => model.superclassesOf(record).filter((parent) => !isCommon(parent)));
  if (own.every((classes) => classes.length === 0)) return [];
  const cells = own.map((classes) => ({
    text: commaSeparated(classes.map((parent) => [recordRef(model, parent)])),
    isLikeFirst: classes.length === own[0].length && classes.every((parent) => own[0].includes(parent)),
  }));
  return [{ field: "Other classes", isField: false, differs: true, cells }];
}
