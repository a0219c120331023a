import { delimiter, dirname, join } from "node:path";
import { entriesOf, foldersUpFrom, isFolder, realPath } from "./folders.ts";
import { versionStatedIn } from "./version.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where Debian, Fedora, Gentoo, the BSDs, Homebrew and MacPorts put each version, in a folder named for it. */
const PARENTS_OF_PREFIXES = [
  "/usr/lib",
  "/usr/lib64",
  "/usr/lib/llvm",
  "/usr/local",
  "/usr/local/opt",
  "/opt",
  "/opt/homebrew/opt",
  "/opt/local/libexec",
];

/**
 * The include folders of installed LLVMs. First come those that the environment names, then the others: the wanted
 * version, then the newest.
 */
export function installedFolders(wantedVersion: number | undefined, environment: Environment = process.env): string[] {
  const { LLVM_DIR, MLIR_DIR, CONDA_PREFIX, PATH = "", ProgramFiles } = environment;
  // CMake's variables name PREFIX/lib/cmake/llvm.
  const named = [MLIR_DIR, LLVM_DIR].flatMap((folder) => (folder ? foldersUpFrom(folder).slice(0, 4) : []));
  const others = [
    ...PATH.split(delimiter).filter(Boolean).map(dirname),
    ...(CONDA_PREFIX ? [CONDA_PREFIX] : []),
    ...(ProgramFiles ? [join(ProgramFiles, "LLVM")] : []),
    ...PARENTS_OF_PREFIXES.flatMap(prefixesIn),
    "/usr/local",
    "/usr",
  ];
  const rank = (folder: string): number => {
    const major = versionStatedIn(folder)?.major ?? 0;
    return major === wantedVersion ? Number.MAX_SAFE_INTEGER : major;
  };
  const sorted = includeFoldersOf(others).sort((left, right) => rank(right) - rank(left));
  return [...new Set([...includeFoldersOf(named), ...sorted])];
}

function prefixesIn(parent: string): string[] {
  return entriesOf(parent)
    .filter(({ name }) => /^(?:llvm[-@]?[\d.]*|\d+)$/.test(name))
    .map(({ name }) => join(parent, name));
}

function includeFoldersOf(prefixes: readonly string[]): string[] {
  return prefixes
    .map((prefix) => join(prefix, "include"))
    .filter((folder) => isFolder(join(folder, "llvm")) || isFolder(join(folder, "mlir")))
    .map(realPath);
}
