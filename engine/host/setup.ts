/** What a user asks to open. Whatever it leaves out is discovered. */
export interface LoadRequest {
  /** A .td file, root or not, or a .ll file. */
  readonly path: string;
  /** The file to evaluate, when the user has chosen one. Equal to `path`, it means "open this file alone". */
  readonly root?: string;
  /** Searched before any discovered folder. */
  readonly includeDirs?: readonly string[];
  readonly defines?: readonly string[];
  /** A major version. */
  readonly llvmVersion?: number;
  /** Which dump of a log of passes, from 1. The first that is a whole module when left out. */
  readonly dump?: number;
  /** Set for a side of a comparison. The working folder then gets no precedence, as it may be the other side's. */
  readonly compared?: {
    /** Folders of the other side's project that this one lacks, such as a build's. They come after its own files. */
    readonly borrowedDirs: readonly string[];
  };
}

/** Where an include folder came from, in the order of searching. */
export type IncludeOrigin =
  | "explicit"
  | "compile-commands"
  | "own-folder"
  | "checkout"
  | "project"
  | "other-side"
  | "working-folder"
  | "installed";

export interface IncludeDir {
  readonly path: string;
  readonly origin: IncludeOrigin;
}

/** How a file was loaded, with everything that was discovered. */
export interface Setup {
  /** The file that was asked for, as the load's sources name it. */
  readonly opened: string;
  /** The file that was evaluated: `opened`, or a root that includes it. */
  readonly root: string;
  /** The other roots that include `opened`, likeliest first. Empty when `opened` is the root: see `rootsToOffer`. */
  readonly otherRoots: readonly string[];
  /** The explicit folders, then the discovered ones in which an include was found. */
  readonly includeDirs: readonly IncludeDir[];
  readonly defines: readonly string[];
  readonly llvmVersion: number;
  readonly versionOrigin: "explicit" | "detected" | "default";
  /** The file that states a detected version. */
  readonly versionFile?: string;
  /** The first include that was not found. */
  readonly missingInclude?: MissingInclude;
}

export interface MissingInclude {
  /** As written in the `include`. */
  readonly name: string;
  readonly foldersTried: readonly string[];
  /** Whether the build generates the file, so that no checkout has it. */
  readonly isGenerated: boolean;
  /** The different files that fit equally well, each with the folder that would choose it. Empty if none fits. */
  readonly candidates: readonly { readonly folder: string; readonly file: string }[];
}

/** A file under an opened folder that is worth opening by itself. */
export interface RootFile {
  readonly path: string;
  /** From the opened folder. */
  readonly relativePath: string;
}
