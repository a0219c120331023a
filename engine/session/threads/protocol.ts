// What the main process and an engine thread say to each other. One thread holds at most one database.
import type { Progress } from "../../context/context.ts";
import type { LoadRequest, Setup } from "../../host/setup.ts";
import type { NamedField } from "../../inspect/compare/field-value.ts";
import type { LanguageFacts } from "../../inspect/language.ts";
import type { ProjectSetup, RootTask } from "../../project/root-task.ts";
import type { BaselineChoice, DatabaseInfo, Followed, HistoryFindings, TrialFiles } from "../state.ts";
import type { Reply } from "./reply.ts";
import type { FileStamp } from "../../host/file-stamp.ts";

export type Task =
  | { readonly kind: "load"; readonly request: LoadRequest; readonly memoryBytes: number }
  | UpdateTask
  | HistoryTask
  | { readonly kind: "listRevisions"; readonly path: string }
  | { readonly kind: "findOtherRoots"; readonly setup: Setup }
  | { readonly kind: "listRoots"; readonly folder: string }
  | { readonly kind: "answerRoot"; readonly task: RootTask }
  | { readonly kind: "planDiff"; readonly setup: ProjectSetup; readonly revisions: string }
  /** With a `version`, it is cancelled once the database has another. Without, an update makes it start again. */
  | { readonly kind: "ask"; readonly name: string; readonly args: unknown; readonly version?: number }
  | { readonly kind: "takeSnapshot" }
  | { readonly kind: "packPast"; readonly isExact: boolean }
  | { readonly kind: "setComparison"; readonly snapshot: Packed | undefined };

export interface UpdateTask {
  readonly kind: "update";
  /** When false, the files stay as they were last read. */
  readonly readsDisk: boolean;
  readonly trial: TrialFiles;
  /** See `SessionHost.isEditor`. */
  readonly isEditor?: boolean;
  readonly memoryBytes: number;
  readonly followed?: Followed;
  readonly baseline?: BaselineChoice;
  /** Of the database whose place this one takes. */
  readonly past?: Packed;
}

export interface HistoryTask {
  readonly kind: "history";
  readonly request: LoadRequest;
  readonly subject: NamedField;
  readonly memoryBytes: number;
}

/** What a task says while it runs. */
export type TaskProgress = Progress | HistoryReport | number;

/** A serialized `Snapshot` or `Past`. The main process only passes it on, and rebuilding it there would stall the window. */
export type Packed = Uint8Array;

export type ToThread = { readonly id: number; readonly task: Task } | { readonly id: number; readonly cancel: true };

export type FromThread =
  | { readonly id: number; readonly progress: TaskProgress }
  | { readonly id: number; readonly reply: Reply; readonly heapBytes: number };

export interface LoadSummary extends Pick<
  DatabaseInfo,
  "updateMilliseconds" | "isTrial" | "hasEditBaseline" | "baseline" | "isInRepository" | "editCount" | "moves" | "dump"
> {
  /** It stays the same through an update that found nothing to do. */
  readonly version: number;
  readonly language: LanguageFacts;
  readonly setup: Setup;
  readonly defs: number;
  readonly classes: number;
  readonly errors: number;
  readonly warnings: number;
  readonly loadMilliseconds: number;
  readonly files: readonly string[];
  /** The files as they were when read and the places where one was looked for in vain. */
  readonly stamps: readonly FileStamp[];
  readonly ranOutOfMemory: boolean;
  /** Otherwise each update is a whole load, beside the one before. */
  readonly updatesInPlace: boolean;
  readonly isCluttered: boolean;
}

/** What a history has found so far, or the files whose change outdates it. */
export type HistoryReport = HistoryFindings | { readonly stamps: readonly FileStamp[] };
