import type { IncludedFile } from "../../../engine/inspect/source/include-tree.ts";
import { baseName } from "../../widgets/format.ts";
import type { TreeRow } from "../../widgets/tree.tsx";

export type FileRow = IncludedFile & TreeRow;

interface TreeState {
  readonly filter: string;
  readonly closed: ReadonlySet<string>;
  readonly showsRepeats: boolean;
}

/** The rows in view: the files that are wanted, and those that lead to them. */
export function fileRows(files: readonly IncludedFile[], { filter, closed, showsRepeats }: TreeState): FileRow[] {
  const wanted = filter.trim().toLowerCase();
  const matches = ({ file, isRepeat }: IncludedFile): boolean =>
    (showsRepeats || !isRepeat) && (/[\\/]/.test(wanted) ? file : baseName(file)).toLowerCase().includes(wanted);

  // Backwards, a file comes after all that it includes.
  const kept: FileRow[] = [];
  for (let index = files.length - 1; index >= 0; index--) {
    const file = files[index];
    const key = `${index} ${file.file}`;
    const hasChildren = (kept.at(-1)?.depth ?? 0) > file.depth;
    if (!hasChildren && !matches(file)) continue;
    const expanded = hasChildren ? wanted !== "" || !closed.has(key) : undefined;
    if (expanded === false) while ((kept.at(-1)?.depth ?? 0) > file.depth) kept.pop();
    kept.push({ ...file, key, expanded });
  }
  return kept.reverse();
}
