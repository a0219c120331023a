import { describeSystemError, errorCode } from "../host/system-error.ts";
import { EXIT_CODES, InputError, UsageError } from "../command.ts";
import { DiagnosticFormatter } from "./diagnostics.ts";
import type { Terminal } from "./terminal.ts";

export function printError(terminal: Terminal, message: string): void {
  terminal.writeError(new DiagnosticFormatter(terminal.hasColouredErrors).line("tdscope", "error", message));
}

/** Says what ended a command, and gives the exit code. */
export async function reportFailure(
  error: unknown,
  commandName: string | undefined,
  terminal: Terminal,
): Promise<number> {
  if (error instanceof UsageError) {
    printError(terminal, error.message);
    terminal.writeError(`Run 'tdscope ${commandName ? `${commandName} ` : ""}--help' for usage.\n`);
    return EXIT_CODES.usage;
  }
  // A reader such as `head` has seen all that it wants.
  if (errorCode(error) === "EPIPE") return EXIT_CODES.success;
  const { QuestionError } = await import("../inspect/question.ts");
  const { GitError } = await import("../host/git/run.ts");
  if (error instanceof InputError || error instanceof QuestionError || error instanceof GitError) {
    if (error.message) printError(terminal, error.message);
  } else if (error instanceof Error && "syscall" in error) {
    const { syscall, path } = error as NodeJS.ErrnoException;
    printError(terminal, `cannot ${syscall}${path ? ` '${path}'` : ""}: ${describeSystemError(error)}`);
  } else {
    const { message, stack } = error instanceof Error ? error : new Error(String(error));
    printError(terminal, `a fault in tdscope itself: ${message}`);
    terminal.writeError(process.env.TDSCOPE_DEBUG ? `${stack}\n` : "Set TDSCOPE_DEBUG=1 for the details to report.\n");
  }
  return EXIT_CODES.input;
}
