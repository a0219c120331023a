import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { clang, passLog } from "../conformance/metadata/reference.ts";
import { C_SOURCE } from "../conformance/metadata/sources.ts";
import { tdscope, type Bench } from "./bench.ts";
import { alternate } from "./measure.ts";
import { openToTable, withApp } from "./running-app.ts";

const DUMPS = 200;
const COPIES = 30;

export async function passes(bench: Bench) {
  const [declarations, functions] = C_SOURCE.split(/^(?=four twice)/m);
  const copies = Array.from({ length: COPIES }, (_, copy) => functions.replace(/\b(?:twice|walk)\b/g, `$&${copy}`));
  const module = clang(declarations + copies.join(""), "-xc", "-O2", "-Xclang", "-disable-llvm-passes");
  const pipeline = "function(sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>)";
  const dumps = passLog(module, pipeline, ["-print-after-all", "-print-module-scope"]).split(/^(?=; \*\*\* IR Dump)/m);
  if (dumps.length < DUMPS) throw new Error(`opt wrote only ${dumps.length} dumps`);
  const [log, one] = ["passes.ll", "dump.ll"].map((name) => join(bench.scratch, name));
  writeFileSync(log, dumps.slice(0, DUMPS).join(""));
  writeFileSync(one, dumps[0]);

  const ours: number[] = [];
  const samples: number[] = [];
  for (let run = 0; run < bench.runs; run++) {
    ours.push(await withApp(bench, (app) => openToTable(app, log, '[aria-label="Passes"] [role="treeitem"]')));
    const start = performance.now();
    readFileSync(log, "latin1");
    const reading = (performance.now() - start) / 1000;
    samples.push(reading + (await withApp(bench, (app) => openToTable(app, one))));
  }
  const work = `In the app, from Open to the list of ${DUMPS} dumps (${(statSync(log).size / 1e6).toFixed(0)} MB)`;
  bench.report({ work, unit: "s", ours, baseline: { name: "one dump, and reading the log", samples }, must: 2 });

  const [all, first] = alternate(bench, [tdscope("passes", log), tdscope("check", log)]);
  bench.report({
    work: "passes on that log",
    unit: "s",
    ours: all.seconds,
    baseline: { name: "check", samples: first.seconds },
  });
  bench.report({
    work: "Its peak memory",
    unit: "MB",
    ours: all.megabytes,
    baseline: { name: "check", samples: first.megabytes },
  });
}
