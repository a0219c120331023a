// What a session tells its host, as plain data.
import type { Progress } from "../context/context.ts";
import type { Commit } from "../host/git/repository.ts";
import type { LoadRequest, RootFile, Setup } from "../host/setup.ts";
import type { View } from "../host/view.ts";
import type { NamedField } from "../inspect/compare/field-value.ts";
import type { Capabilities, Words } from "../inspect/language.ts";
import type { DumpInfo } from "../inspect/model.ts";

export type { NamedRevision } from "../host/git/references.ts";

export interface Notice {
  readonly severity: "info" | "error";
  readonly text: string;
}

export interface SessionState {
  /** The database on show. It stays usable while another loads. */
  readonly database?: DatabaseInfo;
  readonly loading?: Loading;
  /** The database is being brought up to date with a save or a trial. Questions wait for that. */
  readonly isUpdating?: boolean;
  /** The other database, once changes against it can be asked for. */
  readonly comparison?: Comparison;
  readonly history?: FieldHistory;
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
  /** New for every load and update. Answers of another id are stale. */
  readonly id: number;
  readonly words: Words;
  readonly can: Capabilities;
  /** The file that the user opened. It differs from `setup.root` when it is only a part of a root. */
  readonly path: string;
  readonly setup: Setup;
  /** The part of `setup` that the user chose; the rest was discovered. */
  readonly overrides: SetupOverrides;
  readonly dump?: DumpInfo;
  readonly defs: number;
  readonly classes: number;
  readonly files: number;
  readonly errors: number;
  readonly warnings: number;
  readonly loadMilliseconds: number;
  /** Of the last update, if there was one. */
  readonly updateMilliseconds?: number;
  /** It was evaluated with the texts of a trial. */
  readonly isTrial: boolean;
  /** Whether changes can be asked for: those that the trial makes, or else those since the `baseline`. */
  readonly hasEditBaseline: boolean;
  /** Nothing for the last load without errors. */
  readonly baseline?: BaselineInfo;
  readonly isInRepository: boolean;
  /** How many those are, where that was quick to tell. */
  readonly editCount?: number;
  /** What the update that gave this `id` did to the `Followed`. */
  readonly moves?: Moves;
}

/** What the user wants changes to be told from. Without a choice it is `HEAD` where there is one, and else the last save. */
export type BaselineChoice =
  | { readonly kind: "save" }
  /** The files as they are when a choice with this `id` is first met. */
  | { readonly kind: "moment"; readonly id: number }
  | { readonly kind: "revision"; readonly revision: string };

export type BaselineInfo =
  | { readonly kind: "moment"; readonly time: number; readonly errors: number }
  | {
      readonly kind: "revision";
      readonly revision: string;
      readonly commit?: string;
      readonly subject?: string;
      readonly errors?: number;
      /** Why there is no commit, and so nothing to compare with. */
      readonly failure?: string;
    };

export interface FieldHistory extends HistoryFindings {
  readonly subject: NamedField;
  readonly status: "running" | "done" | "stopped" | "failed";
  readonly failure?: string;
}

export interface HistoryFindings {
  /** Newest first. */
  readonly entries: readonly HistoryEntry[];
  /** How many have been compared with their parents. */
  readonly commits: number;
  /** Why it cannot go further back. */
  readonly gaps: readonly string[];
}

/** See `ValueChange`. */
export interface HistoryEntry {
  /** Nothing for a change that is not committed. */
  readonly commit?: Commit;
  readonly before: string | undefined;
  readonly after: string | undefined;
  readonly skipped: readonly string[];
}

/** Contents by path, which lie over the disk. */
export type TrialFiles = Readonly<Record<string, Uint8Array>>;

/** Where the user is, as far as an edit can give that another name. */
export interface Followed {
  readonly defs: string[];
  readonly source?: { readonly file: string; readonly line: number };
}

export interface Moves {
  /** Of the anonymous defs that were renumbered. */
  readonly names: readonly (readonly [old: string, current: string])[];
  readonly source?: { readonly file: string; readonly line: number; readonly newLine: number };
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

export interface Target extends View {
  readonly id: number;
  /** The opened file, when it is not the root. */
  readonly file?: string;
}

export interface AskOptions {
  /** A `DatabaseInfo.id`, with which the question is cancelled. Without one, an update makes it start again. */
  readonly database?: number;
  /** Called with the fraction done, only for questions that take a while. */
  readonly onProgress?: (fraction: number) => void;
}
