import { dirname, join, relative, resolve, sep } from "node:path";
import { memoize } from "../../context/memoize.ts";
import { foldersUpFrom, isFolder, realPath, statOf } from "../folders.ts";
import { Contents } from "./contents.ts";
import { parseTree, readObjects, type GitObject, type Tree } from "./objects.ts";
import { git, GitError, linesOf, tryGit } from "./run.ts";

export interface Commit {
  readonly id: string;
  readonly parents: readonly string[];
  readonly subject: string;
  readonly author: string;
  /** When it was committed, in seconds. */
  readonly time: number;
}

/** A long history would otherwise keep every folder of every commit. */
const MAX_TREES = 20_000;

export function short(commit: string): string {
  return commit.slice(0, 10);
}

/** A working tree with its objects. It remembers what it has read, so make a new one to see a later `HEAD`. */
export class Repository {
  readonly contents: Contents = new Contents(this);
  private readonly trees = new Map<string, Tree>();
  private headCommit: { readonly id: string | undefined } | undefined;

  /** The submodule that is checked out at this name, if one is. */
  readonly submodule = memoize((name: string): Repository | null => {
    const folder = this.pathOf(name);
    return statOf(join(folder, ".git")) ? new Repository(folder) : null;
  });

  /** @param home Where git runs. A submodule that has left the working tree has only its folder of objects. */
  private constructor(
    readonly top: string,
    readonly home = top,
  ) {}

  /** The innermost one that holds this file or folder, which need not exist. */
  static around(path: string): Repository {
    const folder = foldersUpFrom(isFolder(path) ? path : dirname(realPath(path))).find(isFolder) ?? path;
    const { status, output, complaint } = tryGit(folder, ["rev-parse", "--show-toplevel"]);
    if (status === 0) return new Repository(realPath(linesOf(output)[0]));
    const isOutside = complaint.startsWith("not a git repository (");
    throw new GitError(
      isOutside ? `${path} is not in a git repository` : `git cannot be used on ${path}: ${complaint}`,
    );
  }

  /** Nothing before the first commit. */
  get head(): string | undefined {
    return (this.headCommit ??= { id: this.find("HEAD") }).id;
  }

  /** The full id of the commit that a user's words name. */
  resolve(revision: string): string {
    const id = this.find(revision);
    if (id !== undefined) return id;
    if (revision === "HEAD") throw new GitError(`the repository at ${this.top} has no commit yet`);
    throw new GitError(`'${revision}' names no commit in the repository at ${this.top}`);
  }

  mergeBase(left: string, right: string): string {
    const [id] = linesOf(git(this.home, ["merge-base", this.resolve(left), this.resolve(right)], "", 1));
    if (id === undefined) throw new GitError(`'${left}' and '${right}' have no common ancestor in this clone`);
    return id;
  }

  commit(id: string): Commit {
    return this.firstListed([id])!;
  }

  /** Where a shallow clone ends, a commit has parents that git does not list. */
  hasParents(id: string): boolean {
    return /^tree \w+\nparent /.test(this.object(id, `the commit ${id}`).bytes.toString("latin1"));
  }

  /** The first commit from `start` on, by first parents, that changes one of these names. */
  lastChange(start: string, names: Iterable<string>, excluded?: string): Commit | undefined {
    // Git takes a line at a time.
    const paths = Array.from(names, (name) => (/[\r\n]/.test(name) || name === "" ? "." : `:(literal)${name}`));
    return this.firstListed([start, ...(excluded ? [`^${excluded}`] : []), "--", ...paths]);
  }

  /** What is kept of a submodule that a commit has at this name, and that was moved or removed since. */
  formerSubmodule(name: string, commit: string): Repository | undefined {
    const words = ["config", "-z", "--blob", `${commit}:.gitmodules`, "--get-regexp", "^submodule\\..*\\.path$"];
    const setting = linesOf(tryGit(this.home, words).output, "\0").find((each) => each.endsWith(`\n${name}`));
    if (setting === undefined) return undefined;
    const module = `modules/${setting.slice("submodule.".length, -`.path\n${name}`.length)}`;
    const home = resolve(this.home, linesOf(git(this.home, ["rev-parse", "--git-path", module]))[0]);
    return isFolder(home) ? new Repository(this.pathOf(name), home) : undefined;
  }

  /** @param what Its description, for the error if it is missing. */
  object(name: string, what: string): GitObject {
    const [object] = readObjects(this.home, [name]);
    if (object) return object;
    throw new GitError(`the repository at ${this.top} lacks ${what}, as a partial or shallow clone may; fetch it`);
  }

  /** @param name The id of a tree, or a commit's with `^{tree}`. */
  tree(name: string, what: string): Tree {
    if (!this.trees.has(name)) this.trees.set(name, parseTree(this.object(name, what)));
    return this.trees.get(name)!;
  }

  /** Reads in one go the trees that `tree` would read one by one. Only a saving: a fault shows later. */
  readAhead(commit: string, folders: readonly string[]): void {
    if (this.trees.size > MAX_TREES) this.trees.clear();
    const names = [`${commit}^{tree}`, ...folders.flatMap((name) => (/[\r\n]/.test(name) ? [] : `${commit}:${name}`))];
    readObjects(this.home, names).forEach((object, index) => {
      if (object?.type !== "tree") return;
      const key = index === 0 ? names[0] : object.id;
      if (!this.trees.has(key)) this.trees.set(key, parseTree(object));
    });
  }

  /** The paths that a sparse checkout does not have on the disk, although nobody deleted them. */
  leftOut(): Set<string> {
    const lines = linesOf(git(this.home, ["ls-files", "-z", "-t"]), "\0");
    return new Set(lines.flatMap((line) => (line.startsWith("S ") ? this.pathOf(line.slice(2)) : [])));
  }

  /** Whether it is in the index, committed or not. */
  tracks(path: string): boolean {
    return git(this.home, ["ls-files", "-z", "--", `:(literal)${this.nameOf(path)}`], "", 128).length > 0;
  }

  ignores(path: string): boolean {
    return tryGit(this.home, ["check-ignore", "--no-index", "-z", "--stdin"], `./${this.nameOf(path)}\0`).status === 0;
  }

  /** Git's name for a path in the working tree. */
  nameOf(path: string): string {
    return relative(this.top, path).replaceAll(sep, "/");
  }

  pathOf(name: string): string {
    return join(this.top, name);
  }

  private find(revision: string): string | undefined {
    // Git would take these for an option or an exclusion.
    if (/^[-^]|\0/.test(revision)) return undefined;
    const verify = (name: string): string | undefined => {
      const { status, output } = tryGit(this.home, ["rev-parse", "--verify", "--quiet", name]);
      return status === 0 ? /^[\da-f]+$/.exec(output.toString().trim())?.[0] : undefined;
    };
    // In `:/words`, a suffix would count among the words.
    const object = revision.startsWith(":/") ? verify(revision) : revision;
    return object && verify(`${object}^{commit}`);
  }

  private firstListed(lines: readonly string[]): Commit | undefined {
    const words = ["rev-list", "--max-count=1", "--first-parent", "--encoding=UTF-8", "--format=%P%n%ct%n%an%n%s"];
    const [head, parents, time, author, subject = ""] = linesOf(
      git(this.home, [...words, "--stdin"], `${lines.join("\n")}\n`),
    );
    if (head === undefined) return undefined;
    return { id: head.split(" ")[1], parents: parents.split(" ").filter(Boolean), time: Number(time), author, subject };
  }
}
