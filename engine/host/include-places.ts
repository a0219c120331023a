import { basename, dirname, join, normalize, relative, resolve, sep } from "node:path";
import { isInside } from "../is-inside.ts";
import { foldersUpFrom, isFolder, isPipe, realPath } from "./folders.ts";
import { installedFolders } from "./installed.ts";
import { headerFolders, holdsLlvmHeaders, isLlvmCheckout } from "./llvm-checkout.ts";
import { Project } from "./project.ts";
import type { IncludeDir, IncludeOrigin } from "./setup.ts";

/** The folders in which a root's includes may be, beyond those that the user gave. Paths are absolute. */
export class IncludePlaces {
  readonly project: Project;
  /** The folders that the build and the layout suggest, whatever the include's name, in the order of searching. */
  readonly nearby: readonly IncludeDir[];
  /** The `include` folders that would be among those if they existed. */
  readonly absent: readonly string[];
  private readonly checkout: string | undefined;
  private installed: readonly string[] | undefined;

  constructor(
    root: string,
    private readonly explicit: readonly string[],
    listed: readonly string[],
    private readonly wantedVersion: number | undefined,
  ) {
    const homes = homesOf(root);
    const projects = homes.map((home) => new Project(home));
    this.project = projects.find(({ isLoose }) => !isLoose) ?? projects[0];
    const given = [...explicit, ...listed].map((folder) => new Project(folder).top).find(isLlvmCheckout);
    const nearest = projects.map((project) => project.nearestCheckout()).find(Boolean);
    this.checkout = isLlvmCheckout(this.project.top) ? nearest : (given ?? nearest);
    const inside = projects.flatMap(({ folders }) => folders.map(includeFolderOf));
    const outside = projects.flatMap(({ folders, reach }) => reach.slice(folders.length).map(includeFolderOf));
    const suggested = [...inside, ...(this.checkout ? headerFolders(this.checkout) : []), ...outside];
    this.absent = suggested.filter((folder) => !isFolder(folder));
    this.nearby = [
      ...labelled("compile-commands", listed),
      ...labelled("own-folder", homes),
      ...labelled("checkout", suggested.filter(isFolder)),
    ].filter(({ path }, index, all) => all.findIndex((each) => each.path === path) === index);
  }

  /** The project's LLVM: one checkout, or several with an equal claim, or none. */
  get checkouts(): readonly string[] {
    if (this.checkout) return [this.checkout];
    // A dependency's own copy of LLVM is not the project's.
    const all = this.project.contents.checkouts;
    const own = all.filter((each) => new Project(dirname(each)).top === this.project.top);
    return own.length > 0 ? own : all;
  }

  /** Projects that build with Bazel name includes from their top. A bare name says too little to look past it. */
  above(name: string): readonly string[] {
    return name.includes("/") ? this.project.reach : this.project.folders;
  }

  /** Whether only the LLVM checkout may have this include, so that a copy elsewhere must not stand in for it. */
  belongsToLlvm(name: string, includer: string): boolean {
    return this.checkouts.some((checkout) => {
      const isFromWithin = isInside(checkout, resolve(includer));
      if (!name.includes("/")) return isFromWithin;
      const folder = isFromWithin ? name.split("/")[0] : dirname(name);
      return headerFolders(checkout, name).some((headers) => isFolder(join(headers, folder)));
    });
  }

  /** Every folder of the project from which the name starts out well: it has the name's first part. */
  startingPoints(name: string): string[] {
    const [first, ...rest] = normalize(name).split(sep);
    const { folders, files } = this.project.contents;
    return (rest.length > 0 ? folders : files).filter((path) => basename(path) === first).map((path) => dirname(path));
  }

  /** None if the project has LLVM's headers itself, or was given them: two versions must not mix. */
  get installs(): readonly string[] {
    return (this.installed ??= this.hasLlvm() ? [] : installedFolders(this.wantedVersion));
  }

  private hasLlvm(): boolean {
    if (this.checkouts.length > 0) return true;
    const known = [...this.explicit, ...this.nearby.map(({ path }) => path)];
    return [...known, ...this.startingPoints("llvm/IR"), ...this.startingPoints("mlir/IR")].some(holdsLlvmHeaders);
  }
}

/** A link has two homes. A pipe has none, so the working folder stands in. */
export function homesOf(root: string): string[] {
  if (isPipe(root)) return [resolve(".")];
  return [...new Set([resolve(dirname(root)), dirname(realPath(root))])];
}

/** The paths at which `includer` would be, were `folder` in a copy of its tree. Both trees then have `subfolder`. */
export function mirrorImages(includer: string, folder: string, subfolder: string): string[] {
  const tops = foldersUpFrom(folder).filter((top) => !isInside(top, includer));
  return foldersUpFrom(dirname(includer)).flatMap((ownTop) =>
    tops
      .filter((top) => isFolder(join(ownTop, relative(top, folder), subfolder)))
      .map((top) => join(top, relative(ownTop, includer))),
  );
}

function includeFolderOf(folder: string): string {
  return basename(folder) === "include" ? folder : join(folder, "include");
}

function labelled(origin: IncludeOrigin, paths: readonly string[]): IncludeDir[] {
  return paths.map((path) => ({ path, origin }));
}
