import { dirname, join, resolve } from "node:path";
import { checkoutFolders, projectFolders } from "./checkout.ts";
import { compileCommandFolders } from "./compile-commands.ts";
import { foldersUpFrom, realPath, spelledLike, statOf } from "./folders.ts";
import { installedFolders } from "./installed.ts";
import type { IncludeDir, IncludeOrigin } from "./setup.ts";

/** The folders in which an include may be found when the explicit ones do not have it. */
export class CandidateFolders {
  private installed: readonly string[] | undefined;

  private constructor(
    private readonly root: string,
    private readonly nearby: readonly IncludeDir[],
    private readonly wantedVersion: number | undefined,
  ) {}

  static async around(root: string, wantedVersion: number | undefined): Promise<CandidateFolders> {
    // A link has two homes.
    const homes = [resolve(dirname(root)), dirname(realPath(root))];
    const nearby = [
      ...labelled("compile-commands", await compileCommandFolders(root)),
      ...labelled("own-folder", homes),
      ...labelled("checkout", [...new Set(homes)].flatMap(checkoutFolders)),
    ];
    return new CandidateFolders(root, nearby, wantedVersion);
  }

  /** In the order of searching. */
  *for(name: string, includer: string): Generator<IncludeDir> {
    const seen = new Set<string>();
    for (const { path, origin } of this.withRepeats(name, includer)) {
      if (!seen.has(path)) yield { path: spelledLike(this.root, path), origin };
      seen.add(path);
    }
  }

  /** Headers of two versions must not mix, so the first install that has a file is the only one from then on. */
  noteUsed(folder: IncludeDir): void {
    if (folder.origin === "installed") this.installed = [resolve(folder.path)];
  }

  /** Folders that were found by the include's name, and installs, come last. */
  rankOf(folder: IncludeDir): number {
    const index = this.nearby.findIndex(({ path }) => path === resolve(folder.path));
    return index >= 0 ? index : this.nearby.length + Number(folder.origin === "installed");
  }

  private *withRepeats(name: string, includer: string): Generator<IncludeDir> {
    yield* this.nearby;
    yield* labelled("checkout", [resolve(dirname(includer))]);
    // Projects that build with Bazel name includes from their top. A bare name says too little to look that far.
    const above = (name.includes("/") ? foldersUpFrom : projectFolders)(dirname(this.root));
    const holders = above.filter((folder) => statOf(join(folder, name))?.isFile());
    yield* labelled("checkout", holders);
    yield* labelled("installed", (this.installed ??= installedFolders(this.wantedVersion)));
  }
}

function labelled(origin: IncludeOrigin, paths: readonly string[]): IncludeDir[] {
  return paths.map((path) => ({ path, origin }));
}
