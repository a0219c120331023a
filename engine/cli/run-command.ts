import { COMMON_FLAGS, parseArguments } from "./arguments.ts";
import { EXIT_CODES, NeedsDeepStack, type Flag } from "./command.ts";
import { COMMANDS } from "./commands/index.ts";
import { reportFailure } from "./failure.ts";
import { helpOn } from "./help.ts";
import { CommandInvocation } from "./invocation.ts";
import type { Terminal } from "./terminal.ts";

export const LOAD_FLAGS: readonly Flag[] = [
  ...COMMON_FLAGS,
  { name: "--no-discovery", help: "Use only the given file and flags, as llvm-tblgen does (not for open)" },
];

export function asksForHelp(words: readonly string[]): boolean {
  const flags = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  return flags.includes("--help") || flags.includes("-h");
}

/** Runs one of `COMMANDS`, and gives its exit code. A first try may throw `NeedsDeepStack` instead. */
export async function runCommand(
  name: string,
  words: readonly string[],
  terminal: Terminal,
  isFirstTry = false,
): Promise<number> {
  try {
    const { command } = await COMMANDS.get(name)!();
    if (asksForHelp(words)) {
      terminal.write(Buffer.from(helpOn(command, LOAD_FLAGS)));
      return EXIT_CODES.success;
    }
    const invocation = new CommandInvocation(parseArguments(command, words, LOAD_FLAGS), terminal, isFirstTry);
    await command.run(invocation);
    invocation.finish();
    return invocation.hasFailed ? EXIT_CODES.input : EXIT_CODES.success;
  } catch (error) {
    if (error instanceof NeedsDeepStack) throw error;
    return reportFailure(error, name, terminal);
  }
}
