import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tdscope, type Bench } from "./bench.ts";
import { alternate } from "./measure.ts";

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");

/** Each class overrides the one before, with a constant, with its argument, and with the value that wins anyway. */
const deepClasses = (defs: (depth: number) => string) => (depth: number) =>
  "class C0<int n> { int Level = 0; int Sum = n; int Same = n; int Own = 0; }\n" +
  lines(
    depth,
    (i) => `class C${i + 1}<int n> : C${i}<n> { let Level = ${i + 1}; let Sum = !add(n, ${i}); let Same = n; }`,
  ) +
  defs(depth);

const alikeDefs = (depth: number) => `foreach i = 1...${depth * 10} in def D#i : C${depth}<i>;\n`;
const unlikeDefs = (depth: number) => lines(depth * 10, (i) => `def D${i} : C${depth}<${i}> { let Own = ${i}; }`);
const defOnEachLevel = (depth: number) => lines(depth, (i) => `def D${i} : C${i + 1}<${i}>;`);

const manyFields = (count: number) =>
  `class Wide<int n> {\n${lines(count, (i) => `int f${i} = !add(n, ${i});`)}}\n` +
  `def R : Wide<1> {\n${lines(count, (i) => `let f${i} = ${i};`)}}\n`;

export const manyWrites = (count: number, name = "R") =>
  `def ${name} { int g = 1; int f;\n${lines(count, (i) => `let f = !add(g, ${i});`)}}\n`;

const manyAppends = (count: number) =>
  `def R { list<int> f = [0];\n${lines(count, (i) => `let append f = [${i}];`)}}\n`;

const DEEP = { what: "classes deep", size: 190, generate: deepClasses(alikeDefs) };
const UNLIKE = { what: "classes deep, no two defs alike", size: 190, generate: deepClasses(unlikeDefs) };
const LEVELS = { what: "classes deep, a def on each level", size: 190, generate: deepClasses(defOnEachLevel) };
const WIDE = { what: "fields", size: 1_500, generate: manyFields };
const REWRITTEN = { what: "writes to one field", size: 1_500, generate: manyWrites };
const APPENDED = { what: "appends to one field", size: 100, generate: manyAppends };

const ROWS = [
  [DEEP, "lets", "--never-wins"],
  [UNLIKE, "lets", "--never-wins"],
  [LEVELS, "lets", "--never-wins"],
  [WIDE, "lets", "--never-wins"],
  [REWRITTEN, "lets", "--never-wins"],
  [WIDE, "explain", "R.f0"],
  [WIDE, "explain", "R"],
  [WIDE, "explain", "R", "--timeline"],
  [REWRITTEN, "explain", "R.f"],
  [APPENDED, "explain", "R.f", "--part", "[0]"],
] as const;

/** How explanations grow with the depth of classes, the number of fields, and the number of writes. */
export function explain(bench: Bench) {
  for (const [{ what, size, generate }, command, ...args] of ROWS) {
    const commands = [1, 10].map((times) => {
      const path = join(bench.scratch, `explain-${times}x.td`);
      writeFileSync(path, generate(size * times));
      return tdscope(command, path, ...args);
    });
    const [small, large] = alternate(bench, commands);
    const work = `${[command, ...args].join(" ")}, ${(size * 10).toLocaleString("en-US")} ${what}`;
    const row = (work: string, unit: "s" | "MB", key: "seconds" | "megabytes") =>
      bench.report({ work, unit, ours: large[key], baseline: { name: "1x", samples: small[key] }, must: 12, aim: 10 });
    row(work, "s", "seconds");
    row(`${work}, peak memory`, "MB", "megabytes");
  }
}
