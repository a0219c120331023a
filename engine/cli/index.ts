import { startEngineThread } from "../engine-thread.ts";
import { EXIT_CODES } from "./command.ts";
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
  const [name] = words;
  if (COMMANDS.has(name) && needsDeepStack(words)) return runOnWorker(words, host.workerFile);
  const { dispatch } = await import("./dispatch.ts");
  if (COMMANDS.has(name)) (await import("../v8-tuning.ts")).tuneForMetadata();
  return dispatch(words, host);
}

/** Reading IR does not recurse, and takes so little time that starting a thread would show. */
function needsDeepStack([name, file = ""]: readonly string[]): boolean {
  return name === "diff" || !/^[^-].*\.ll$/i.test(file);
}

function runOnWorker(words: readonly string[], workerFile: URL): Promise<number> {
  // The worker writes to the descriptors itself. Piping its streams to ours would make them non-blocking.
  const worker = startEngineThread(workerFile, HEAP_MB, { workerData: words, stdout: true, stderr: true });
  worker.stdout.on("data", (chunk: Buffer) => process.stdout.write(chunk));
  worker.stderr.on("data", (chunk: Buffer) => process.stderr.write(chunk));
  return new Promise((resolve) => {
    worker.on("exit", resolve);
    worker.on("error", (error: NodeJS.ErrnoException) => {
      const cause = error.code === "ERR_WORKER_OUT_OF_MEMORY" ? "the engine ran out of memory" : error.message;
      process.stderr.write(`tdscope: error: ${cause}\n`);
      resolve(EXIT_CODES.input);
    });
  });
}
