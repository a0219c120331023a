import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { CLI, PROJECT, type Bench } from "./bench.ts";
import { diff } from "./diff.ts";
import { explain } from "./explain.ts";
import { git } from "./git.ts";
import { lsp } from "./lsp.ts";
import { meaning } from "./meaning.ts";
import { metadata } from "./metadata.ts";
import { passes } from "./passes.ts";
import { project } from "./project.ts";
import { formatRow, HEADER } from "./report.ts";
import { check, electron, records, scale } from "./tablegen.ts";
import { update } from "./update.ts";
import { latency, open, save, saves } from "./window.ts";

const GROUPS: Record<string, (bench: Bench) => void | Promise<void>> = {
  check,
  records,
  scale,
  explain,
  electron,
  update,
  open,
  latency,
  save,
  saves,
  meaning,
  metadata,
  passes,
  diff,
  project,
  git,
  lsp,
};

const USAGE = `Usage: npm run bench -- [LLVM_TREE] [--rows A,B] [--targets A,B] [--runs N]

  LLVM_TREE  An llvm-project checkout (default: llvm-21 in TDSCOPE_CORPUS, or in ../shared/corpus)
  --rows     Some of ${Object.keys(GROUPS).join(", ")} (default: all)
  --targets  For check, electron, update, open, save and project (default: X86,AArch64,RISCV,AMDGPU)
  --runs     Runs of each process (default: 5)

LLVM_TBLGEN names the reference (default: llvm-tblgen-22). Peak memory needs GNU time.`;

export async function main(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      rows: { type: "string", default: Object.keys(GROUPS).join() },
      targets: { type: "string", default: "X86,AArch64,RISCV,AMDGPU" },
      runs: { type: "string", default: "5" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return console.log(USAGE);
  const groups = values.rows.split(",");
  const unknown = groups.find((name) => !Object.hasOwn(GROUPS, name));
  if (unknown !== undefined) throw new Error(`there are no rows called '${unknown}'\n${USAGE}`);
  if (!/^[1-9]\d*$/.test(values.runs)) throw new Error("--runs takes a positive number");
  if (!existsSync(CLI)) throw new Error("there is no build to measure: run npm run build");

  const corpus = process.env.TDSCOPE_CORPUS ?? join(PROJECT, "../shared/corpus");
  const bench: Bench = {
    tree: resolve(process.env.INIT_CWD ?? ".", positionals[0] ?? resolve(corpus, "llvm-21")),
    targets: values.targets.split(","),
    runs: Number(values.runs),
    tblgen: process.env.LLVM_TBLGEN ?? "llvm-tblgen-22",
    scratch: mkdtempSync(join(tmpdir(), "tdscope-bench-")),
    report: (row) => console.log(formatRow(row)),
  };
  const machine = `${cpus().length} x ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`;
  console.log(`${machine}. Medians of ${bench.runs} alternating runs, unless a row says otherwise.\n\n${HEADER}`);
  try {
    for (const name of groups) await GROUPS[name](bench);
  } finally {
    rmSync(bench.scratch, { recursive: true, force: true });
  }
}
