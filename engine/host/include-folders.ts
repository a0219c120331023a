import { dirname, isAbsolute, resolve, sep } from "node:path";
import type { Limits } from "../context/limits.ts";
import type { CachingReader } from "./caching-reader.ts";
import type { CandidateFolders } from "./candidate-folders.ts";
import { scanIncludes } from "./include-scan.ts";
import type { IncludeDir } from "./setup.ts";
import { detectVersion } from "./version.ts";

export interface Files {
  readonly reader: CachingReader;
  readonly limits: Limits;
}

export interface DiscoveredFolders {
  /** Those that hold an include which the explicit folders do not, in the order of searching. */
  readonly folders: readonly IncludeDir[];
  /** For each include that is nowhere, the discovered folders that were tried. */
  readonly missing: ReadonlyMap<string, readonly string[]>;
  /** Files of the working folder that only share a name with the root's includes, and that the load must not see. */
  readonly impostors: readonly string[];
}

/** Follows a root's includes ahead of the load. While the explicit folders suffice, it looks nowhere else. */
export async function discoverIncludeFolders(
  root: string,
  explicit: readonly string[],
  llvmVersion: number | undefined,
  files: Files,
): Promise<DiscoveredFolders> {
  const search = new IncludeSearch(root, explicit, files);
  if (search.findsEverything()) return { folders: [], missing: new Map(), impostors: [] };
  const { CandidateFolders } = await import("./candidate-folders.ts");
  const candidates = await CandidateFolders.around(root, llvmVersion ?? detectVersion([dirname(root)])?.major);
  return search.discover(candidates);
}

class IncludeSearch {
  constructor(
    private readonly root: string,
    private readonly explicit: readonly string[],
    private readonly files: Files,
  ) {}

  /** As llvm-tblgen searches: the working folder, then the explicit ones. */
  findsEverything(): boolean {
    let isComplete = true;
    this.follow((name) => {
      const path = isComplete ? (this.existing(name) ?? this.inExplicit(name)) : undefined;
      isComplete &&= path !== undefined || isAbsolute(name);
      return path;
    });
    return isComplete;
  }

  /** The working folder comes last here. It may be the same folder of another checkout, and the two must not mix. */
  discover(candidates: CandidateFolders): DiscoveredFolders {
    const used = new Map<string, IncludeDir>();
    const missing = new Map<string, string[]>();
    const impostors: string[] = [];
    const isAtHome = resolve(dirname(this.root)) === resolve(".");
    this.follow((name, includer) => {
      const here = this.existing(name);
      if (isAbsolute(name) || (isAtHome && here !== undefined)) return here;
      let path = this.inExplicit(name);
      const tried: string[] = [];
      for (const folder of path === undefined ? candidates.for(name, includer) : []) {
        if (here !== undefined && folder.origin === "installed") break;
        path = this.existing(inFolder(folder.path, name));
        if (path !== undefined) {
          candidates.noteUsed(folder);
          if (!used.has(folder.path)) used.set(folder.path, folder);
          break;
        }
        tried.push(folder.path);
      }
      if (path === undefined && here === undefined) missing.set(name, tried);
      if (path !== undefined && here !== undefined) impostors.push(name);
      return path ?? here;
    });
    const folders = [...used.values()].sort((left, right) => candidates.rankOf(left) - candidates.rankOf(right));
    return { folders, missing, impostors };
  }

  /** Calls `find` once for each name that the root, or a file that was found, includes. */
  private follow(find: (name: string, includer: string) => string | undefined): void {
    const { reader, limits } = this.files;
    const queue = [this.root];
    const names = new Set<string>();
    let bytes = 0;
    let failures = 0;
    for (const file of queue) {
      const result = reader.read(file, limits);
      if (result.kind !== "text") continue;
      // Past a limit the load refuses anyway.
      if ((bytes += result.text.length) > limits.totalSourceBytes) return;
      for (const { name } of scanIncludes(result.text)) {
        if (names.has(name)) continue;
        names.add(name);
        const path = find(name, file);
        if (path !== undefined) queue.push(path);
        else if (++failures > limits.errors) return;
      }
    }
  }

  private inExplicit(name: string): string | undefined {
    return this.explicit.map((folder) => inFolder(folder, name)).find((path) => this.existing(path));
  }

  private existing(path: string): string | undefined {
    return this.files.reader.read(path, this.files.limits).kind === "missing" ? undefined : path;
  }
}

/** Spelled as the load spells it, so that the file is read once. */
function inFolder(folder: string, name: string): string {
  return /(?:^|[\\/])$/.test(folder) ? folder + name : folder + sep + name;
}
