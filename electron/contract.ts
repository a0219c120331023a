// All that crosses between the window and the main process. Both ends derive their types from this file.
import type { InferInput } from "valibot";
import type { Setup } from "../engine/host/setup.ts";
import type { AnswerOf, ArgumentsOf } from "../engine/inspect/question.ts";
import type { QuestionName, Questions } from "../engine/questions.ts";
import type { ProjectAnswer, SweepProgress } from "../engine/session/project-state.ts";
import type { PendingReply, Reply } from "../engine/session/threads/reply.ts";
import type { AskOptions, NamedRevision, Notice, OtherRoots, SessionState } from "../engine/session/state.ts";
import type { Command, CommandId, CommandSpec, WindowCommandId } from "./commands.ts";
import type { requestSchemas } from "./request-schemas.ts";
import type { TrialState, TrialText } from "./trial/state.ts";

export type * from "../engine/session/project-state.ts";
export type * from "../engine/session/state.ts";
export type * from "../engine/session/threads/reply.ts";
export type * from "./trial/state.ts";
export type { Command, CommandId, CommandSpec, Setup, WindowCommandId };

/** `window.tdscope` in the renderer. */
export interface Bridge {
  /** Puts a question of engine/inspect to a database. */
  ask<Name extends QuestionName>(
    name: Name,
    args: ArgumentsOf<Questions[Name]>,
    options?: AskOptions,
  ): PendingReply<AnswerOf<Questions[Name]>>;
  /** Has the main process do something. When that fails, the main process sends a `notice`. */
  call<Name extends RequestName>(name: Name, ...args: RequestArguments<Name>): Promise<Results[Name]>;
  /** Returns the function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void;
  /** The path of a dropped file or folder. */
  pathOf(file: File): string;
}

export type RequestName = keyof typeof requestSchemas;
export type RequestInput<Name extends RequestName> = InferInput<(typeof requestSchemas)[Name]>;
type RequestArguments<Name extends RequestName> =
  undefined extends RequestInput<Name> ? [args?: RequestInput<Name>] : [args: RequestInput<Name>];

/** What each request gives back. request-schemas.ts has its arguments and says what it does. */
export interface Results extends Record<RequestName, unknown> {
  getSession: SessionState;
  findOtherRoots: OtherRoots | undefined;
  /** Nothing after a fault, which comes as a notice. */
  askProject: Reply<ProjectAnswer> | undefined;
  listRevisions: readonly NamedRevision[];
  getSettings: Settings;
  getPlace: Json | undefined;
  listCommands: readonly Command[];
  /** Nothing if the user cancels. */
  pickPath: string | undefined;
  /** The path written; nothing if the user cancels or the write fails. */
  saveExport: string | undefined;
  getTrial: TrialState;
  /** Nothing if no trial is on. */
  getTrialText: TrialText | undefined;
}

export interface Events {
  session: SessionState;
  trial: TrialState;
  projectProgress: SweepProgress;
  /** Not sent for a change of `stored`, which only windows make. */
  settings: Settings;
  /** Another window has set this key of `Settings.stored`. */
  stored: { readonly key: string; readonly value: Json };
  /** From the menu, a shortcut or `runCommand`: a `WindowCommandId`, or the id of a panel's command. */
  command: string;
  /** A passing message, such as "The editor could not be started". */
  notice: Notice;
}

export interface Settings {
  readonly theme: "system" | "light" | "dark";
  /** Split at spaces outside quotes, and run without a shell. `{file}`, `{line}` and `{column}` are filled in. */
  readonly editorCommand: string;
  readonly reloadOnChange: boolean;
  /** Latest first. */
  readonly recentFiles: readonly string[];
  /** What the window keeps between runs, under keys of its choice: layout, saved queries, preferences. */
  readonly stored: Readonly<Record<string, Json>>;
}

/** Any value that survives `JSON.stringify`. It comes back from a file, so check it before use. */
export type Json = unknown;

/** The channels under `Bridge`. Only the preload script and ipc.ts use them. */
export const CHANNELS = {
  ask: "tdscope:ask",
  cancel: "tdscope:cancel",
  progress: "tdscope:progress",
  call: "tdscope:call",
  event: "tdscope:event",
} as const;

declare global {
  interface Window {
    readonly tdscope: Bridge;
  }
}
