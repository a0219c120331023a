import { parentPort, workerData } from "node:worker_threads";
import { tuneForOneLoad } from "../v8-tuning.ts";
import { COMMANDS } from "./commands/index.ts";
import { runCommand } from "./run-command.ts";
import { processTerminal } from "./terminal.ts";

tuneForOneLoad();
const [name, ...words] = workerData as string[];
process.exitCode = await runCommand(COMMANDS.get(name)!, words, processTerminal(), {
  engineWorkerFile: new URL(/* @vite-ignore */ "engine-worker.js", import.meta.url),
  deliver: (draft) => parentPort?.postMessage(draft),
});
