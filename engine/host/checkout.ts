import { basename, dirname, join } from "node:path";
import { foldersUpFrom, isFolder, statOf } from "./folders.ts";

/** Where a project keeps its own copy of llvm-project. */
const VENDORED = [
  "llvm",
  "llvm-project",
  "third_party/llvm-project",
  "externals/llvm-project",
  "external/llvm-project",
];
const SHARED_FOLDERS = ["llvm/include", "clang/include", "mlir/include", "llvm/lib/Target"];
/** Their `include` belongs to the system, not to a project that happens to lie below. */
const SYSTEM_PREFIXES = ["/", "/usr", "/usr/local"];

/** The include folders that the layout around `folder` suggests, nearest first. */
export function checkoutFolders(folder: string): string[] {
  const above = foldersUpFrom(folder).filter((each) => !SYSTEM_PREFIXES.includes(each));
  const llvmProject = above.flatMap((each) => ["", ...VENDORED].map((name) => join(each, name))).find(isLlvmProject);
  const project = projectFolders(folder);
  const includeFoldersOf = (each: string): string => (basename(each) === "include" ? each : join(each, "include"));
  return [
    ...project.map(includeFoldersOf),
    ...(llvmProject ? SHARED_FOLDERS.map((name) => join(llvmProject, name)) : []),
    ...above.slice(project.length).map(includeFoldersOf),
  ].filter(isFolder);
}

/** The folder and those above it, up to the top of its project. With no sign of a project, only the folder. */
export function projectFolders(folder: string): string[] {
  const above = foldersUpFrom(folder);
  let top = above.findIndex((each) => isLlvmProject(each) || has(each, ".git"));
  if (top < 0) top = above.findLastIndex((each) => has(each, "CMakeLists.txt"));
  if (top < 0)
    top = above.findIndex((each) => basename(each) === "include" && !SYSTEM_PREFIXES.includes(dirname(each)));
  return above.slice(0, Math.max(top, 0) + 1);
}

function isLlvmProject(folder: string): boolean {
  return isFolder(join(folder, "llvm/include/llvm"));
}

function has(folder: string, name: string): boolean {
  return statOf(join(folder, name)) !== undefined;
}
