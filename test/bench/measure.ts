import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench } from "./bench.ts";

export interface Samples {
  readonly seconds: number[];
  readonly megabytes: number[];
}

/**
 * Runs whole processes in turn, so that a busy spell of the machine falls on all of them alike, and starts each round
 * with the next one. Standard output is discarded. Gives the wall time and the peak resident memory of every run.
 */
export function alternate(bench: Bench, commands: readonly (readonly string[])[], env: NodeJS.ProcessEnv = {}) {
  const samples: Samples[] = commands.map(() => ({ seconds: [], megabytes: [] }));
  for (let round = 0; round < bench.runs; round++) {
    for (let turn = 0; turn < commands.length; turn++) {
      const index = (round + turn) % commands.length;
      const { seconds, megabytes } = runOnce(commands[index], join(bench.scratch, "peak"), env);
      samples[index].seconds.push(seconds);
      samples[index].megabytes.push(megabytes);
    }
  }
  return samples;
}

function runOnce(command: readonly string[], peakFile: string, env: NodeJS.ProcessEnv) {
  const start = performance.now();
  const run = spawnSync(process.platform === "darwin" ? "gtime" : "time", ["-f", "%M", "-o", peakFile, ...command], {
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
    env: { ...process.env, ...env },
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - start) / 1000;
  if (run.error) throw new Error(`peak memory is measured with GNU time, which did not start: ${run.error.message}`);
  // A run that stops early would look fast.
  if (run.status !== 0) throw new Error(`${command.join(" ")} failed:\n${run.stderr.slice(0, 2000)}`);
  return { seconds, megabytes: Number(readFileSync(peakFile, "utf8")) / 1024 };
}

/** Interpolates between the nearest two samples. */
export function percentileOf(samples: readonly number[], percent: number) {
  const sorted = samples.toSorted((left, right) => left - right);
  const rank = ((sorted.length - 1) * percent) / 100;
  const below = sorted[Math.floor(rank)];
  return below + (sorted[Math.ceil(rank)] - below) * (rank % 1);
}
