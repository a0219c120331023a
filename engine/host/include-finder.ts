import { dirname, isAbsolute, resolve, sep } from "node:path";
import { isInside } from "../is-inside.ts";
import type { FileAccess } from "./caching-reader.ts";
import { isFolder, spelledLike } from "./folders.ts";
import { homesOf, mirrorImages, type IncludePlaces } from "./include-places.ts";
import { scanIncludes } from "./include-scan.ts";
import { headerFolders } from "./llvm-checkout.ts";
import { Project } from "./project.ts";
import type { IncludeDir, IncludeOrigin, LoadRequest } from "./setup.ts";

/** A folder, spelled for the user, and the include's path in it. */
export interface Fit extends IncludeDir {
  readonly file: string;
}

/** Why an include was not found. */
export interface Miss {
  readonly foldersTried: readonly string[];
  /** Different files that fit equally well. */
  readonly rivals: readonly Fit[];
  /** Files that fit, but belong to another copy of the project or of LLVM. */
  readonly passedOver: readonly Fit[];
}

/** Finds the includes of one load, in the order that docs/opening-files.md gives. */
export class IncludeFinder {
  readonly misses = new Map<string, Miss>();
  private readonly found = new Map<string, { readonly fit: Fit; readonly isForAll: boolean }>();
  private readonly given: readonly IncludeDir[];
  private install: string | undefined;

  /** Without `places`, only the folders that the user gave are searched. */
  constructor(
    private readonly root: string,
    private readonly request: LoadRequest,
    private readonly access: FileAccess,
    readonly places?: IncludePlaces,
  ) {
    // llvm-tblgen starts in the working folder. That is safe only where it holds the root's own files.
    const isAtHome = !request.compared && homesOf(root).includes(resolve("."));
    this.given = [...(isAtHome ? [""] : []), ...(request.includeDirs ?? [])].map((path) => ({
      path,
      origin: "explicit",
    }));
  }

  /** The discovered folders in which an include was found, in the order of searching. */
  get foldersUsed(): IncludeDir[] {
    const nearby = this.places?.nearby.map(({ path }) => path) ?? [];
    const rankOf = ({ path, origin }: IncludeDir): number =>
      nearby.includes(resolve(path)) ? nearby.indexOf(resolve(path)) : nearby.length + Number(origin === "installed");
    const fits = [...this.found.values()].map(({ fit }) => fit).filter(({ origin }) => origin !== "explicit");
    const folders = new Map(fits.map(({ path, origin }) => [path, { path, origin }]));
    return [...folders.values()].sort((left, right) => rankOf(left) - rankOf(right));
  }

  readonly find = (name: string, includer: string): string | undefined => {
    if (isAbsolute(name)) return name;
    const earlier = this.found.get(name);
    if (!earlier) return this.search(name, includer);
    // A build has one list of folders, so a name means one file in all of a load.
    const beside = earlier.isForAll ? undefined : this.fit(name, "checkout", dirname(includer));
    if (!beside || this.textOf(beside.file) === this.textOf(earlier.fit.file)) return earlier.fit.file;
    this.misses.set(name, { foldersTried: [], rivals: [earlier.fit, beside], passedOver: [] });
    return undefined;
  };

  /** Finds what the root includes, and so on, from the text alone. Stops at the first miss, and then gives false. */
  findAhead(): boolean {
    const queue = new Set([this.root]);
    let bytes = 0;
    for (const file of queue) {
      const text = this.textOf(file) ?? "";
      // Past a limit the load refuses anyway.
      if ((bytes += text.length) > this.access.limits.totalSourceBytes) break;
      for (const { name } of scanIncludes(text)) {
        const path = this.find(name, file);
        if (path !== undefined) queue.add(path);
        // A few may be under a false #ifdef.
        else if (!this.places || this.misses.size > this.access.limits.errors) return false;
      }
    }
    return this.misses.size === 0;
  }

  private search(name: string, includer: string): string | undefined {
    const miss = { foldersTried: [] as string[], rivals: [] as Fit[], passedOver: [] as Fit[] };
    for (const { origin, path } of [...this.given, ...(this.places?.nearby ?? [])]) {
      const fit = this.fit(name, origin, path);
      if (fit) return this.accept(name, fit, true);
      miss.foldersTried.push(origin === "explicit" ? path || "." : spelledLike(this.root, path));
    }
    for (const fits of this.places ? this.furtherFits(name, includer, this.places, miss) : []) {
      if (fits.length === 0) continue;
      if (fits.every(({ file }) => this.textOf(file) === this.textOf(fits[0].file) && this.exists(file)))
        return this.accept(name, fits[0], false);
      miss.rivals = fits;
      break;
    }
    this.misses.set(name, miss);
    return undefined;
  }

