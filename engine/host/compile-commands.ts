import { basename, dirname, join, resolve } from "node:path";
import { entriesOf, foldersUpFrom, readSetupFile, realPath, statOf } from "./folders.ts";

const FILE_NAME = "tablegen_compile_commands.yml";
const BUILD_LIKE = /build|^out$|^obj|debug|release/i;
/** In a folder with more entries than this, only those named like a build folder are looked into. */
const FEW_ENTRIES = 100;

interface Command {
  readonly filepath: string;
  readonly includes: string;
}

/**
 * The include folders that a nearby build gives this file, merged over its entries. A file that the build does not
 * list gets those of the files beside it.
 */
export async function compileCommandFolders(root: string): Promise<string[]> {
  const file = realPath(root);
  for (const listing of nearbyListings(dirname(root))) {
    const build = dirname(listing);
    const commands = await readCommands(listing, [basename(file), basename(dirname(file))]);
    const fileOf = (command: Command): string => realPath(resolve(build, command.filepath));
    const own = commands.filter((command) => fileOf(command) === file);
    const chosen = own.length > 0 ? own : commands.filter((command) => dirname(fileOf(command)) === dirname(file));
    const folders = chosen.flatMap(({ includes }) => includes.split(";").filter(Boolean));
    if (folders.length > 0) return [...new Set(folders.map((folder) => resolve(build, folder)))];
  }
  return [];
}

/** Nearest first, and the latest of those equally near. */
function* nearbyListings(start: string): Generator<string> {
  for (const folder of foldersUpFrom(start)) {
    const children = subfolders(folder);
    const grandchildren = children.filter((child) => BUILD_LIKE.test(basename(child))).flatMap(subfolders);
    yield* [folder, ...children, ...grandchildren]
      .map((build) => join(build, FILE_NAME))
      .map((path) => ({ path, stats: statOf(path) }))
      .filter(({ stats }) => stats !== undefined)
      .sort((left, right) => right.stats!.mtimeMs - left.stats!.mtimeMs)
      .map(({ path }) => path);
  }
}

function subfolders(folder: string): string[] {
  const entries = entriesOf(folder).filter((entry) => !entry.isFile());
  return entries
    .filter(({ name }) => entries.length <= FEW_ENTRIES || BUILD_LIKE.test(name))
    .map(({ name }) => join(folder, name));
}

/** A build lists thousands of files, so only the documents that mention one of `words` are parsed. */
async function readCommands(listing: string, words: readonly string[]): Promise<Command[]> {
  const documents = (readSetupFile(listing) ?? "").split(/^\uFEFF?---.*/m);
  const relevant = [...new Set(documents)].filter((text) => words.some((word) => text.includes(word)));
  if (relevant.length === 0) return [];
  const { parse } = await import("yaml");
  return relevant.flatMap((text) => {
    try {
      const { filepath, includes } = parse(text, { logLevel: "error" }) as Partial<Command>;
      return typeof filepath === "string" && typeof includes === "string" ? [{ filepath, includes }] : [];
    } catch {
      // A build that was interrupted leaves a cut document. The others are still good.
      return [];
    }
  });
}
