import { join } from "node:path";
import { isFolder, statOf } from "./folders.ts";

/** Either one makes a folder a checkout of llvm-project, which may be a sparse one. */
const CHECKOUT_MARKS = ["llvm/include/llvm", "mlir/include/mlir/IR"];
const HEADER_FOLDERS = ["llvm/include", "clang/include", "mlir/include", "llvm/lib/Target"];
/** Any copy of LLVM's or MLIR's headers has these. A folder with only one of them just overrides that file. */
const CORE_HEADERS = [
  "llvm/CodeGen/ValueTypes.td",
  "llvm/IR/Intrinsics.td",
  "llvm/Target/Target.td",
  "mlir/IR/BuiltinTypes.td",
  "mlir/IR/OpBase.td",
  "mlir/IR/Utils.td",
];

export function isLlvmCheckout(folder: string): boolean {
  // A build of LLVM has the same folders, for what it generates.
  return CHECKOUT_MARKS.some((mark) => isFolder(join(folder, mark))) && !statOf(join(folder, "llvm/CMakeCache.txt"));
}

/** Where a checkout may have an include. Each subproject keeps `NAME/...` in `NAME/include`. */
export function headerFolders(checkout: string, name = ""): string[] {
  const own = name.includes("/") ? [`${name.split("/")[0]}/include`] : [];
  return [...new Set([...HEADER_FOLDERS, ...own])].map((folder) => join(checkout, folder));
}

/** Whether an include folder is a copy of LLVM's or MLIR's headers, in a checkout, an install or neither. */
export function holdsLlvmHeaders(folder: string): boolean {
  return CORE_HEADERS.filter((name) => statOf(join(folder, name))).length > 1;
}
