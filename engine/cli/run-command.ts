import { publish, type Draft } from "../host/output-file.ts";
import { COMMON_FLAGS, parseArguments } from "./arguments.ts";
import {
  EXIT_CODES,
  NeedsDeepStack,
  type Command,
  type CommandEntry,
  type EditorServer,
  type Flag,
  type Syntax,
} from "../command.ts";
import { reportFailure } from "./failure.ts";
import { helpOn } from "./help.ts";
import { CommandInvocation } from "./invocation.ts";
import type { Terminal } from "./terminal.ts";

export const LOAD_FLAGS: readonly Flag[] = [
  ...COMMON_FLAGS,
  { name: "--no-discovery", help: "Use only the given file and flags, as llvm-tblgen does (not for open or lsp)" },
];

export function asksForHelp(words: readonly string[]): boolean {
  const flags = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  return flags.includes("--help") || flags.includes("-h");
}

export async function loadCommand({ name, load }: CommandEntry): Promise<Command & Syntax> {
  return { ...(await load()).command, name };
}

interface RunOptions {
  /** A first try may throw `NeedsDeepStack`. */
  readonly isFirstTry?: boolean;
  /** The built worker of a session, on which the roots of a folder load in parallel. */
  readonly engineWorkerFile?: URL;
  readonly serveEditor?: EditorServer;
  /** Takes what is to replace the file of `-o`. */
  readonly deliver?: (draft: Draft) => Promise<void> | void;
}

/** Runs a command, and gives its exit code. */
export async function runCommand(
  entry: CommandEntry,
  words: readonly string[],
  terminal: Terminal,
  { isFirstTry = false, engineWorkerFile, serveEditor, deliver = publish }: RunOptions = {},
): Promise<number> {
  let invocation: CommandInvocation | undefined;
  // A reader that leaves early must not turn a difference into a success.
  const ending = (code: number): number =>
    code === EXIT_CODES.success && invocation?.hasDifference ? EXIT_CODES.difference : code;
  try {
    const command = await loadCommand(entry);
    if (asksForHelp(words)) {
      terminal.write(Buffer.from(helpOn(command, LOAD_FLAGS)));
      return EXIT_CODES.success;
    }
    invocation = new CommandInvocation(
      parseArguments(command, words, LOAD_FLAGS),
      terminal,
      isFirstTry,
      engineWorkerFile,
      serveEditor,
    );
    await command.run(invocation);
    const draft = invocation.finish();
    if (draft) await deliver(draft);
    return ending(invocation.hasFailed ? EXIT_CODES.input : EXIT_CODES.success);
  } catch (error) {
    if (error instanceof NeedsDeepStack) throw error;
    return ending(await reportFailure(error, entry.name, terminal));
  }
}
