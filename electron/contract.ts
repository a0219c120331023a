// All that crosses between the window and the main process. Both ends derive their types from this file.
import type { InferInput } from "valibot";
import type { Progress } from "../engine/context/context.ts";
import type { LoadRequest, RootFile, Setup } from "../engine/host/setup.ts";
import type { Language } from "../engine/inspect/database.ts";
import type { AnswerOf, ArgumentsOf } from "../engine/inspect/question.ts";
import type { QuestionName, Questions } from "../engine/inspect/questions.ts";
import type { Command, CommandId, WindowCommandId } from "./commands.ts";
import type { requestSchemas } from "./request-schemas.ts";

export type { Command, CommandId, Setup, WindowCommandId };

/** `window.tdscope` in the renderer. */
export interface Bridge {
  /** Puts a question of engine/inspect to a database. */
  ask<Name extends QuestionName>(
    name: Name,
    args: ArgumentsOf<Questions[Name]>,
    options?: AskOptions,
  ): Asked<AnswerOf<Questions[Name]>>;
  /** Has the main process do something. When that fails, the main process sends a `notice`. */
  call<Name extends RequestName>(name: Name, ...args: RequestArguments<Name>): Promise<Results[Name]>;
  /** Returns the function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void;
  /** The path of a dropped file or folder. */
  pathOf(file: File): string;
}

export interface AskOptions {
  /** A `DatabaseInfo.id`; the database on show when left out. */
  readonly database?: number;
  /** Called with the fraction done, only for questions that take a while. */
  readonly onProgress?: (fraction: number) => void;
}

export interface Asked<Answer> {
  /** Never rejects. */
  readonly reply: Promise<Reply<Answer>>;
  cancel(): void;
}

export type Reply<Answer = unknown> =
  | { readonly kind: "answer"; readonly answer: Answer }
  /** The message is for the user. */
  | { readonly kind: "refused"; readonly message: string }
  /** By the asker, or because the database was replaced. */
  | { readonly kind: "cancelled" };

export type RequestName = keyof typeof requestSchemas;
export type RequestInput<Name extends RequestName> = InferInput<(typeof requestSchemas)[Name]>;
type RequestArguments<Name extends RequestName> =
  undefined extends RequestInput<Name> ? [args?: RequestInput<Name>] : [args: RequestInput<Name>];

/** What each request gives back. request-schemas.ts has its arguments and says what it does. */
export interface Results extends Record<RequestName, unknown> {
  getSession: SessionState;
  getSettings: Settings;
  getPlace: Json | undefined;
  listCommands: readonly Command[];
  /** Nothing if the user cancels. */
  pickPath: string | undefined;
  /** The path written; nothing if the user cancels or the write fails. */
  saveExport: string | undefined;
}

export interface Events {
  session: SessionState;
  /** Not sent for a change of `stored`, which only the window makes. */
  settings: Settings;
  /** From the menu, a shortcut or `runCommand`. */
  command: WindowCommandId;
  /** A passing message, such as "The editor could not be started". */
  notice: Notice;
}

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
  readonly language: Language;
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
  readonly setup: Setup;
  readonly defs: number;
  readonly errors: number;
}

/** Include folders given here are searched before the discovered ones. */
export type SetupOverrides = Omit<LoadRequest, "path">;

export interface Target {
  readonly id: number;
  /** `NAME` or `NAME.FIELD`, as typed after `--record`. */
  readonly record?: string;
  /** The opened file, when it is not the root. */
  readonly file?: string;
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
