import { dirname } from "node:path";
import type { UpdateReport } from "../context/context.ts";
import { NO_POSITION } from "../context/sources.ts";
import type { Database } from "../inspect/database.ts";
import type { FileAccess } from "./caching-reader.ts";
import { spelledLike } from "./folders.ts";
import { IncludeFinder } from "./include-finder.ts";
import { homesOf, IncludePlaces } from "./include-places.ts";
import { wordsOf } from "./include-scan.ts";
import { rootsThatInclude, rootsToOffer, type QuickSearch } from "./roots.ts";
import type { LoadRequest, Setup } from "./setup.ts";
import { DEFAULT_LLVM_VERSION, detectVersion } from "./version.ts";

export interface LoadResult {
  readonly database: Database;
  readonly setup: Setup;
  /** The paths at which a file that comes, goes or changes can change the result. Most of them do not exist. */
  readonly placesTried: readonly string[];
  /** If it was brought up to date in place. */
  readonly update?: UpdateReport;
  /** See `rootsToOffer`. Absent where nothing is discovered. */
  readonly findOtherRoots?: (quick?: QuickSearch) => readonly string[];
}

/** `findInclude` takes the place of the set-up's folders. */
export type Evaluate = (setup: Setup, findInclude?: IncludeFinder["find"]) => Database;

/** One evaluation, of one root. */
interface Attempt {
  readonly database: Database;
  readonly setup: Setup;
  readonly finder: IncludeFinder;
}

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

/** Loads a TableGen file alone if it evaluates so, and otherwise through the likeliest root that includes it. An update keeps its root. */
export async function loadWithDiscovery(
  request: LoadRequest,
  evaluate: Evaluate,
  access: FileAccess,
  earlier?: Setup,
): Promise<LoadResult> {
  const { path } = request;
  const { reader } = access;
  const isSame = (left: string, right: string): boolean => reader.identify(left) === reader.identify(right);
  const rootsOf = (file: string): string[] =>
    rootsThatInclude(file, request.includeDirs ?? [], access).map((root) => spelledLike(path, root));
  const nameOfOpened = ({ database }: Attempt): string | undefined =>
    database.context.sources.files.find((file) => file.path === path || isSame(file.path, path))?.path;
  const leavesFileOut = (attempt: Attempt): boolean =>
    nameOfOpened(attempt) === undefined && firstErrorOf(attempt, access) === undefined;

  if (earlier) {
    const kept = await loadRoot({ ...request, root: earlier.root }, evaluate, access, earlier);
    const setup = { ...kept.setup, opened: nameOfOpened(kept) ?? path, otherRoots: earlier.otherRoots };
    if (request.root !== undefined || !leavesFileOut(kept)) return conclude({ ...kept, setup }, request, access);
  }
  let attempt = await loadRoot(request, evaluate, access);
  let roots = request.root === undefined || isSame(request.root, path) ? [] : rootsOf(path);
  // The root that is found may itself be a part of one further away.
  const tried = new Set<string>();
  while (request.root === undefined && firstErrorOf(attempt, access) !== undefined) {
    const [root, ...others] = rootsOf(attempt.setup.root).filter((each) => !tried.has(each));
    if (root === undefined) break;
    tried.add(root);
    let next = await loadRoot({ ...request, root }, evaluate, access);
    // An include can be under a false #ifdef.
    while (others.length > 0 && leavesFileOut(next)) {
      next = await loadRoot({ ...request, root: others.shift() }, evaluate, access);
    }
    if (leavesFileOut(next) || !isOfUse(next, attempt, access)) break;
    attempt = next;
    roots = [...others, ...roots];
  }
  const otherRoots = roots.filter((root) => !isSame(root, attempt.setup.root));
  const setup = { ...attempt.setup, opened: nameOfOpened(attempt) ?? path, otherRoots };
  return conclude({ ...attempt, setup }, request, access);
}

/** A finder for a root's includes. While the explicit folders hold them all, it looks nowhere else. */
export async function includeFinderFor(root: string, request: LoadRequest, access: FileAccess): Promise<IncludeFinder> {
  const explicitOnly = new IncludeFinder(root, request, access);
  if (explicitOnly.findAhead()) return explicitOnly;
  return new IncludeFinder(root, request, access, await placesAround(root, request));
}

