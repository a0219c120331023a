import type { IncludeOrigin, LoadRequest } from "../host/setup.ts";
import { DEFAULT_LLVM_VERSION } from "../host/version.ts";
import { pathsOf } from "../inspect/file-paths.ts";
import type { LoadResult } from "../load.ts";

const ORIGINS: Readonly<Record<Exclude<IncludeOrigin, "explicit">, string>> = {
  "compile-commands": "from tablegen_compile_commands.yml",
  "own-folder": "the root's own folder",
  checkout: "from the checkout's layout",
  project: "found in the project",
  "other-side": "from the other side, since this one has no such folder",
  "working-folder": "the working folder",
  installed: "an installed LLVM",
};
const OTHER_ROOTS_SHOWN = 5;

/** One sentence for each thing that discovery changed. */
export function describeDiscovery(loaded: LoadResult, request: LoadRequest, offersRoots: boolean): string[] {
  const { setup, database, findOtherRoots } = loaded;
  const { opened, root, otherRoots } = setup;
  const notes: string[] = [];
  if (root !== opened && request.root === undefined) {
    notes.push(`${opened} does not evaluate alone; loading ${root}, which includes it`);
    if (otherRoots.length > 0) notes.push(`--root can choose another: ${listOf(otherRoots)}`);
  } else if (root !== opened && request.compared) {
    notes.push(`loading ${opened} through ${root}, to match the other side`);
  } else if (offersRoots && request.root === undefined) {
    const roots = findOtherRoots?.({ parts: pathsOf(database) }) ?? [];
    if (roots.length > 0)
      notes.push(`${opened} is loaded alone; --root can choose a root that includes it: ${listOf(roots)}`);
  }
  for (const { path, origin } of setup.includeDirs) {
    if (origin !== "explicit") notes.push(`using -I ${path} (${ORIGINS[origin]})`);
  }
  if (setup.versionOrigin === "detected" && setup.llvmVersion !== DEFAULT_LLVM_VERSION)
    notes.push(`using --llvm ${setup.llvmVersion} (from ${setup.versionFile})`);
  return notes;
}

function listOf(roots: readonly string[]): string {
  const more = roots.length - OTHER_ROOTS_SHOWN;
  return `${roots.slice(0, OTHER_ROOTS_SHOWN).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}
