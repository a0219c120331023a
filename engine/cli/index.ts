import { getHeapStatistics } from "node:v8";
import { STANDARD_ERROR, STANDARD_OUTPUT, writeAll } from "../host/streams.ts";
import { languageByExtension } from "../languages.ts";
import { tuneForFlatLoad, tuneForOneLoad } from "../v8-tuning.ts";
import { EXIT_CODES, NeedsDeepStack } from "./command.ts";
import { COMMANDS } from "./commands/index.ts";
import type { Terminal } from "./terminal.ts";
import type { WindowRequest } from "./window-arguments.ts";

export interface CliHost {
  /** The built worker.ts. */
  readonly workerFile: URL;
  readonly version: string;
  openWindow(request: WindowRequest): Promise<number>;
  /** The process's own streams when left out. */
  readonly terminal?: Terminal;
}

/** Above the engine's own limit, which gives the better message. */
const HEAP_MB = 4096;

/** Runs the command line, and gives its exit code. Nothing is loaded here that a worker would load again. */
export async function runCli(words: readonly string[], host: CliHost): Promise<number> {
  const [name, file = ""] = words;
  if (!COMMANDS.has(name)) return (await import("./dispatch.ts")).dispatch(words, host);
  const isFlat = name !== "diff" && !file.startsWith("-") && languageByExtension(file)?.isRecursive === false;
  if (isFlat || mayFitThisThread(words)) {
    const [{ runCommand }, { processTerminal }] = await Promise.all([
      import("./run-command.ts"),
      import("./terminal.ts"),
    ]);
    if (isFlat) tuneForFlatLoad();
    else tuneForOneLoad();
    try {
      return await runCommand(name, words.slice(1), host.terminal ?? processTerminal(), !isFlat);
    } catch (error) {
      if (!(error instanceof NeedsDeepStack)) throw error;
    }
  }
  return runOnWorker(words, host.workerFile);
}

/**
 * A thread takes longer to start than a small file takes to load, and real files need little stack. These commands
 * evaluate nothing after their load, so they know before they print anything whether they must start over.
 */
function mayFitThisThread(words: readonly string[]): boolean {
  const onlyLoads = ["check", "records"].includes(words[0]) && !words.includes("--verify-history");
  return onlyLoads && getHeapStatistics().heap_size_limit >= HEAP_MB * 2 ** 20;
}

async function runOnWorker(words: readonly string[], workerFile: URL): Promise<number> {
  const { startEngineThread } = await import("../engine-thread.ts");
  // The worker writes to the descriptors itself. Piping its streams to ours would make them non-blocking.
  const worker = startEngineThread(workerFile, HEAP_MB, { workerData: words, stdout: true, stderr: true });
  worker.stdout.on("data", (chunk: Buffer) => writeAll(STANDARD_OUTPUT, chunk));
  worker.stderr.on("data", (chunk: Buffer) => writeAll(STANDARD_ERROR, chunk));
  return new Promise((resolve) => {
    worker.on("exit", resolve);
    worker.on("error", (error: NodeJS.ErrnoException) => {
      const cause = error.code === "ERR_WORKER_OUT_OF_MEMORY" ? "the engine ran out of memory" : error.message;
      writeAll(STANDARD_ERROR, Buffer.from(`tdscope: error: ${cause}\n`));
      resolve(EXIT_CODES.input);
    });
  });
}
