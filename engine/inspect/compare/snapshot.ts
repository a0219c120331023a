import { memoize } from "../../context/memoize.ts";
import type { Database, Work } from "../database.ts";
import { factsOf, type LanguageFacts } from "../language.ts";
import { localTest } from "../query/origins.ts";
import { inSteps, stage } from "../query/steps.ts";
import { innerValues, recordFinder } from "../value-parts.ts";
import { abridger } from "./long-values.ts";

/** All that a diff needs of a database, as plain data: it can go to another thread and outlive its context. */
export interface Snapshot {
  readonly language: LanguageFacts;
  readonly records: readonly SnapshotRecord[];
  readonly layouts: readonly (readonly SnapshotField[])[];
  readonly classLists: readonly (readonly string[])[];
  /** Each distinct value, as printed. */
  readonly texts: readonly string[];
  /** For a value that names numbered records: their indexes, once for each mention. */
  readonly mentions: ReadonlyMap<number, readonly number[]>;
  /** Every field of every record, as an index in `texts`. */
  readonly cells: Int32Array;
}

export interface SnapshotRecord {
  readonly kind: "def" | "class";
  readonly name: string;
  readonly label: string | undefined;
  /** Its name depends on how many were made before it, so only its content can identify it. */
  readonly isNumbered: boolean;
  /** It was made in the root's folder. */
  readonly isLocal: boolean;
  readonly layout: number;
  readonly classes: number;
  readonly firstCell: number;
}

export interface SnapshotField {
  readonly name: string;
  readonly type: string;
}

/** The defs of an anonymous `defm` are not anonymous themselves, but carry its number: `anonymous_12rr`. */
/** A name or a printed value without the numbers that change when records are added before it. */
export function withoutNumbers(language: LanguageFacts, text: string): string {
  return text.replace(language.recordNumbers, "$1");
}

export function* takeSnapshot(database: Database): Work<Snapshot> {
  const { model, language } = database;
  const all = [...model.classes, ...model.defs];
  const numbered = new Map<object, number>();
  let cellCount = 0;
  yield* stage(
    0,
    0.1,
    inSteps(all.length, 8_192, (index) => {
      const record = all[index];
      const name = model.nameOf(record);
      if (model.isAnonymous(record) || withoutNumbers(language, name) !== name) numbered.set(record, index);
      cellCount +=
        model.fieldsOf(record).length + (model.isClass(record) ? model.templateArgumentsOf(record).length : 0);
    }),
  );

  const recordsIn = database.index(recordFinder);
  const mentionsIn = (value: object): number[] => {
    if (!recordsIn(value).some((record) => numbered.has(record))) return [];
    const shape = model.shapeOf(value);
    return shape.kind === "record" ? [numbered.get(shape.record) as number] : innerValues(shape).flatMap(mentionsIn);
  };
  const texts: string[] = [];
  const mentions = new Map<number, number[]>();
  const abridged = abridger(model);
  let isInClass = true;
  const valueIndex = memoize((value: object | undefined) => {
    const short = value && isInClass ? abridged(value) : undefined;
    if (short !== undefined) return texts.push(short) - 1;
    const found = value ? mentionsIn(value) : [];
    if (found.length > 0) mentions.set(texts.length, found);
    return texts.push(value ? model.print(value) : "(no default)") - 1;
  });
  const layouts: SnapshotField[][] = [];
  const layoutOf = memoize((fields: readonly SnapshotField[]) => ({
    index: layouts.push(fields.map(({ name, type }) => ({ name, type }))) - 1,
    lastValues: [] as readonly (object | undefined)[],
    lastCell: -1,
  }));
  const classLists: string[][] = [];
  const classListIndex = memoize(
    (classes: readonly object[]) => classLists.push(classes.map((record) => model.nameOf(record))) - 1,
  );

  const isLocal = localTest(database);
  const records: SnapshotRecord[] = [];
  const cells = new Int32Array(cellCount);
  let firstCell = 0;
  const copy = (index: number): void => {
    const record = all[index];
    isInClass = model.isClass(record);
    const { fields, values } = contentOf(database, record);
    const layout = layoutOf(fields);
    // Defs of one layout mostly repeat each other's values, which spares the look-up.
    for (let slot = 0; slot < values.length; slot++) {
      const repeats = layout.lastCell >= 0 && values[slot] === layout.lastValues[slot];
      cells[firstCell + slot] = repeats ? cells[layout.lastCell + slot] : valueIndex(values[slot]);
    }
    layout.lastValues = values;
    layout.lastCell = firstCell;
    records.push({
      kind: model.isClass(record) ? "class" : "def",
      name: model.nameOf(record),
      label: model.labelOf(record),
      isNumbered: numbered.has(record),
      isLocal: isLocal(record),
      layout: layout.index,
      classes: classListIndex(model.superclassesOf(record)),
      firstCell,
    });
    firstCell += values.length;
  };
  yield* stage(0.1, 1, inSteps(all.length, 512, copy));
  return { language: factsOf(language), records, layouts, classLists, texts, mentions, cells };
}

/** A class's template arguments are compared as fields named `<argument>`. */
function contentOf(
  { model }: Database,
  record: object,
): { fields: readonly SnapshotField[]; values: readonly (object | undefined)[] } {
  const fields = model.fieldsOf(record);
  const values = model.valuesOf(record);
  if (!model.isClass(record)) return { fields, values };
  const parameters = model.templateArgumentsOf(record);
  return {
    fields: [...parameters.map(({ name, type }) => ({ name: `<${name}>`, type })), ...fields],
    values: [...parameters.map((parameter) => parameter.defaultValue), ...values],
  };
}
