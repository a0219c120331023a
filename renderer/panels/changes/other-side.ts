import { baseName } from "../../widgets/format.ts";

/** What tells the other side of a comparison from this one: the innermost folder that differs, and its defines. */
export function describeOtherSide(
  other: { readonly root: string; readonly defines: readonly string[] },
  root: string,
): string {
  const [folders, own] = [other.root, root].map((path) => path.split(/[\\/]/).reverse().slice(1));
  const at = folders.findIndex((folder, index) => folder !== own[index]);
  const start = at < 0 ? "" : `${folders[at]}/${at > 0 ? "…/" : ""}`;
  return [start + baseName(other.root), ...other.defines.map((name) => `-D${name}`)].join(" ");
}
