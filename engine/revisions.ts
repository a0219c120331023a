// A git revision is the same database with other file contents, so going from one to another is an update.
import type { FileReader } from "./context/context.ts";
import type { Diagnostic } from "./context/diagnostics.ts";
import type { Sources } from "./context/sources.ts";
import { DiskReader } from "./host/disk-reader.ts";
import { spelledLike, statOf } from "./host/folders.ts";
import { disownHiding, folderHolding, formerPath, versionAt } from "./host/git/counterparts.ts";
import type { RevisionRange } from "./host/git/range.ts";
import type { Revision } from "./host/git/revision.ts";
import { GitError } from "./host/git/run.ts";
import { MemoryReader } from "./host/memory-reader.ts";
import type { LoadRequest, Setup } from "./host/setup.ts";
import { markState, type EarlierState } from "./inspect/compare/index.ts";
import { pathsOf } from "./inspect/file-paths.ts";
import { loadDatabase, updateDatabase, type LoadOptions, type LoadResult } from "./load.ts";

/** A revision, or else the working tree. */
type Side = Revision | undefined;
export type SideOptions = Omit<LoadOptions, "reader">;

export interface SideLoad extends LoadResult {
  /** The side has no such root, and an empty file stands in for it. */
  readonly isAbsent: boolean;
}

/** What is left of the old side once its database has become the new one. */
export interface OldSide {
  readonly setup: Setup;
  readonly isAbsent: boolean;
  readonly errors: readonly Diagnostic[];
  readonly sources: Sources;
  /** The files that git does not keep, and that were read from the disk. */
  readonly borrowed: readonly string[];
}

export interface LoadedAcross {
  readonly old: OldSide;
  readonly oldState: EarlierState;
  readonly current: SideLoad;
}

/** Loads the old side of a range, marks it, and updates it to the new side. Either may have errors. */
export async function loadAcross(
  request: LoadRequest,
  { old, current }: RevisionRange,
  options: SideOptions = {},
): Promise<LoadedAcross> {
  const goOn = async (before: SideLoad, wanted: LoadRequest, root?: Setup): Promise<LoadedAcross> => ({
    old: remainsOf(before, old),
    oldState: markState(before.database),
    current: await loadSide(current, wanted, root ? { ...before, setup: root } : before, options),
  });
  const named = [request.path, request.root ?? request.path];
  if (named.every((path) => !old.lacks(path) && !lacks(current, path))) {
    const before = await loadSide(old, request, undefined, options);
    if (isGood(before) && !old.lacks(before.setup.root) && !lacks(current, before.setup.root)) {
      const across = await goOn(before, request);
      if (isGood(across.current) && across.current.setup.root === before.setup.root) return across;
    }
  }
  // The sides differ in their roots, or one has errors. The new side then says what to load.
  const wanted = current?.lacks(request.path) && old.lacks(request.path) ? renamedSince(current, request) : request;
  const after = await loadSide(current, wanted, undefined, options);
  const before = await loadThroughRoot(old, wanted, after, current, options);
  if (before.isAbsent && after.isAbsent) throw new GitError(`${request.path} is on neither side`);
  return goOn(before, { ...wanted, root: after.setup.root }, after.setup);
}

/** Takes a load of the side `from` to a revision, through the same root under whatever name it has there. */
export async function loadThroughRoot(
  revision: Revision,
  request: LoadRequest,
  earlier: LoadResult,
  from: Side,
  options: SideOptions = {},
): Promise<SideLoad> {
  const { root } = earlier.setup;
  const former = revision.lacks(root) ? formerPath(revision, root, from) : undefined;
  const path = former === undefined ? root : spelledLike(root, former);
  const moved = { ...earlier, setup: { ...earlier.setup, root: path } };
  return loadSide(revision, { ...request, path, root: path }, moved, options);
}

async function loadSide(
  side: Side,
  request: LoadRequest,
  earlier: LoadResult | undefined,
  options: SideOptions,
): Promise<SideLoad> {
  const root = earlier?.setup.root ?? (request.root || request.path);
  const isAbsent = lacks(side, root);
  const reader = isAbsent ? new MemoryReader({ [root]: "" }, readerOf(side)) : readerOf(side);
  const own = { ...options, reader, isUpdatable: true };
  let wanted = withOwnVersion(side, request, earlier?.setup);
  let loaded = await (earlier ? updateDatabase(earlier, wanted, own) : loadDatabase(wanted, own));
  if (side && (await disownHiding(side, loaded.setup.root, wanted))) loaded = await updateDatabase(loaded, wanted, own);
  while (side && options.discovery !== false) {
    const mended = withOwnFolder(side, withOwnVersion(side, wanted, loaded.setup), loaded.setup);
    const isSameVersion = (mended.llvmVersion ?? loaded.setup.llvmVersion) === loaded.setup.llvmVersion;
    if (isSameVersion && mended.includeDirs === wanted.includeDirs) break;
    const { versionFile } = loaded.setup;
    loaded = await updateDatabase(loaded, (wanted = mended), own);
    loaded = { ...loaded, setup: { versionFile, ...loaded.setup } };
  }
  return { ...loaded, setup: { versionFile: side && earlier?.setup.versionFile, ...loaded.setup }, isAbsent };
}

function withOwnVersion(side: Side, request: LoadRequest, setup: Setup | undefined): LoadRequest {
  if (!side || request.llvmVersion !== undefined || setup?.versionFile === undefined) return request;
  return { ...request, llvmVersion: versionAt(side, setup.versionFile)?.major };
}

function withOwnFolder(side: Revision, request: LoadRequest, { missingInclude, includeDirs }: Setup): LoadRequest {
  const folder = missingInclude && folderHolding(side, missingInclude.name);
  const known = includeDirs.map(({ path }) => path);
  return folder === undefined || known.includes(folder) ? request : { ...request, includeDirs: [...known, folder] };
}

/** The user names a file as the working tree does. */
function renamedSince(revision: Revision, request: LoadRequest): LoadRequest {
  const former = formerPath(revision, request.path, undefined);
  return former === undefined ? request : { ...request, path: spelledLike(request.path, former) };
}

export function remainsOf({ setup, isAbsent, database }: SideLoad, revision: Revision): OldSide {
  const { diagnostics, sources } = database.context;
  const errors = diagnostics.all.filter(({ severity }) => severity === "error");
  return { setup, isAbsent, errors, sources, borrowed: borrowedBy({ database }, revision) };
}

export function borrowedBy({ database }: Pick<LoadResult, "database">, revision: Revision): string[] {
  return pathsOf(database).filter((path) => revision.borrowed.has(revision.identify(path)));
}

export function isGood({ database }: LoadResult): boolean {
  return database.context.diagnostics.errorCount === 0;
}

function lacks(side: Side, path: string): boolean {
  return side ? side.lacks(path) : statOf(path) === undefined;
}

function readerOf(side: Side): FileReader {
  return side ?? new DiskReader();
}
