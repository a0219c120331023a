import { lstatSync, readlinkSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join, parse, sep } from "node:path";
import type { FileReader, ReadResult } from "../../context/context.ts";
import { limitExceeded, type Limits } from "../../context/limits.ts";
import { isInside } from "../../is-inside.ts";
import { decodeSource } from "../decode.ts";
import { DiskReader } from "../disk-reader.ts";
import { entriesOf, foldersUpFrom, realPath, statOf } from "../folders.ts";
import { unreadableFile } from "../messages.ts";
import { kindOfMode, type Entry, type Tree } from "./objects.ts";
import type { Repository } from "./repository.ts";
import { git, linesOf } from "./run.ts";

const MAX_LINKS = 40;

/** Where a path leads, without links. */
interface Place {
  readonly path: string;
  /** What holds it: this revision, or a submodule's. Nothing outside the working tree. */
  readonly owner?: Revision;
  readonly entry?: Entry;
}

/** The files as a commit has them, at the paths that they have in the working tree. What git does not keep comes from the disk. */
export class Revision implements FileReader {
  /** The names in the commit on which all reads so far depend. */
  readonly consulted = new Set<string>();
  /** The files that were read from the disk. */
  readonly borrowed = new Set<string>();
  /** Of those, the ones that git neither tracks nor ignores. Each may as well be a later addition. */
  readonly doubtful = new Set<string>();
  /** Those that have turned out to be later additions. */
  readonly disowned = new Set<string>();
  private readonly disk = new DiskReader();
  private readonly places = new Map<string, Place>();
  private readonly submodules = new Map<string, Revision | undefined>();
  private readonly folders = new Set<string>();
  /** By path and id. Revisions that follow one another share these. */
  private readonly texts: Map<string, { readonly id: string; readonly result: ReadResult }>;
  private listing: ReadonlyMap<string, Entry> | undefined;
  private atHead: Revision | undefined;

  /** @param like A revision that has read much the same paths, which saves runs of git. */
  constructor(
    readonly repository: Repository,
    readonly commit: string,
    like?: Revision,
  ) {
    this.texts = like?.texts ?? new Map();
    if (like) repository.readAhead(commit, [...like.folders]);
  }

  read(path: string, limits: Limits): ReadResult {
    const place = this.find(path);
    const { owner, entry } = place;
    if (entry?.kind === "link") return { kind: "refused", reason: unreadableFile(path, "it is a loop of links") };
    if (entry?.kind === "folder") return { kind: "refused", reason: unreadableFile(path, "it is a folder") };
    if (owner && entry?.kind === "file") {
      if (this.texts.get(place.path)?.id !== entry.id)
        this.texts.set(place.path, { id: entry.id, result: decodeSource(owner.bytesOf(place.path, entry.id)) });
      const { result } = this.texts.get(place.path)!;
      const isTooLarge = result.kind === "text" && result.text.length > limits.fileBytes;
      return isTooLarge ? { kind: "refused", reason: limitExceeded(limits, "fileBytes") } : result;
    }
    const result = this.disk.read(place.path, limits);
    if (result.kind === "missing" || (owner && !this.isGenerated(place.path, owner))) return { kind: "missing" };
    this.borrowed.add(place.path);
    return result;
  }

  identify(path: string): string {
    return this.find(path).path;
  }

  /** Whether the commit itself has a file there. */
  has(path: string): boolean {
    return this.idOf(path) !== undefined;
  }

  hasFolder(path: string): boolean {
    return this.find(path).entry?.kind === "folder";
  }

  /** Whether a root would be missing beside a checkout. One that is only untracked is new; an ignored one is generated. */
  lacks(path: string): boolean {
    const { owner, entry, path: real } = this.find(path);
    if (entry) return false;
    return !statOf(real) || (owner !== undefined && !(owner.repository.ignores(real) && this.isGenerated(real, owner)));
  }

  idOf(path: string): string | undefined {
    const { entry } = this.find(path);
    return entry?.kind === "file" ? entry.id : undefined;
  }

  /** Spares a run of git for each folder on the way to these files. */
  readAhead(paths: readonly string[]): void {
    const { repository } = this;
    const folders = new Set([...new Set(paths.map((path) => dirname(path)))].flatMap(foldersUpFrom));
    const inside = [...folders].filter((folder) => folder !== repository.top && isInside(repository.top, folder));
    repository.readAhead(
      this.commit,
      inside.map((folder) => repository.nameOf(folder)),
    );
  }

  /** The paths of its files and links with one of these extensions, those of submodules included. */
  files(extensions: readonly string[]): string[] {
    return [...this.entries].flatMap(([name, entry]) => {
      if (entry.kind === "submodule") return this.submoduleAt(name, entry)?.files(extensions) ?? [];
      return extensions.includes(extname(name).toLowerCase()) ? this.repository.pathOf(name) : [];
    });
  }