async function placesAround(root: string, request: LoadRequest): Promise<IncludePlaces> {
  const { compileCommandFolders } = await import("./compile-commands.ts");
  const wantedVersion = request.llvmVersion ?? detectVersion(homesOf(root))?.major;
  return new IncludePlaces(root, request.includeDirs ?? [], await compileCommandFolders(root), wantedVersion);
}

async function loadRoot(
  request: LoadRequest,
  evaluate: Evaluate,
  access: FileAccess,
  earlier?: Setup,
): Promise<Attempt> {
  const plain = plainSetup(request);
  const { root } = plain;
  const finder = await includeFinderFor(root, request, access);
  const foldersAhead = (): string[] => {
    if (earlier) return earlier.includeDirs.map(({ path }) => path);
    // A finder of its own, since the text alone shows includes that the load never meets.
    const scout = new IncludeFinder(root, request, access, finder.places);
    if (finder.places) scout.findAhead();
    return scout.foldersUsed.map(({ path }) => path);
  };
  const homes = [...homesOf(root), dirname(access.reader.identify(root)), ...(request.includeDirs ?? [])];
  const stated =
    request.llvmVersion === undefined ? (detectVersion(homes) ?? detectVersion(foldersAhead())) : undefined;
  const setup: Setup = {
    ...plain,
    ...(stated && {
      llvmVersion: stated.major,
      versionOrigin: "detected",
      versionFile: spelledLike(root, stated.file),
    }),
  };
  const database = evaluate(setup, finder.find);
  return { database, finder, setup: { ...setup, includeDirs: [...plain.includeDirs, ...finder.foldersUsed] } };
}

/** Adds what is worth knowing only of the load that is kept. Advice costs a search, so only an error pays for it. */
async function conclude(attempt: Attempt, request: LoadRequest, access: FileAccess): Promise<LoadResult> {
  const { database, finder } = attempt;
  const { context } = database;
  let { setup } = attempt;
  const placesTried = [...access.reader.pathsTried, ...(finder.places?.absent ?? [])];
  if (setup.versionFile !== undefined) placesTried.push(setup.versionFile);
  if (finder.misses.size > 0) {
    const { adviseOnMissingIncludes, placesToReturn } = await import("./missing-include.ts");
    const [missingInclude] = adviseOnMissingIncludes(context, setup.root, finder);
    if (missingInclude) setup = { ...setup, missingInclude };
    if (missingInclude && finder.places) placesTried.push(...placesToReturn(missingInclude, finder.places));
  }
  if (context.diagnostics.all.some(({ undefinedName }) => undefinedName)) {
    const { adviseOnUndefinedNames } = await import("./defining-headers.ts");
    const places = finder.places ?? (await placesAround(setup.root, request));
    const newFinder = (): IncludeFinder => new IncludeFinder(setup.root, request, access, places);
    adviseOnUndefinedNames(context, setup, finder.places ? finder : newFinder(), places, access);
  }
  // Bound to a copy, so that it keeps neither the database nor a slice of its text alive.
  return { database, setup, placesTried, findOtherRoots: rootsToOffer.bind(undefined, structuredClone(setup)) };
}

/** A root that stops at the file's own error is of use only if the rest of the file names a class of that root. */
function isOfUse(next: Attempt, current: Attempt, access: FileAccess): boolean {
  if (firstErrorOf(next, access) !== firstErrorOf(current, access)) return true;
  const { context, model } = current.database;
  const { code, position } = context.diagnostics.all.find(({ severity }) => severity === "error")!;
  const { text, base } = context.sources.fileAt(position);
  const rest = wordsOf(text).flatMap(({ word, offset }) => (base + offset >= position ? word : []));
  // The file's own includes, which the load did not reach, may define that class too.
  if (rest.includes("include") || code.startsWith("include-")) return false;
  return rest.some((word) => next.database.model.findClass(word) && !model.findClass(word));
}

/** The same string for the same place in any load. Nothing for a file that could not be read at all. */
function firstErrorOf({ database: { context } }: Attempt, { reader }: FileAccess): string | undefined {
  const error = context.diagnostics.all.find(({ severity }) => severity === "error");
  if (!error || error.position === NO_POSITION) return undefined;
  const file = context.sources.fileAt(error.position);
  return `${error.code} ${error.position - file.base} ${reader.identify(file.path)}`;
}
