import { getHeapStatistics } from "node:v8";
import type { ResourceLimits } from "node:worker_threads";
import type { Draft } from "../host/output-file.ts";
import { STANDARD_ERROR, STANDARD_OUTPUT, writeAll } from "../host/streams.ts";
import { languageByExtension } from "../languages.ts";
import { tuneForFlatLoad, tuneForOneLoad } from "../v8-tuning.ts";
import { EXIT_CODES, NeedsDeepStack, type EditorServer } from "../command.ts";
import { COMMANDS } from "./commands/index.ts";
import type { Terminal } from "./terminal.ts";
import type { WindowRequest } from "./window-arguments.ts";

export interface CliHost {
  /** The built worker.ts. */
  readonly workerFile: URL;
  readonly version: string;
  openWindow(request: WindowRequest): Promise<number>;
  readonly serveEditor: EditorServer;
  /** The process's own streams when left out. */
  readonly terminal?: Terminal;
}

/** Above the engine's own limit, which gives the better message. */
const HEAP_MB = 4096;
/** For 70 MB more, this saves a tenth of the time of a load and its update. */
const FOR_SEVERAL_LOADS = { maxYoungGenerationSizeMb: 192 };

/** Runs the command line, and gives its exit code. Nothing is loaded here that a worker would load again. */
export async function runCli(words: readonly string[], host: CliHost): Promise<number> {
  const [name, file = ""] = words;
  const entry = COMMANDS.get(name);
  if (!entry || entry.serves) return (await import("./dispatch.ts")).dispatch(words, host);
  const isFlat = !entry.loadsSeveral && !file.startsWith("-") && languageByExtension(file)?.isRecursive === false;
  // A thread takes longer to start than a small file takes to load, and real files need little stack.
  const mayFitThisThread = entry.onlyLoads?.(words) && getHeapStatistics().heap_size_limit >= HEAP_MB * 2 ** 20;
  if (isFlat || mayFitThisThread) {
    const [{ runCommand }, { processTerminal }] = await Promise.all([
      import("./run-command.ts"),
      import("./terminal.ts"),
    ]);
    if (isFlat) tuneForFlatLoad();
    else tuneForOneLoad();
    try {
      return await runCommand(entry, words.slice(1), host.terminal ?? processTerminal(), { isFirstTry: !isFlat });
    } catch (error) {
      if (!(error instanceof NeedsDeepStack)) throw error;
    }
  }
  return runOnWorker(words, host.workerFile, entry.loadsSeveral ? FOR_SEVERAL_LOADS : {});
}

async function runOnWorker(words: readonly string[], workerFile: URL, resourceLimits: ResourceLimits): Promise<number> {
  const { startEngineThread } = await import("../engine-thread.ts");
  // The worker writes to the descriptors itself. Piping its streams to ours would make them non-blocking.
  // Its draft's descriptor must outlive it.
  const options = { workerData: words, stdout: true, stderr: true, trackUnmanagedFds: false, resourceLimits };
  const worker = startEngineThread(workerFile, HEAP_MB, options);
  let draft: Draft | undefined;
  worker.on("message", (message: Draft) => (draft = message));
  worker.stdout.on("data", (chunk: Buffer) => writeAll(STANDARD_OUTPUT, chunk));
  worker.stderr.on("data", (chunk: Buffer) => writeAll(STANDARD_ERROR, chunk));
  const code = await new Promise<number>((resolve) => {
    worker.on("exit", resolve);
    worker.on("error", (error: NodeJS.ErrnoException) => {
      const cause = error.code === "ERR_WORKER_OUT_OF_MEMORY" ? "the engine ran out of memory" : error.message;
      writeAll(STANDARD_ERROR, Buffer.from(`tdscope: error: ${cause}\n`));
      resolve(EXIT_CODES.input);
    });
  });
  if (!draft) return code;
  try {
    await (await import("../host/output-file.ts")).publish(draft);
    return code;
  } catch (error) {
    const [{ reportFailure }, { processTerminal }] = await Promise.all([
      import("./failure.ts"),
      import("./terminal.ts"),
    ]);
    return reportFailure(error, words[0], processTerminal());
  }
}
