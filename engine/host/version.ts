import { join } from "node:path";
import { foldersUpFrom, readSetupFile } from "./folders.ts";
import { Project } from "./project.ts";

export const DEFAULT_LLVM_VERSION = 22;

export interface StatedVersion {
  readonly major: number;
  readonly file: string;
}

/** A checkout since LLVM 19, an older checkout from its top or its llvm folder, and an install. */
const VERSION_FILES = [
  "cmake/Modules/LLVMVersion.cmake",
  "llvm/CMakeLists.txt",
  "CMakeLists.txt",
  "llvm/Config/llvm-config.h",
];
const MAJOR = /^[ \t]*(?:set[ \t]*\(|#[ \t]*define)[ \t]*LLVM_VERSION_MAJOR[ \t]+(\d+)/m;

/** The version of the checkout or install that holds the first of these folders to be in one. */
export function detectVersion(folders: readonly string[], read = readSetupFile): StatedVersion | undefined {
  for (const folder of new Set(folders.flatMap(foldersToTop))) {
    const version = versionStatedIn(folder, read);
    if (version) return version;
  }
  return undefined;
}

function foldersToTop(folder: string): readonly string[] {
  const project = new Project(folder);
  return project.isBounded ? project.folders : foldersUpFrom(folder);
}

export function versionStatedIn(folder: string, read = readSetupFile): StatedVersion | undefined {
  for (const name of VERSION_FILES) {
    const file = join(folder, name);
    const major = MAJOR.exec(read(file) ?? "")?.[1];
    if (major) return { major: Number(major), file };
  }
  return undefined;
}
