// What the main process and an engine thread say to each other. One thread holds at most one database.
import type { Progress } from "../../context/context.ts";
import type { LoadRequest, Setup } from "../../host/setup.ts";
import type { Against } from "../../inspect/compare/index.ts";
import type { LanguageFacts } from "../../inspect/language.ts";
import type { Reply } from "./reply.ts";
import type { FileStamp } from "../../host/file-stamp.ts";

export type Task =
  | {
      readonly kind: "load";
      readonly request: LoadRequest;
      readonly memoryBytes: number;
      /** The files of the last good load. A missing include may come back as one of them, folder and all. */
      readonly formerFiles?: readonly string[];
    }
  | { readonly kind: "findOtherRoots"; readonly setup: Setup }
  | { readonly kind: "listRoots"; readonly folder: string }
  | { readonly kind: "ask"; readonly name: string; readonly args: unknown }
  | { readonly kind: "takeSnapshot" }
  | { readonly kind: "setBaseline"; readonly against: Against; readonly snapshot: PackedSnapshot | undefined };

/** A serialized `Snapshot`. The main process only passes it on, and rebuilding its objects there would stall the window. */
export type PackedSnapshot = Uint8Array;

export type ToThread = { readonly id: number; readonly task: Task } | { readonly id: number; readonly cancel: true };

export type FromThread =
  | { readonly id: number; readonly progress: Progress | number }
  | { readonly id: number; readonly reply: Reply; readonly heapBytes: number };

export interface LoadSummary {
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
}
