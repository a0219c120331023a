import { basename, dirname, join, resolve } from "node:path";
import { foldersUpFrom, statOf } from "./folders.ts";
import { isLlvmCheckout } from "./llvm-checkout.ts";
import { survey, type Survey } from "./survey.ts";

/** Their `include` belongs to the system, not to a project that happens to lie below. */
const SYSTEM_PREFIXES = ["/", "/usr", "/usr/local"];
const BUILD_FILES = ["CMakeLists.txt", "MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel"];
const CUSTOMARY_LLVM_PLACES = [
  "",
  "llvm",
  "llvm-project",
  "third_party/llvm-project",
  "externals/llvm-project",
  "external/llvm-project",
];

/** The source tree around a folder. Paths are absolute. */
export class Project {
  /** The folder and those above it, up to the top. */
  readonly folders: readonly string[];
  /** Those and, unless the project is bounded, the ones further up, since the top is then a guess. */
  readonly reach: readonly string[];
  /** Whether the top has a `.git` or is an LLVM checkout. Nothing above it then belongs to the project. */
  readonly isBounded: boolean;
  /** Without any sign of a project, the top is the folder itself, and what lies below it may be anything. */
  readonly isLoose: boolean;
  /** The contents, if anything has asked for them. */
  walked: Survey | undefined;

  constructor(folder: string) {
    const above = foldersUpFrom(folder);
    let top = above.findIndex((each) => has(each, ".git") || isLlvmCheckout(each));
    this.isBounded = top >= 0;
    if (top < 0) top = above.findLastIndex((each) => BUILD_FILES.some((name) => has(each, name)));
    if (top < 0) top = above.findIndex((each) => basename(each) === "include" && !isSystem(dirname(each))) + 1 || -1;
    this.isLoose = top < 0;
    this.folders = above.slice(0, Math.max(top, 0) + 1);
    this.reach = this.isBounded ? this.folders : above.filter((each) => !isSystem(each));
  }

  static ofFile(path: string): Project {
    return new Project(resolve(dirname(path)));
  }

  get top(): string {
    return this.folders[this.folders.length - 1];
  }

  /** The LLVM checkout that the project is, or has under a customary name. It takes no walk to find. */
  nearestCheckout(): string | undefined {
    return this.reach.flatMap((each) => CUSTOMARY_LLVM_PLACES.map((name) => join(each, name))).find(isLlvmCheckout);
  }

  /** Walks the project, once. */
  get contents(): Survey {
    return (this.walked ??= survey(this.top, { maxFolders: this.isLoose ? 1 : undefined }));
  }
}

function isSystem(folder: string): boolean {
  return SYSTEM_PREFIXES.includes(folder);
}

function has(folder: string, name: string): boolean {
  return statOf(join(folder, name)) !== undefined;
}