  /** Each step gives the files that fit equally well. A step costs more than the one before, and runs only if needed. */
  private *furtherFits(
    name: string,
    includer: string,
    places: IncludePlaces,
    miss: { foldersTried: string[]; passedOver: Fit[] },
  ): Generator<Fit[]> {
    const fitsIn = (origin: IncludeOrigin, folders: readonly string[]): Fit[] =>
      folders.flatMap((folder) => this.fit(name, origin, folder) ?? []);
    const tried = (folders: readonly string[]): readonly string[] => {
      miss.foldersTried.push(...folders.filter(isFolder).map((folder) => spelledLike(this.root, folder)));
      return folders;
    };
    for (const folder of [...tried([dirname(includer)]), ...places.above(name)]) yield fitsIn("checkout", [folder]);

    const held = places.checkouts.map((each) => fitsIn("checkout", tried(headerFolders(each, name))).at(0));
    const first = held.findIndex(Boolean);
    // A checkout that lacks the file disagrees with one that has it.
    const placeIn = (checkout: string): Fit =>
      this.place(name, "checkout", checkout + resolve(held[first]!.path).slice(places.checkouts[first].length));
    if (first >= 0) yield held.map((fit, index) => fit ?? placeIn(places.checkouts[index]));

    const belongsToLlvm = places.belongsToLlvm(name, includer);
    const ownOnly = (fits: readonly Fit[], isForeign = false): Fit[] =>
      fits.filter((fit) => {
        const isOwn = !isForeign && !belongsToLlvm && !this.isInCopy(fit, name, includer);
        if (!isOwn) miss.passedOver.push(fit);
        return isOwn;
      });
    // A whole checkout is too large to walk only to name what is passed over.
    if (!belongsToLlvm || !places.checkouts.includes(places.project.top))
      yield ownOnly(fitsIn("project", places.startingPoints(name)));
    for (const folder of this.request.compared?.borrowedDirs ?? []) yield fitsIn("other-side", tried([folder]));
    yield ownOnly(fitsIn("working-folder", ["."]), this.isWorkingFolderForeign(places.project));
    // Headers of two versions must not mix, so the first install that has a file is the only one from then on.
    for (const folder of this.install ? [this.install] : places.installs) yield fitsIn("installed", tried([folder]));
  }

  private isWorkingFolderForeign(project: Project): boolean {
    if (this.request.compared) return !isInside(".", this.root);
    const here = new Project(".");
    return project.isBounded && here.isBounded && here.top !== project.top;
  }

  /** Whether the file lies in another copy of the includer's tree: one with an includer of its own, in the same place. */
  private isInCopy(fit: Fit, name: string, includer: string): boolean {
    const { reader, limits } = this.access;
    return mirrorImages(resolve(includer), resolve(fit.path), dirname(name)).some((image) =>
      scanIncludes(reader.peek(image, limits) ?? "").some((each) => each.name === name),
    );
  }

  private accept(name: string, fit: Fit, isForAll: boolean): string {
    this.found.set(name, { fit, isForAll });
    if (fit.origin === "installed") this.install = fit.path;
    return fit.file;
  }

  private fit(name: string, origin: IncludeOrigin, folder: string): Fit | undefined {
    const place = this.place(name, origin, folder);
    return this.exists(place.file) ? place : undefined;
  }

  private place(name: string, origin: IncludeOrigin, folder: string): Fit {
    const path = origin === "explicit" ? folder : spelledLike(this.root, folder);
    const isHere = path === "" || (path === "." && origin !== "explicit");
    // Not `join`, which would resolve `..` without regard to symbolic links.
    return { path, origin, file: isHere ? name : /[\\/]$/.test(path) ? path + name : path + sep + name };
  }

  private exists(path: string): boolean {
    return this.access.reader.read(path, this.access.limits).kind !== "missing";
  }

  private textOf(path: string): string | undefined {
    const result = this.access.reader.read(path, this.access.limits);
    return result.kind === "text" ? result.text : undefined;
  }
}
