import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findElectron } from "../../electron/launcher/find-electron.ts";
import { CLI, targetArguments, tdscope, type Bench } from "./bench.ts";
import { DEFS_AT_1X, generateTarget } from "./generated-target.ts";
import { alternate, type Samples } from "./measure.ts";

const timeGoals = (target: string) => (target === "AMDGPU" ? { must: 0.33, aim: 0.1 } : { must: 1, aim: 0.5 });

function reportLoad(bench: Bench, work: string, target: string, ours: Samples, theirs: Samples) {
  const name = "llvm-tblgen";
  bench.report({
    work,
    unit: "s",
    ours: ours.seconds,
    baseline: { name, samples: theirs.seconds },
    ...timeGoals(target),
  });
  const baseline = { name, samples: theirs.megabytes };
  bench.report({ work: `${work}, peak memory`, unit: "MB", ours: ours.megabytes, baseline, must: 1.5, aim: 0.75 });
}

export function check(bench: Bench) {
  for (const target of bench.targets) {
    const args = targetArguments(bench, target);
    const [ours, theirs] = alternate(bench, [tdscope("check", ...args), [bench.tblgen, "--null-backend", ...args]]);
    reportLoad(bench, `check ${target}`, target, ours, theirs);
  }
}

/** The same command on Electron's V8, as the installed app runs it. */
export function electron(bench: Bench) {
  const { executable } = findElectron();
  for (const target of bench.targets) {
    const args = targetArguments(bench, target);
    const commands = [
      [executable, CLI, "check", ...args],
      [bench.tblgen, "--null-backend", ...args],
    ];
    const [ours, theirs] = alternate(bench, commands, { ELECTRON_RUN_AS_NODE: "1" });
    reportLoad(bench, `check ${target} in Electron`, target, ours, theirs);
  }
}

export function records(bench: Bench) {
  const args = targetArguments(bench, "X86");
  for (const [words, flag] of [
    [["records"], "--print-records"],
    [["records", "--json"], "--dump-json"],
  ] as const) {
    const [ours, theirs] = alternate(bench, [tdscope(...words, ...args), [bench.tblgen, flag, ...args]]);
    const baseline = { name: "llvm-tblgen", samples: theirs.seconds };
    bench.report({ work: `${words.join(" ")} X86`, unit: "s", ours: ours.seconds, baseline, must: 1, aim: 0.5 });
  }
}

export function scale(bench: Bench) {
  const commands = [1, 10].map((times) => {
    const path = join(bench.scratch, `generated-${times}x.td`);
    writeFileSync(path, generateTarget(DEFS_AT_1X * times));
    return tdscope("check", path);
  });
  const [small, large] = alternate(bench, commands);
  const work = "check the generated target at 10x";
  const goals = { must: 12, aim: 10 };
  bench.report({ work, unit: "s", ours: large.seconds, baseline: { name: "1x", samples: small.seconds }, ...goals });
  const memory = { work: `${work}, peak memory`, unit: "MB", ours: large.megabytes } as const;
  bench.report({ ...memory, baseline: { name: "1x", samples: small.megabytes }, ...goals });
  bench.report({ ...memory, must: 3000 });
}
