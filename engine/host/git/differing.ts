import { extname } from "node:path";
import type { ReadResult } from "../../context/context.ts";
import { DEFAULT_LIMITS } from "../../context/limits.ts";
import { DiskReader } from "../disk-reader.ts";
import type { RevisionRange } from "./range.ts";
import type { Repository } from "./repository.ts";
import { git, linesOf } from "./run.ts";

/**
 * The files with these extensions that were added, deleted or edited. It compares contents, since `git status` would
 * run the repository's filters, and overlooks what the index is told to assume unchanged.
 */
export function differingPaths({ old, current }: RevisionRange, extensions: readonly string[]): string[] {
  const paths = [...old.files(extensions), ...(current?.files(extensions) ?? workingFiles(old.repository, extensions))];
  const disk = new DiskReader();
  for (const revision of [old, current]) revision?.readAhead(paths);
  return [...new Set(paths)].filter((path) => {
    if (current) return old.idOf(path) !== current.idOf(path);
    const before = old.has(path) ? textOf(old.read(path, DEFAULT_LIMITS)) : undefined;
    return before !== textOf(disk.read(path, DEFAULT_LIMITS));
  });
}

function textOf(result: ReadResult): string | undefined {
  return result.kind === "text" ? result.text : undefined;
}

/** Tracked or not, but not ignored. */
function workingFiles(repository: Repository, extensions: readonly string[]): string[] {
  const list = (...words: string[]): string[] => linesOf(git(repository.top, ["ls-files", "-z", ...words]), "\0");
  const staged = list("--stage");
  const nameIn = (line: string): string => line.slice(line.indexOf("\t") + 1);
  const submodules = staged.flatMap((line) => (line.startsWith("160000") && repository.submodule(nameIn(line))) || []);
  return [
    ...[...staged.map(nameIn), ...list("--others", "--exclude-standard")]
      .filter((name) => extensions.includes(extname(name).toLowerCase()))
      .map((name) => repository.pathOf(name)),
    ...submodules.flatMap((submodule) => workingFiles(submodule, extensions)),
  ];
}
