import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { listRoots } from "../../../engine/host/roots.ts";

export interface Root {
  readonly name: string;
  /** The other paths are relative to it. */
  readonly tree: string;
  readonly path: string;
  readonly includeDirs: readonly string[];
  /** Of the reference's records and JSON, where the tree has them. */
  readonly hashes?: readonly string[];
}

const root = (tree: string, path: string, includeDirs: string[], hashes?: string[]): Root => ({
  name: join(basename(tree), path),
  tree,
  path,
  includeDirs,
  hashes,
});

function rootsOfTree(tree: string) {
  if (!existsSync(tree)) throw new Error(`there is no LLVM tree at ${tree}; set TDSCOPE_TREES or TDSCOPE_CORPUS`);
  const table = join(tree, "roots.tsv");
  if (existsSync(table)) {
    const rows = readFileSync(table, "utf8").trim().split("\n").slice(1);
    return rows
      .map((row) => row.split("\t"))
      .map(([path, folders, ...hashes]) => root(tree, path, folders.split(":"), hashes));
  }
  const shared = [".", ...readdirSync(tree)]
    .map((each) => join(each, "include"))
    .filter((each) => existsSync(join(tree, each)));
  // The projects' own tests are full of files that crash the reference on purpose.
  const found = listRoots(tree).filter(({ relativePath }) => !/(^|[\\/])(unit)?tests?[\\/]/.test(relativePath));
  if (found.length === 0) throw new Error(`there is no .td file under ${tree}`);
  return found.map(({ relativePath: path }) => root(tree, path, [dirname(path), ...shared]));
}

/** Every file, since nearly all of them evaluate alone. */
function installedMlir() {
  const tree = execFileSync(process.env.LLVM_CONFIG ?? "llvm-config-22", ["--includedir"], { encoding: "utf8" }).trim();
  // Debian links the folder to another place, and a recursive listing follows a link only at its top.
  return readdirSync(join(tree, "mlir"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".td"))
    .map((path) => join("mlir", path))
    .map((path) => ({ ...root(tree, path, [".", dirname(path)]), name: path }));
}

/** Those of `TDSCOPE_TREES`, or else of the corpus and the installed MLIR; and of these, what `TDSCOPE_ROOTS` matches. */
export function chosenRoots() {
  const { TDSCOPE_TREES, TDSCOPE_ROOTS = "", TDSCOPE_CORPUS = "../shared/corpus" } = process.env;
  const trees = TDSCOPE_TREES?.split(delimiter) ?? ["llvm-21", "llvm-19"].map((name) => join(TDSCOPE_CORPUS, name));
  const all = [...trees.flatMap((tree) => rootsOfTree(resolve(tree))), ...(TDSCOPE_TREES ? [] : installedMlir())];
  return TDSCOPE_ROOTS.split(",").flatMap((part) => {
    const chosen = all.filter(({ name }) => name.includes(part));
    if (chosen.length === 0) throw new Error(`no root has '${part}' in its name`);
    return chosen;
  });
}
