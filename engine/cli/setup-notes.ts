import type { IncludeOrigin, Setup } from "../host/setup.ts";
import { DEFAULT_LLVM_VERSION } from "../host/version.ts";

const ORIGINS: Readonly<Record<Exclude<IncludeOrigin, "explicit">, string>> = {
  "compile-commands": "from tablegen_compile_commands.yml",
  "own-folder": "the root's own folder",
  checkout: "from the checkout's layout",
  project: "found in the project",
  "working-folder": "the working folder",
  installed: "an installed LLVM",
};
const OTHER_ROOTS_SHOWN = 5;

/** One sentence for each thing that discovery changed. */
export function describeDiscovery(setup: Setup, rootWasGiven: boolean): string[] {
  const { opened, root, otherRoots } = setup;
  const notes: string[] = [];
  if (root !== opened && !rootWasGiven) {
    notes.push(`${opened} does not evaluate alone; loading ${root}, which includes it`);
    if (otherRoots.length > 0) {
      const more = otherRoots.length - OTHER_ROOTS_SHOWN;
      const shown = otherRoots.slice(0, OTHER_ROOTS_SHOWN).join(", ");
      notes.push(`--root can choose another: ${shown}${more > 0 ? ` and ${more} more` : ""}`);
    }
  }
  for (const { path, origin } of setup.includeDirs) {
    if (origin !== "explicit") notes.push(`using -I ${path} (${ORIGINS[origin]})`);
  }
  if (setup.versionOrigin === "detected" && setup.llvmVersion !== DEFAULT_LLVM_VERSION)
    notes.push(`using --llvm ${setup.llvmVersion} (from ${setup.versionFile})`);
  return notes;
}
