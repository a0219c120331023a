// What a command of the command line is. It lies outside cli/, which imports the languages, as they have commands too.
import type { Diagnostic } from "./context/diagnostics.ts";
import type { Sources } from "./context/sources.ts";
import type { LoadRequest } from "./host/setup.ts";
import type { loadDatabase, LoadResult } from "./load.ts";
import type { ProjectQuestion } from "./inspect/project/question.ts";
import type { DiffWanted } from "./project/diff-root.ts";
import type { ProjectDiff } from "./project/diff.ts";
import type { Output } from "./cli/output.ts";

export interface Flag {
  /** With its dashes: `--json`, `-o`. */
  readonly name: string;
  /** llvm-tblgen's name for the same, which it takes after one dash or two. */
  readonly tblgenName?: string;
  /** What help calls the value, as `DIR`. A flag without one is a switch. */
  readonly value?: string;
  /** The only values allowed. */
  readonly choices?: readonly string[];
  readonly help: string;
}

/** What parsing and help know of a command. */
export interface Syntax {
  readonly name: string;
  /** One line, for the list of commands. */
  readonly summary: string;
  /** As help shows them: `FILE` is required, `[FILE]` optional, and a last `NAME...` takes one or more. */
  readonly operands: readonly string[];
  /** Beyond those that every command takes. */
  readonly flags: readonly Flag[];
  /** Whether an operand may start with one dash, as the query `-is:anonymous` does. */
  readonly takesDashedOperands?: boolean;
  /** More help, in lines of at most 80 columns: formats and examples. */
  readonly details?: string;
}

/** Its name is in its `CommandEntry`. */
export interface Command extends Omit<Syntax, "name"> {
  /** Throws `UsageError` for exit code 2, and `InputError` or `QuestionError` for 1. */
  run(invocation: Invocation): Promise<void>;
}

/** What is known of a command before its code is loaded. */
export interface CommandEntry {
  readonly name: string;
  load(): Promise<{ readonly command: Command }>;
  /** Whether it evaluates nothing after its load, and so knows before it prints whether it needs a deep stack. */
  onlyLoads?(words: readonly string[]): boolean;
  /** Whether it loads more than its first operand. */
  readonly loadsSeveral?: boolean;
  /** Whether it hands the process over to its host, and so must stay on the first thread. */
  readonly serves?: boolean;
}

/** In a language's descriptor: the commands that only it has. */
export interface OwnCommands {
  readonly commands?: readonly CommandEntry[];
}

export function commandTable(entries: readonly CommandEntry[]): ReadonlyMap<string, CommandEntry> {
  const names = ["open", "help", ...entries.map(({ name }) => name)];
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) throw new Error(`Two commands are named '${repeated}'.`);
  return new Map(entries.map((entry) => [entry.name, entry]));
}

export type EditorServer = (flags: Omit<LoadRequest, "path">) => Promise<void>;

export interface Arguments {
  readonly operands: readonly string[];
  has(flag: string): boolean;
  /** The last one given. */
  value(flag: string): string | undefined;
  values(flag: string): readonly string[];
}

export interface Invocation extends Arguments {
  /** Standard output, or the file that `-o` names if the command has that flag. */
  readonly out: Output;
  /** Loads with the common flags and prints the diagnostics. After an error it ends the command, with exit code 1. */
  load(path: string, choices?: LoadChoices): Promise<LoadResult>;
  /** Serves an editor with the common flags, until the process ends. For a command that `serves`. */
  serveEditor(): Promise<void>;
  isFolder(path: string): boolean;
  /** A folder's roots, with the common flags. A file stands for itself. */
  openProject(path: string): Promise<OpenProject>;
  /** Prints an error and makes the exit code 1, without ending the command. The file of `-o` is left as it was. */
  fail(message: string): void;
  /** Makes the exit code 3, unless the command fails. */
  foundDifference(): void;
  /** Makes the exit code 1 for an answer that is whole, and so goes to the file of `-o`. */
  foundFaults(): void;
  /** Prints a remark on standard error. */
  note(message: string): void;
  /** Prints diagnostics other than a load's. An error among them counts as `fail` does. */
  report(diagnostics: readonly Diagnostic[], sources: Sources): void;
}

export interface OpenProject {
  /** Loads every root. Those that fail are printed, and make the exit code 1; if all do, that ends the command. */
  ask<Args, Part, Whole>(question: ProjectQuestion<Args, Part, Whole>, args: Args): Promise<Whole>;
  /** Loads the roots that the change between git revisions can reach. Failures count as for `ask`, but end nothing. */
  diff(revisions: string, wanted: DiffWanted): Promise<ProjectDiff>;
  /** A path as another command would take it. */
  spelled(file: string): string;
  /** From the folder, if the file is in it. */
  shortName(file: string): string;
}

/** Folders go before those of `-I`, and defines join those of `-D`. */
export interface LoadChoices extends Omit<LoadRequest, "path"> {
  /** Go on with what was defined before an error. The exit code is 1 all the same. */
  readonly allowErrors?: boolean;
  /** Whether to look for the roots that include a file which evaluates alone, and name them. The default is to. */
  readonly offersRoots?: boolean;
  /** Whether it reads all the dumps of a log, so that there is no need to say which one the load holds. */
  readonly readsWholeLog?: boolean;
  /** Has the last word on the request. */
  readonly adjust?: (request: LoadRequest) => LoadRequest;
  /** Takes the place of the plain load. */
  readonly loader?: typeof loadDatabase;
  /** May throw to refuse the load, before anything is printed of it. */
  readonly vet?: (loaded: LoadResult) => void;
}

export class UsageError extends Error {}

/** A fault in the input. With no message, its diagnostics have been printed already. */
export class InputError extends Error {}

export const EXIT_CODES = Object.freeze({ success: 0, input: 1, usage: 2, difference: 3 });

/** Ends a first try on a small stack, before it has read a pipe or printed anything. */
export class NeedsDeepStack extends Error {}
