// What a session tells its host, as plain data.
import type { Progress } from "../context/context.ts";
import type { LoadRequest, RootFile, Setup } from "../host/setup.ts";
import type { Capabilities, Words } from "../inspect/language.ts";

export interface Notice {
  readonly severity: "info" | "error";
  readonly text: string;
}

export interface SessionState {
  /** The database on show. It stays usable while another loads. */
  readonly database?: DatabaseInfo;
  readonly loading?: Loading;
  /** After an edit that broke the load. `database` is one of the two; `showDatabase` chooses. */
  readonly brokenEdit?: { readonly lastGood: DatabaseInfo; readonly partial: DatabaseInfo };
  /** The other database, once changes against it can be asked for. */
  readonly comparison?: Comparison;
  /** A folder was opened: the user picks one of its roots, or `dismiss`es the list. */
  readonly folder?: { readonly path: string; readonly roots: readonly RootFile[] };
  /** The engine stopped without a result. `reload` tries again. */
  readonly failure?: { readonly path: string; readonly message: string };
  /** Where the last `open` asked to go. Go there once for each `id`; without one, go to the stored place. */
  readonly target?: Target;
}

export interface Loading {
  readonly purpose: "open" | "reload" | "comparison";
  readonly path: string;
  readonly progress?: Progress;
}

export interface DatabaseInfo {
  /** New for every load. Answers of another id are stale. */
  readonly id: number;
  readonly words: Words;
  readonly can: Capabilities;
  /** The file that the user opened. It differs from `setup.root` when it is only a part of a root. */
  readonly path: string;
  readonly setup: Setup;
  /** The part of `setup` that the user chose; the rest was discovered. */
  readonly overrides: SetupOverrides;
  readonly defs: number;
  readonly classes: number;
  readonly files: number;
  readonly errors: number;
  readonly warnings: number;
  readonly loadMilliseconds: number;
  /** Whether this is a reload whose changes against the last good load can be asked for. */
  readonly hasEditBaseline: boolean;
}

export interface Comparison {
  /** New for every comparison. */
  readonly id: number;
  readonly path: string;
  /** The include folders that were given for this side only. */
  readonly ownFolders: readonly string[];
  readonly setup: Setup;
  readonly defs: number;
  readonly errors: number;
}

/** The roots that include a file which was loaded alone, likeliest first. */
export interface OtherRoots {
  readonly file: string;
  readonly roots: readonly string[];
}

/** Include folders given here are searched before the discovered ones. */
export type SetupOverrides = Omit<LoadRequest, "path" | "compared">;

export interface Target {
  readonly id: number;
  /** `NAME` or `NAME.FIELD`, as typed after `--record`. */
  readonly record?: string;
  /** The opened file, when it is not the root. */
  readonly file?: string;
}

export interface AskOptions {
  /** A `DatabaseInfo.id`; the database on show when left out. */
  readonly database?: number;
  /** Called with the fraction done, only for questions that take a while. */
  readonly onProgress?: (fraction: number) => void;
}
