import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "vitest";
import { records } from "../../engine/metadata/load.ts";

export const SEED = Number(process.env.TDSCOPE_SEED ?? 22);

function run(program: string, args: string[], input: string | Buffer) {
  return execFileSync(program, args, { input, maxBuffer: Infinity, stdio: "pipe" });
}

export function clang(source: string, ...flags: string[]) {
  return run(process.env.CLANG ?? "clang-22", ["-g", "-S", "-emit-llvm", "-o", "-", ...flags, "-"], source).toString();
}

/** Through a file, since Debian 12's rustc cannot write IR to standard output. */
export function rustc(source: string, ...flags: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "tdscope-rustc-"));
  const output = join(folder, "a.ll");
  try {
    const common = ["-g", "--crate-type=lib", "-Ccodegen-units=1", "--emit=llvm-ir", "-o", output];
    run(process.env.RUSTC ?? "rustc", [...common, ...flags, "-"], source);
    return readFileSync(output, "utf8");
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function standardErrorOf(program: string, args: string[], input: string) {
  const { stderr, error } = spawnSync(program, ["-disable-output", ...args], { input, maxBuffer: Infinity });
  if (error) throw error;
  return stderr.toString();
}

export function passLog(module: string, passes: string, flags: string[]) {
  return standardErrorOf(process.env.OPT ?? "opt-22", [`-passes=${passes}`, ...flags], module);
}

/** What the verifier says. For faults of debug information llvm-as only warns. */
export function complaintsOf(module: string) {
  return standardErrorOf(process.env.LLVM_AS ?? "llvm-as-22", [], module);
}

/** Why the parser of llvm-as refuses the module, if it does. */
export function refusalOf(module: string) {
  const flags = ["-disable-verify", "-disable-output"];
  const { status, stderr, error } = spawnSync(process.env.LLVM_AS ?? "llvm-as-22", flags, { input: module });
  if (error) throw error;
  return status === 0 ? undefined : stderr.toString().split("\n", 2).join("\n");
}

/** `llvm-as | llvm-dis` */
export function roundTrip(module: string, flags: string[] = []) {
  const bitcode = run(process.env.LLVM_AS ?? "llvm-as-22", ["-o", "-", ...flags], module);
  return run(process.env.LLVM_DIS ?? "llvm-dis-22", ["-o", "-"], bitcode).toString();
}

/** Numbered and inline, but not named metadata, `DIExpression` or `DIArgList`. It shares no code with the reader. */
export function countNodes(module: string) {
  const code = module.replace(/"[^"]*"|;.*/g, "").replace(/^\s*![^\d\s]\S* = !\{/gm, "");
  return code.match(/!\{|!(?!DIExpression|DIArgList)\w+\(/g)?.length ?? 0;
}

/** Our text keeps as many nodes as the reference does, and means the same to it as the input. */
export function expectAgreement(module: string, flags: string[] = []) {
  const expected = roundTrip(module, flags);
  const ours = records(module);
  expect(countNodes(ours)).toBe(countNodes(expected));
  const lines = roundTrip(ours, flags).split("\n");
  // A diff of two whole modules would take minutes.
  const wanted = expected.split("\n");
  const first = wanted.findIndex((line, index) => line !== lines[index]);
  expect({ line: lines[first], lines: lines.length }).toEqual({ line: wanted[first], lines: wanted.length });
  return { ours, expected };
}
