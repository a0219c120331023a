import { dirname } from "node:path";
import type { Context } from "../context/context.ts";
import { NO_POSITION } from "../context/sources.ts";
import type { Database } from "../inspect/database.ts";
import { spelledLike } from "./folders.ts";
import { discoverIncludeFolders, type DiscoveredFolders, type Files } from "./include-folders.ts";
import type { LoadRequest, Setup } from "./setup.ts";
import { DEFAULT_LLVM_VERSION, detectVersion } from "./version.ts";

export interface Loaded {
  readonly database: Database;
  readonly setup: Setup;
}

export type Evaluate = (setup: Setup) => Database;

/** What the request says, with nothing discovered. */
export function plainSetup(request: LoadRequest): Setup {
  return {
    opened: request.path,
    root: request.root || request.path,
    otherRoots: [],
    includeDirs: (request.includeDirs ?? []).map((path) => ({ path, origin: "explicit" })),
    defines: request.defines ?? [],
    llvmVersion: request.llvmVersion ?? DEFAULT_LLVM_VERSION,
    versionOrigin: request.llvmVersion === undefined ? "default" : "explicit",
  };
}

/** Loads a TableGen file alone if it evaluates so, and otherwise through the likeliest root that includes it. */
export async function loadWithDiscovery(request: LoadRequest, evaluate: Evaluate, files: Files): Promise<Loaded> {
  const { path } = request;
  const isSame = (left: string, right: string): boolean => files.reader.identify(left) === files.reader.identify(right);
  const rootsOf = async (file: string): Promise<string[]> => {
    const { rootsThatInclude } = await import("./roots.ts");
    return rootsThatInclude(file, request.includeDirs ?? [], files).map((root) => spelledLike(path, root));
  };
  const nameOfOpened = ({ database }: Loaded): string | undefined =>
    database.context.sources.files.find((file) => file.path === path || isSame(file.path, path))?.path;

  let loaded = await loadRoot(request, evaluate, files);
  let roots = request.root === undefined || isSame(request.root, path) ? [] : await rootsOf(path);
  // The root that is found may itself be a part of one further away.
  const tried = new Set<string>();
  while (request.root === undefined && firstErrorOf(loaded, files) !== undefined) {
    const [root, ...others] = (await rootsOf(loaded.setup.root)).filter((each) => !tried.has(each));
    if (root === undefined) break;
    tried.add(root);
    let next = await loadRoot({ ...request, root }, evaluate, files);
    // An include can be under a false #ifdef.
    while (others.length > 0 && nameOfOpened(next) === undefined && firstErrorOf(next, files) === undefined) {
      next = await loadRoot({ ...request, root: others.shift() }, evaluate, files);
    }
    const leavesFileOut = nameOfOpened(next) === undefined && firstErrorOf(next, files) === undefined;
    if (leavesFileOut || !getsFurther(next, loaded, files)) break;
    loaded = next;
    roots = [...others, ...roots];
  }
  const otherRoots = roots.filter((root) => !isSame(root, loaded.setup.root));
  return { ...loaded, setup: { ...loaded.setup, opened: nameOfOpened(loaded) ?? path, otherRoots } };
}

async function loadRoot(request: LoadRequest, evaluate: Evaluate, files: Files): Promise<Loaded> {
  const plain = plainSetup(request);
  const { folders, missing, impostors } = await discoverIncludeFolders(
    plain.root,
    request.includeDirs ?? [],
    request.llvmVersion,
    files,
  );
  const includeDirs = [...plain.includeDirs, ...folders];
  const homes = [
    dirname(plain.root),
    dirname(files.reader.identify(plain.root)),
    ...includeDirs.map(({ path }) => path),
  ];
  const stated = request.llvmVersion === undefined ? detectVersion(homes) : undefined;
  const setup: Setup = {
    ...plain,
    includeDirs,
    ...(stated && {
      llvmVersion: stated.major,
      versionOrigin: "detected",
      versionFile: spelledLike(plain.root, stated.file),
    }),
  };
  const database = files.reader.without(impostors, () => evaluate(setup));
  return { database, setup: missing.size === 0 ? setup : await withMissingInclude(setup, database.context, missing) };
}

async function withMissingInclude(
  setup: Setup,
  context: Context,
  missing: DiscoveredFolders["missing"],
): Promise<Setup> {
  const { adviseOnMissingInclude } = await import("./missing-include.ts");
  const missingInclude = adviseOnMissingInclude(context, setup, missing);
  return missingInclude ? { ...setup, missingInclude } : setup;
}

/** A root that stops at the same error, with nothing more defined, has nothing to offer: the file is simply broken. */
function getsFurther(next: Loaded, current: Loaded, files: Files): boolean {
  const size = ({ database: { model } }: Loaded): number => model.defs.length + model.classes.length;
  return firstErrorOf(next, files) !== firstErrorOf(current, files) || size(next) > size(current);
}

/** The same string for the same place in any load. Nothing for a file that could not be read at all. */
function firstErrorOf({ database: { context } }: Loaded, { reader }: Files): string | undefined {
  const error = context.diagnostics.all.find(({ severity }) => severity === "error");
  if (!error || error.position === NO_POSITION) return undefined;
  const file = context.sources.fileAt(error.position);
  return `${error.code} ${error.position - file.base} ${reader.identify(file.path)}`;
}
