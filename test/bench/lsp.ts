import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Editor, type OpenFile } from "../lsp/editor.ts";
import { targetArguments, tdscope, type Bench } from "./bench.ts";

const REFERENCE = process.env.TBLGEN_LSP_SERVER ?? "tblgen-lsp-server-22";
/** After a mended slip, the next comes while lint and the lets are still being worked out, or when they are done. */
const PAUSES_MS = [50, 300, 600, 1_200, 3_000];

/** From an unsaved edit of X86 that names an unknown class, to that diagnostic. The reference stops there, so it comes last. */
export async function lsp(bench: Bench) {
  const [root, ...flags] = targetArguments(bench, "X86");
  const folders = flags.filter((flag) => flag !== "-I");
  const database = join(bench.scratch, "tablegen_compile_commands.yml");
  writeFileSync(
    database,
    `--- !FileInfo:\n  filepath: ${JSON.stringify(root)}\n  includes: ${JSON.stringify(folders.join(";"))}\n`,
  );
  const reference = [REFERENCE, `--tablegen-compilation-database=${database}`];
  // It reads includes from the disk and cannot evaluate a part, so its time in the root stands for both.
  const baseline = { name: "tblgen-lsp-server, in the root", samples: await timeSlips(reference, root, bench.runs) };
  for (const [where, path] of Object.entries({
    "the root": root,
    "an included file": join(dirname(root), "X86InstrSSE.td"),
  })) {
    const ours = await timeSlips(tdscope("lsp"), path, bench.runs * PAUSES_MS.length);
    bench.report({
      work: `lsp, from an edit of X86 to its diagnostic, in ${where}`,
      unit: "ms",
      ours,
      baseline,
      must: 0.1,
    });
  }
}

async function timeSlips(command: string[], path: string, count: number) {
  const editor = new Editor(command);
  await editor.initialize();
  const file = editor.open(path);
  const milliseconds = [];
  for (let run = 0; run < count; run++) {
    await withErrors(file, false);
    await sleep(PAUSES_MS[run % PAUSES_MS.length]);
    const slip = `def Slip : NoSuchClass${run};\n`;
    const start = performance.now();
    file.append(slip);
    await withErrors(file, true);
    milliseconds.push(performance.now() - start);
    file.replace(slip, "");
  }
  await editor.close();
  return milliseconds;
}

async function withErrors(file: OpenFile, isWanted: boolean) {
  const errors = (await file.diagnostics()).filter(({ severity }) => severity === 1);
  if (errors.length > 0 !== isWanted) throw new Error(`unexpected diagnostics: ${JSON.stringify(errors.slice(0, 3))}`);
}
