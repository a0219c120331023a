import { projectQuery, ProjectQueryError, type ProjectQuery } from "../inspect/project/query.ts";
import type { ProjectRow } from "../inspect/project/question.ts";
import { datumText, type Datum } from "../inspect/query/data.ts";
import { compareNames } from "../inspect/query/def-list.ts";
import { formatRows, type ExportFormat } from "../inspect/table/formats.ts";
import { compareKeys, type View } from "../inspect/table/view.ts";
import type { OpenProject } from "../command.ts";
import { formatProjectRows } from "./project-rows.ts";
import { pointedAt } from "./query-faults.ts";

/** What `query` prints for a folder. */
export async function queryFolder(
  project: OpenProject,
  { sort, ...asked }: ProjectQuery & View,
  format: ExportFormat,
): Promise<string> {
  const shown = [...new Set(asked.columns)];
  const columns = sort.column === undefined ? shown : [...shown, sort.column];
  const rows = await project.ask(projectQuery, { ...asked, columns }).catch((error: unknown) => {
    throw error instanceof ProjectQueryError ? pointedAt(error.text, error) : error;
  });
  if (asked.counted !== undefined) return formatRows(["count", "value"], countValues(rows), format);
  if (sort.column === undefined)
    return formatProjectRows(project, shown, sort.descending ? rows.reverse() : rows, format);
  return formatProjectRows(project, shown, sortedByLastCell(rows, sort.descending), format);
}

/** Without that cell. Unset and missing values come last either way. */
function sortedByLastCell(rows: readonly ProjectRow[], descending: boolean): ProjectRow[] {
  return rows
    .map((row) => {
      const datum = row.cells.at(-1);
      const key = typeof datum === "bigint" ? datum : datumText(datum ?? null);
      return { row, key, rank: datum === undefined ? 2 : Number(datum === null) };
    })
    .sort((left, right) => left.rank - right.rank || compareKeys(left.key, right.key) * (descending ? -1 : 1))
    .map(({ row }) => ({ ...row, cells: row.cells.slice(0, -1) }));
}

function countValues(rows: readonly ProjectRow[]): Datum[][] {
  const tallies = new Map<string | null, { count: number; value: Datum }>();
  for (const { cells } of rows) {
    const values = (cells[0] ?? []) as readonly Datum[];
    for (const [key, value] of new Map(values.map((each) => [each === null ? null : datumText(each), each])))
      tallies.set(key, { value, count: (tallies.get(key)?.count ?? 0) + 1 });
  }
  return [...tallies.values()]
    .sort((left, right) => right.count - left.count || compareNames(datumText(left.value), datumText(right.value)))
    .map(({ count, value }) => [BigInt(count), value]);
}
