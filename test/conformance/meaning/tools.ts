import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

const CACHE = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
const PREFIX = process.env.TDSCOPE_LLVM_21 ?? join(CACHE, "tdscope", "llvm-21");

/**
 * The path of a tool of LLVM 21.1.0, whose backends are the reference for what the corpus's records mean: those of 22
 * refuse its files. The first call installs them from conda-forge if they are missing.
 */
export function llvm21(tool: "llvm-tblgen" | "llvm-mc" | "llvm-mca"): string {
  const path = join(PREFIX, "bin", tool);
  if (existsSync(path)) return path;
  if (process.env.TDSCOPE_LLVM_21) throw new Error(`TDSCOPE_LLVM_21 is set, but there is no ${path}`);
  mkdirSync(dirname(PREFIX), { recursive: true });
  const create = ["create", "-y", "-q", "-p", PREFIX, "--override-channels", "-c", "conda-forge", "llvmdev=21.1.0"];
  try {
    // Test files run side by side, so one installs while the others wait.
    const unlessDone = ["sh", "-c", 'test -e "$0" || micromamba "$@"', path, ...create];
    execFileSync("flock", [`${PREFIX}.lock`, ...unlessDone], { stdio: "pipe" });
  } catch (cause) {
    throw new Error("cannot install LLVM 21.1.0; install micromamba, or set TDSCOPE_LLVM_21 to its folder", { cause });
  }
  return path;
}

/** Throws, with the tool's own words, if it fails. */
export function outputOf(tool: string, args: readonly string[], { cwd = ".", input = "" } = {}): string {
  return execFileSync(tool, args, { cwd, input, encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });
}
