import { join } from "node:path";
import { DiskReader } from "../../../engine/host/disk-reader.ts";
import { openTableGen } from "../../engine/open.ts";
import { chosenRoots, type Root } from "../tablegen/roots.ts";

/** The targets of `llvm-21` among the chosen roots, each with its folder's name. */
export function chosenTargets() {
  return chosenRoots().flatMap((root) => {
    const [, target, file] = /^llvm-21\/llvm\/lib\/Target\/(\w+)\/(\w+)\.td$/.exec(root.name) ?? [];
    return target && (file === target || file === "PPC") ? [{ ...root, target }] : [];
  });
}

export function openRoot({ tree, path, includeDirs }: Root) {
  const options = { reader: new DiskReader(), includeDirs: includeDirs.map((folder) => join(tree, folder)) };
  const database = openTableGen(join(tree, path), options);
  if (database.context.diagnostics.errorCount > 0) throw new Error(`${path} does not load`);
  return database;
}

/** For `llvm-tblgen`, run in the root's `tree`. */
export function tblgenArguments({ path, includeDirs }: Root): string[] {
  return [path, ...includeDirs.map((folder) => `-I${folder}`)];
}
