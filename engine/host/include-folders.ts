import { dirname, isAbsolute, join } from "node:path";
import type { FileReader } from "../context/context.ts";
import type { Limits } from "../context/limits.ts";
import type { CandidateFolders } from "./candidate-folders.ts";
import { scanIncludes } from "./include-scan.ts";
import type { IncludeDir } from "./setup.ts";
import { detectVersion } from "./version.ts";

export interface Files {
  readonly reader: FileReader;
  readonly limits: Limits;
}

export interface DiscoveredFolders {
  /** Those that hold an include which the explicit folders do not, in the order of searching. */
  readonly folders: readonly IncludeDir[];
  /** For each include that is nowhere, the discovered folders that were tried. */
  readonly missing: ReadonlyMap<string, readonly string[]>;
}

/** Follows a root's includes ahead of the load. While the explicit folders suffice, it looks nowhere else. */
export async function discoverIncludeFolders(
  root: string,
  explicit: readonly string[],
  llvmVersion: number | undefined,
  { reader, limits }: Files,
): Promise<DiscoveredFolders> {
  const exists = (path: string): boolean => reader.read(path, limits).kind !== "missing";
  const used = new Map<string, IncludeDir>();
  const missing = new Map<string, string[]>();
  let candidates: CandidateFolders | undefined;

  const find = async (name: string, includer: string): Promise<string | undefined> => {
    const known = [name, ...explicit.map((folder) => join(folder, name))].find(exists);
    if (known !== undefined || isAbsolute(name)) return known;
    if (!candidates) {
      const { CandidateFolders } = await import("./candidate-folders.ts");
      candidates = await CandidateFolders.around(root, llvmVersion ?? detectVersion([dirname(root)])?.major);
    }
    const tried: string[] = [];
    for (const folder of candidates.for(name, includer)) {
      if (exists(join(folder.path, name))) {
        candidates.noteUsed(folder);
        if (!used.has(folder.path)) used.set(folder.path, folder);
        return join(folder.path, name);
      }
      tried.push(folder.path);
    }
    missing.set(name, tried);
    return undefined;
  };

  const files = [root];
  const names = new Set<string>();
  let bytes = 0;
  for (const file of files) {
    const result = reader.read(file, limits);
    if (result.kind !== "text") continue;
    // Past a limit the load refuses anyway.
    if ((bytes += result.text.length) > limits.totalSourceBytes) break;
    for (const { name } of scanIncludes(result.text)) {
      if (names.has(name) || missing.size > limits.errors) continue;
      names.add(name);
      const path = await find(name, file);
      if (path !== undefined) files.push(path);
    }
  }
  return {
    folders: [...used.values()].sort((left, right) => candidates!.rankOf(left) - candidates!.rankOf(right)),
    missing,
  };
}
