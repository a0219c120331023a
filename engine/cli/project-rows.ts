import { memoize } from "../context/memoize.ts";
import type { ProjectRow } from "../inspect/project/question.ts";
import { formatRows, type ExportFormat } from "../inspect/table/formats.ts";
import type { OpenProject } from "../command.ts";

/** For people, a row names one root and counts the rest. For programs it has them all, and where it is written. */
export function formatProjectRows(
  project: OpenProject,
  headings: readonly string[],
  rows: readonly ProjectRow[],
  format: ExportFormat,
): string {
  const own = format === "table" ? ["root"] : ["root", "roots", "file", "line"];
  // A field that is named as one of ours goes by its other spelling.
  const all = ["name", ...headings.map((each) => (["name", ...own].includes(each) ? `.${each}` : each)), ...own];
  const spell = memoize(format === "table" ? project.shortName : project.spelled);
  const cellsOf = ({ name, cells, roots, file, line }: ProjectRow): ProjectRow["cells"] =>
    format === "table"
      ? [name, ...cells, spell(roots[0]) + (roots.length > 1 ? ` and ${roots.length - 1} more` : "")]
      : [name, ...cells, spell(roots[0]), roots.map(spell), spell(file), BigInt(line)];
  return formatRows(all, rows.map(cellsOf), format);
}
