import { workerData } from "node:worker_threads";
import { tuneForOneLoad } from "../v8-tuning.ts";
import { runCommand } from "./run-command.ts";
import { processTerminal } from "./terminal.ts";

tuneForOneLoad();
const [name, ...words] = workerData as string[];
process.exitCode = await runCommand(name, words, processTerminal());
