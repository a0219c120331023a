import { spawnSync } from "node:child_process";
import { PROBE_OPTIONS, PROBES } from "../../engine/tablegen/probes.ts";

export const TBLGEN = process.env.LLVM_TBLGEN ?? "llvm-tblgen-22";

/** Long enough for a busy machine. The reference hangs on some inputs, such as `!subst("", a, b)`. */
const PATIENCE_MS = 5_000;

export function runReference(args: readonly string[], { input = "", cwd = ".", timeout = PATIENCE_MS } = {}) {
  const { error, signal, stdout, stderr } = spawnSync(TBLGEN, args, {
    input: Buffer.from(input, "latin1"),
    cwd,
    timeout,
    killSignal: "SIGKILL",
    encoding: "latin1",
    maxBuffer: 1 << 28,
    env: { PATH: process.env.PATH, LLVM_DISABLE_SYMBOLIZATION: "1" },
  });
  if (error && !signal) throw new Error(`cannot run ${TBLGEN}; install LLVM 22, or set LLVM_TBLGEN`, { cause: error });
  return { stdout, stderr, crashed: signal !== null };
}

export function runProbe(input: string, ...args: string[]) {
  const { includeDirs, defines } = PROBE_OPTIONS;
  const flags = [...includeDirs.map((folder) => `-I${folder}`), ...defines.map((macro) => `-D${macro}`)];
  return runReference([...flags, ...args], { input, cwd: PROBES });
}
