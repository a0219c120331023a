import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { TestRepository } from "../engine/git/repository.ts";
import { targetArguments, tdscope, type Bench } from "./bench.ts";
import { alternate } from "./measure.ts";

const TARGETS = "llvm/lib/Target";

/** In a repository of LLVM's headers and all its targets, of which one at a time has an edit. */
export function project(bench: Bench) {
  const tree = join(bench.scratch, "project");
  const filter = (path: string) => !/\.(?!td$)\w+$/.test(path);
  for (const folder of ["llvm/include", TARGETS])
    cpSync(join(bench.tree, folder), join(tree, folder), { recursive: true, filter });
  const repository = TestRepository.init(tree);
  for (const target of bench.targets) {
    const [root] = targetArguments({ ...bench, tree }, target);
    appendFileSync(root, "def AddedByThePatch;\n");
    const commands = [tdscope("check", root), tdscope("diff", join(tree, TARGETS), "--rev", "HEAD")];
    const [check, diff] = alternate(bench, commands);
    const baseline = { name: "check", samples: check.seconds };
    bench.report({ work: `diff of all targets, ${target} edited`, unit: "s", ours: diff.seconds, baseline, must: 2.5 });
    repository.commit(`Edit ${target}`);
  }
}
