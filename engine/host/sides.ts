// The two sides of a comparison are loaded alike: each from its own tree, and through the same root.
import { basename, dirname, join, relative } from "node:path";
import { isInside } from "../is-inside.ts";
import { entriesOf, realPath, spelledLike, statOf } from "./folders.ts";
import { installedFolders } from "./installed.ts";
import { isLlvmCheckout } from "./llvm-checkout.ts";
import { Project } from "./project.ts";
import type { LoadRequest, Setup } from "./setup.ts";

/** A side that has been loaded. */
export interface Side {
  readonly setup: Setup;
  readonly files: readonly string[];
}

/** The trees of two files, and the way from a place in the other's to the same place in one's own. */
class Trees {
  /** Whether the two are whole projects, rather than folders that may share files. */
  readonly areApart: boolean;
  private readonly own: string;
  private readonly other: string;

  constructor(
    private readonly file: string,
    otherFile: string,
  ) {
    let [own, other] = [file, otherFile].map((path) => realPath(dirname(path)));
    const [project, otherProject] = [new Project(own), new Project(other)];
    this.areApart = !project.isLoose && !otherProject.isLoose && project.top !== otherProject.top;
    const areCheckouts = isLlvmCheckout(project.top) && isLlvmCheckout(otherProject.top);
    if (this.areApart && areCheckouts) [own, other] = [project.top, otherProject.top];
    else
      while (own !== other && basename(own) === basename(other) && dirname(own) !== own)
        [own, other] = [dirname(own), dirname(other)];
    [this.own, this.other] = [own, other];
  }

  /** Where one's own tree has this place. Nothing unless the path is in the other tree, or in a third LLVM checkout. */
  counterpart(path: string): string | undefined {
    const { own, other } = this;
    const real = realPath(path);
    // One tree may lie inside the other, as a worktree often does.
    if (isInside(own, real) && !(isInside(other, real) && other.length > own.length)) return undefined;
    const third = this.areApart && isLlvmCheckout(own) ? new Project(real).top : undefined;
    const top = isInside(other, real) ? other : third !== undefined && isLlvmCheckout(third) ? third : undefined;
    return top && spelledLike(this.file, join(own, relative(top, real)));
  }
}

/** A request whose folders and root were given for both sides, with those in the other's tree moved to its own. */
export function inOwnTree(request: LoadRequest, otherPath: string): LoadRequest {
  const trees = new Trees(request.path, otherPath);
  const borrowedDirs: string[] = [];
  const includeDirs = (request.includeDirs ?? []).flatMap((folder) => {
    const own = trees.counterpart(folder);
    if (own === undefined) return [folder];
    // A submodule that was never fetched is an empty folder.
    const moved = entriesOf(own).length > 0 ? [own] : [];
    if (!trees.areApart) return [...moved, folder];
    if (moved.length === 0) borrowedDirs.push(folder);
    return moved;
  });
  const root = request.root && (ifFile(trees.counterpart(request.root)) ?? request.root);
  return { ...request, root, includeDirs, compared: { borrowedDirs } };
}

/** The request for the other side of an open file. It has its own choices first, and then the open file's. */
export function requestLike(open: LoadRequest, own: LoadRequest): LoadRequest {
  const { includeDirs = [], compared } = inOwnTree({ path: own.path, includeDirs: open.includeDirs }, open.path);
  const llvmVersion = own.llvmVersion ?? open.llvmVersion;
  return { ...own, includeDirs: [...(own.includeDirs ?? []), ...includeDirs], llvmVersion, compared };
}

/** The root through which to load `side` again so that it matches `other`, if it needs one and its tree has one. */
export function rootToMatch({ setup }: Side, { setup: other }: Side): string | undefined {
  if (other.root === other.opened) return undefined;
  const wanted = isSame(setup.opened, other.opened)
    ? other.root
    : ifFile(new Trees(setup.opened, other.opened).counterpart(other.root));
  return wanted === undefined || isSame(wanted, setup.root) ? undefined : wanted;
}

/** Why the difference between two sides would not be that of their files, if it would not. */
export function mismatchOf(left: Side, right: Side): string | undefined {
  return mismatchOfOne(left, right) ?? mismatchOfOne(right, left);
}

function mismatchOfOne(side: Side, other: Side): string | undefined {
  const [{ opened, root }, theirs] = [side.setup, other.setup];
  if (root !== opened) {
    const ownRoot = new Trees(theirs.opened, opened).counterpart(root) ?? root;
    if (theirs.root === theirs.opened && !isSame(ownRoot, theirs.root))
      return `${opened} is loaded through ${root}, but ${theirs.opened} is loaded alone, so the root's records would count as changes; compare two roots`;
    if (isSame(root, theirs.root) && !side.files.some((file) => isSame(file, opened)))
      return `both sides would be ${root}, which does not include ${opened}`;
  }
  for (const install of side.setup.includeDirs.filter(({ origin }) => origin === "installed")) {
    const names = side.files.filter((file) => isInside(install.path, file)).map((file) => relative(install.path, file));
    const rival = theirs.includeDirs.find(
      ({ path, origin }) =>
        origin !== "installed" && origin !== "explicit" && names.some((name) => statOf(join(path, name))),
    );
    if (rival)
      return `${opened} takes LLVM's headers from an install, but ${theirs.opened} from ${rival.path}; give both the same include folder`;
  }
  return undefined;
}

/** A file that a piped side included, and that need not be of the pipe's revision. An install has no revisions. */
export function fileOfOtherRevision({ setup, files }: Side, ownFolders: readonly string[]): string | undefined {
  const safe = [...ownFolders.map(realPath), ...installedFolders(undefined)];
  const stranger = files.find(
    (file) => file !== setup.opened && !safe.some((folder) => isInside(folder, realPath(file))),
  );
  return stranger ?? (ownFolders.length === 0 ? setup.missingInclude?.name : undefined);
}

export function isSame(left: string, right: string): boolean {
  return realPath(left) === realPath(right);
}

function ifFile(path: string | undefined): string | undefined {
  return path !== undefined && statOf(path)?.isFile() ? path : undefined;
}
