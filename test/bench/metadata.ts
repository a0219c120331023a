import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tdscope, type Bench } from "./bench.ts";
import { alternate } from "./measure.ts";

/** At -O2 this comes to about 9 MB and 58,000 nodes. */
const SOURCE = `#include <regex>
#include <string>
bool f(const std::string &s) {
  std::regex r("a+b*");
  std::smatch m;
  return std::regex_search(s, m, r) && std::regex_replace(s, r, "x") != s;
}
`;

export function metadata(bench: Bench) {
  const small = join(bench.scratch, "regex.ll");
  const large = join(bench.scratch, "regex-10x.ll");
  const flags = ["-xc++", "-g", "-O2", "-S", "-emit-llvm", "-o", small, "-"];
  execFileSync(process.env.CLANG ?? "clang-22", flags, { input: SOURCE });
  const module = readFileSync(small, "latin1");
  const count = module.match(/^!\d/gm)!.length;
  for (let copy = 0; copy < 10; copy++) appendFileSync(large, renamed(module, copy, count), "latin1");

  const reference = [process.env.LLVM_AS ?? "llvm-as-22", "-disable-verify", "-disable-output", small];
  const [ours, theirs, tenfold] = alternate(bench, [tdscope("check", small), reference, tdscope("check", large)]);
  bench.report({
    work: `check regex.ll (${(module.length / 1e6).toFixed(1)} MB, ${count} nodes)`,
    unit: "s",
    ours: ours.seconds,
    baseline: { name: "llvm-as", samples: theirs.seconds },
    must: 1.5,
    aim: 1,
  });
  const baseline = { name: "1x", samples: ours.seconds };
  bench.report({ work: "check regex.ll at 10x", unit: "s", ours: tenfold.seconds, baseline, must: 12, aim: 10 });
}

/** With numbers, strings and globals of its own, so that the copies make one module and their nodes do not merge. */
function renamed(module: string, copy: number, count: number) {
  const body = copy === 0 ? module : module.replace(/^(?:source_filename|target) .*/gm, "");
  const own = body.replace(/(?<=^| )@"?/gm, `$&c${copy}.`);
  return own.replace(/(: |!)?"([^"]*)"|!(\d+)/g, (text, field, string, number) => {
    if (number) return `!${Number(number) + copy * count}`;
    return field ? `${field}"${string}${copy}"` : text;
  });
}
