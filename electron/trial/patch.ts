import { dirname, join, relative, sep } from "node:path";
import { formatPatch, structuredPatch } from "diff";
import { foldersUpFrom, realPath, statOf } from "../../engine/host/folders.ts";
import { isInside } from "../../engine/is-inside.ts";
import type { Patch } from "./state.ts";

const CONTEXT_LINES = 3;

export interface FileEdit {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/** Throws an error whose message is for the user. */
export function patchOf(edits: readonly FileEdit[], root: string): Patch {
  // git follows no symbolic link.
  const real = edits.map((edit) => ({ ...edit, path: realPath(edit.path) }));
  const folder = folderFor(
    real.map(({ path }) => path),
    realPath(dirname(root)),
  );
  const parts = real.map(({ path, before, after }) => {
    const name = relative(folder, path).replaceAll(sep, "/");
    const changes = structuredPatch(`a/${name}`, `b/${name}`, before, after, "", "", { context: CONTEXT_LINES });
    return formatPatch({ ...changes, isGit: true });
  });
  return { text: parts.join(""), folder };
}

/** git takes no path that leads up, so the folder must hold every file. */
function folderFor(files: readonly string[], rootFolder: string): string {
  const holdsAll = (folder: string): boolean => files.every((file) => isInside(folder, file));
  const holders = foldersUpFrom(dirname(files[0])).filter(holdsAll);
  if (holders.length === 0)
    throw new Error("The trial's files are on different drives, so no one patch can name them.");
  const repository = holders.find((folder) => statOf(join(folder, ".git")));
  return repository ?? foldersUpFrom(rootFolder).find(holdsAll) ?? holders[0];
}
