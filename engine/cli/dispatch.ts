import { didYouMean } from "../context/near-names.ts";
import { statOf } from "../host/folders.ts";
import { COMMON_FLAGS } from "./arguments.ts";
import { EXIT_CODES, InputError, UsageError } from "../command.ts";
import { COMMANDS } from "./commands/index.ts";
import { reportFailure } from "./failure.ts";
import { helpOn, overview } from "./help.ts";
import type { CliHost } from "./index.ts";
import { asksForHelp, LOAD_FLAGS, loadCommand, runCommand } from "./run-command.ts";
import { isTblgenProgram } from "./tblgen-options.ts";
import { processTerminal } from "./terminal.ts";
import { openSyntax, parseWindowArguments } from "./window-arguments.ts";

/** Runs any command line on the calling thread. */
export async function dispatch(words: readonly string[], host: Omit<CliHost, "workerFile">): Promise<number> {
  const terminal = host.terminal ?? processTerminal();
  const [first, ...rest] = words;
  const entry = COMMANDS.get(first);
  if (entry) return runCommand(entry, rest, terminal, { serveEditor: host.serveEditor });
  if (first === "help") return dispatch([...rest.slice(0, 1), "--help"], host);
  try {
    const text = await answerOf(words, host.version);
    if (text === undefined) return await open(first === "open" ? rest : words, first === "open", host);
    terminal.write(Buffer.from(text));
    return EXIT_CODES.success;
  } catch (error) {
    return reportFailure(error, first === "open" ? first : undefined, terminal);
  }
}

async function answerOf(words: readonly string[], version: string): Promise<string | undefined> {
  if (words[0] === "--version") return `tdscope ${version}\n`;
  if (!asksForHelp(words)) return undefined;
  if (words[0] === "open") return helpOn(openSyntax, COMMON_FLAGS);
  const commands = await Promise.all([...COMMANDS.values()].map(loadCommand));
  return overview([openSyntax, ...commands], LOAD_FLAGS);
}

function open(words: readonly string[], isNamed: boolean, host: Pick<CliHost, "openWindow">): Promise<number> {
  if (!isNamed) refuseMistakenCommand(words);
  const windowRequest = parseWindowArguments(words, process.cwd());
  const path = windowRequest.request?.path;
  if (path !== undefined && !statOf(path)) throw new InputError(`there is no file or folder '${path}'`);
  return host.openWindow(windowRequest);
}

/** `open` is optional, so a misspelt or misplaced command would pass for a file. */
function refuseMistakenCommand(words: readonly string[]): void {
  const [first = ""] = words;
  if (words.length > 1 && isTblgenProgram(first)) return;
  if (/^[\w][\w-]*$/.test(first) && !statOf(first)) {
    throw new UsageError(`'${first}' is no command, file or folder${didYouMean(first, ["open", ...COMMANDS.keys()])}`);
  }
  const misplaced = words.find((word) => COMMANDS.has(word) && !statOf(word));
  if (misplaced) throw new UsageError(`the command comes first: tdscope ${misplaced} ...`);
}
