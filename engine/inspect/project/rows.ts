import { memoize } from "../../context/memoize.ts";
import type { Database, Work } from "../database.ts";
import { append } from "../query/caches.ts";
import { datumText, type Datum } from "../query/data.ts";
import { compareNames } from "../query/def-list.ts";
import { localTest } from "../query/origins.ts";
import { inSteps } from "../query/steps.ts";
import { folderTest, realFiles, recordIdentifier } from "./identity.ts";
import type { ProjectRow, RootPart } from "./question.ts";

/** A record as one root has it. */
export interface RootRow extends Omit<ProjectRow, "roots"> {
  /** The same in every root that has this record with these cells. */
  readonly key: string;
  /** Whether it was made in the root's own folder. */
  readonly isLocal: boolean;
}

export interface RowFilter {
  readonly hideAnonymous?: boolean;
  /** Leaves out the records that were made outside the folder. */
  readonly hideForeign?: boolean;
  /** Of one root. So many first rows of the joined answer are then right. */
  readonly most?: number;
}

/** @param records In the order of the answer. */
export function* rootRows(
  database: Database,
  records: readonly object[],
  { hideAnonymous, hideForeign, most = Infinity }: RowFilter,
  folder: string,
  cellsOf: (record: object) => ProjectRow["cells"],
): Work<RootRow[]> {
  const { model, context } = database;
  const isOwnFile = folderTest(database, folder);
  const isInFolder = (at: number): boolean => isOwnFile(context.sources.fileAt(at).path);
  const makeRow = rowMaker(database);
  const rows: RootRow[] = [];
  yield* inSteps(records.length, 2_048, (index) => {
    const record = records[index];
    if (rows.length === most || (hideAnonymous && model.isAnonymous(record))) return;
    if (hideForeign && ![model.positionOf(record), ...model.originOf(record)].some(isInFolder)) return;
    rows.push(makeRow(record, cellsOf(record)));
  });
  return rows;
}

function rowMaker(database: Database): (record: object, cells: ProjectRow["cells"]) => RootRow {
  const { model, context } = database;
  const [identify, realFile] = [database.index(recordIdentifier), database.index(realFiles)];
  const isLocal = localTest(database);
  const unnumbered = (word: string): string => {
    const def = model.findDef(word);
    return def && model.isAnonymous(def) ? "" : word;
  };
  // A cell can come from another record, which may differ between roots where this one does not.
  const keyOf = memoize((cell: Datum | undefined) =>
    cell === undefined ? "" : datumText(cell).replace(/\b\w+_\d+\b/g, unnumbered),
  );
  // A loop can make many anonymous defs that are all alike.
  const twins = new Map<string, number>();
  return (record, cells) => {
    const key = [identify(record), ...cells.map(keyOf)].join("\n");
    const twin = twins.get(key) ?? 0;
    twins.set(key, twin + 1);
    const at = model.originOf(record)[0] ?? model.positionOf(record);
    const file = context.sources.fileAt(at);
    return {
      key: `${twin} ${key}`,
      name: model.nameOf(record),
      kind: model.isClass(record) ? "class" : "def",
      label: model.labelOf(record),
      file: realFile(file.path),
      line: file.lineAt(at),
      cells,
      isLocal: isLocal(record),
    };
  };
}

/** Each record once: classes and then defs, by name. Of the roots that share it, those in whose folder it was made come first. */
export function joinRows(parts: readonly RootPart<readonly RootRow[]>[]): ProjectRow[] {
  const byKey = new Map<string, { root: string; row: RootRow }[]>();
  for (const { root, part } of parts) for (const row of part) append(byKey, row.key, { root, row });
  return Array.from(byKey.values(), (sightings): ProjectRow => {
    sightings.sort((left, right) => Number(right.row.isLocal) - Number(left.row.isLocal));
    const { name, kind, label, file, line, cells } = sightings[0].row;
    return { name, kind, label, file, line, cells, roots: sightings.map(({ root }) => root) };
  }).sort(
    (left, right) => Number(left.kind === "def") - Number(right.kind === "def") || compareNames(left.name, right.name),
  );
}
