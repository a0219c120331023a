import { join } from "node:path";
import { editTarget, folderOf, targetFiles } from "../conformance/git/target-repository.ts";
import { TestRepository } from "../engine/git/repository.ts";
import { Random } from "../engine/tablegen/random.ts";
import { tdscope, type Bench } from "./bench.ts";
import { alternate } from "./measure.ts";

const TARGET = "X86";
const COMMITS = 100;

/** In a repository of LLVM's headers and one target, where each commit is a small edit of that target. */
export function git(bench: Bench) {
  const repo = TestRepository.init(join(bench.scratch, "history"), targetFiles(bench.tree, TARGET));
  const random = new Random(1);
  for (let count = 0; count < COMMITS; count++) repo.commit(editTarget(repo, TARGET, random));
  const folder = folderOf(TARGET);
  repo.replace(`${folder}/X86InstrMisc.td`, /^\s*def NOOP /m, "\nlet CodeSize = 7 in$&");

  const root = repo.path(`${folder}/${TARGET}.td`);
  const [check, diff, log] = alternate(bench, [
    tdscope("check", root),
    tdscope("diff", root, "--rev", "HEAD"),
    tdscope("log", root, "ADD32rr.isCommutable"),
  ]);
  const against = { unit: "s", baseline: { name: "check", samples: check.seconds } } as const;
  bench.report({ work: `diff ${TARGET} --rev HEAD, after a small edit`, ours: diff.seconds, ...against, must: 1.5 });
  bench.report({ work: `log of ${TARGET} over ${COMMITS} small commits`, ours: log.seconds, ...against, must: 15 });
}