  /** All but folders, by name. */
  private get entries(): ReadonlyMap<string, Entry> {
    return (this.listing ??= new Map(
      linesOf(git(this.repository.home, ["ls-tree", "-r", "-z", this.commit]), "\0").map((line) => {
        const tab = line.indexOf("\t");
        const [mode, , id] = line.slice(0, tab).split(" ");
        return [line.slice(tab + 1), { kind: kindOfMode(mode), id }];
      }),
    ));
  }

  /** Whether a file that only the disk has would be beside a checkout too, rather than being a later addition. */
  private isGenerated(path: string, owner: Revision): boolean {
    const { repository } = owner;
    const { head = owner.commit } = repository;
    if (head !== owner.commit && (owner.atHead ??= new Revision(repository, head)).has(path)) return false;
    if (repository.ignores(path)) return true;
    if (this.disowned.has(path) || repository.tracks(path)) return false;
    // A new file must not hide the one that this revision includes under that name.
    if (this.files([extname(path).toLowerCase()]).some((file) => basename(file) === basename(path))) return false;
    this.doubtful.add(path);
    return true;
  }

  private bytesOf(path: string, id: string): Buffer {
    const { repository } = this;
    const neighbours = (): string[] =>
      [...this.treeAt(dirname(path), this.find(dirname(path)).entry).keys()]
        .filter((name) => extname(name) === extname(path))
        .map((name) => repository.nameOf(join(dirname(path), name)));
    return repository.contents.read(repository.nameOf(path), id, neighbours);
  }

  /** Follows a path name by name, as the system would in a checkout. */
  private find(path: string, links = 0): Place {
    const absolute = isAbsolute(path) ? path : process.cwd() + sep + path;
    const known = this.places.get(absolute);
    if (known) return known;
    const { root, dir, base } = parse(absolute);
    const place = base === "" ? this.placeAt(realPath(root)) : this.step(this.find(dir, links), base, links);
    this.places.set(absolute, place);
    return place;
  }

  private step(folder: Place, name: string, links: number): Place {
    if (name === ".") return folder;
    if (name === "..") return this.find(dirname(folder.path), links);
    const path = join(folder.path, name);
    const { owner } = folder;
    if (!owner) return this.throughDisk(this.placeAt(path), links);
    if (folder.entry?.kind !== "folder") return this.throughDisk({ path, owner }, links);

    const entry = owner.treeAt(folder.path, folder.entry).get(name);
    if (owner === this && entry?.kind !== "folder") this.consulted.add(this.repository.nameOf(path));
    if (!entry) return this.throughDisk({ path, owner }, links);
    if (entry.kind === "submodule") {
      // One that was never fetched is an empty folder, or whatever has been put there.
      return owner.submoduleAt(owner.repository.nameOf(path), entry)?.placeAt(path) ?? { path };
    }
    if (entry.kind !== "link" || links > MAX_LINKS) return { path, owner, entry };
    return this.follow(path, owner.repository.object(entry.id, `the link ${path}`).bytes.toString(), links);
  }

  private placeAt(path: string): Place {
    if (path !== this.repository.top) return { path };
    return { path, owner: this, entry: { kind: "folder", id: `${this.commit}^{tree}` } };
  }

  /** For a name that no commit has: it may be a link, or another spelling on a disk that ignores case. */
  private throughDisk(place: Place, links: number): Place {
    const { path, owner, entry } = place;
    if (entry || links > MAX_LINKS) return place;
    const target = linkTarget(path);
    if (target !== undefined) return !owner || this.isGenerated(path, owner) ? this.follow(path, target, links) : place;
    const spelled = basename(realPath(path));
    const isRespelled =
      spelled !== basename(path) && (!owner || spelled.toLowerCase() === basename(path).toLowerCase());
    return isRespelled ? this.find(join(dirname(path), spelled), links + 1) : place;
  }

  private follow(link: string, target: string, links: number): Place {
    return this.find(isAbsolute(target) ? target : dirname(link) + sep + target, links + 1);
  }

  private treeAt(path: string, entry: Entry | undefined): Tree {
    const { repository, commit } = this;
    if (entry?.kind !== "folder") return new Map();
    const name = repository.nameOf(path);
    if (name !== "") this.folders.add(name);
    return repository.tree(entry.id, name === "" ? `the commit ${commit}` : `the folder ${name} of ${commit}`);
  }

  private submoduleAt(name: string, { id }: Entry): Revision | undefined {
    if (!this.submodules.has(name)) {
      const folder = this.repository.pathOf(name);
      const isUnfetched = statOf(folder) !== undefined && entriesOf(folder).length === 0;
      const repository = isUnfetched
        ? undefined
        : (this.repository.submodule(name) ?? this.repository.formerSubmodule(name, this.commit));
      this.submodules.set(name, repository && new Revision(repository, id));
    }
    return this.submodules.get(name);
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    return undefined;
  }
}
