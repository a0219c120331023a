import { workerData } from "node:worker_threads";
import { runCommand } from "./run-command.ts";
import { processTerminal } from "./terminal.ts";

const [name, ...words] = workerData as string[];
process.exitCode = await runCommand(name, words, processTerminal());
