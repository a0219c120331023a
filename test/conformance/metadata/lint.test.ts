import { expect, test } from "vitest";
import { BREAKAGES, edited, json, PROGRAM } from "../../engine/metadata/program.ts";
import { Random } from "../../engine/tablegen/random.ts";
import { clang, complaintsOf, refusalOf, rustc, SEED } from "./reference.ts";
import { C_SOURCE, CPP_SOURCE, OBJC_SOURCE, RUST_SOURCE } from "./sources.ts";

const RUNS = Number(process.env.TDSCOPE_BREAKAGE_RUNS ?? 12);

test.each([
  ["C -O0", () => clang(C_SOURCE, "-xc", "-O0", "-fdebug-macro")],
  ["C -O2", () => clang(C_SOURCE, "-xc", "-O2", "-fdebug-info-for-profiling")],
  ["C++ -O0", () => clang(CPP_SOURCE, "-xc++", "-O0")],
  ["C++ -O2", () => clang(CPP_SOURCE, "-xc++", "-O2")],
  ["line tables only", () => clang(CPP_SOURCE, "-xc++", "-O2", "-gline-tables-only")],
  ["Objective-C", () => clang(OBJC_SOURCE, "-xobjective-c", "-fobjc-runtime=macosx")],
  ["Rust -O0", () => rustc(RUST_SOURCE, "-Copt-level=0")],
  ["Rust -O3", () => rustc(RUST_SOURCE, "-Copt-level=3")],
])("lint is silent on %s", async (_name, compile) => {
  const module = compile();
  expect(module).toContain("!DILocation(");
  expect(await json("lint", module)).toEqual([]);
});

test("the verifier refuses each breakage of the unit tests, and only those", () => {
  expect(complaintsOf(PROGRAM)).toBe("");
  for (const [rule, , ...pairs] of BREAKAGES) expect(complaintsOf(edited(PROGRAM, ...pairs)), rule).not.toBe("");
});

/** A reference that the first pattern finds is turned to a node that the second finds. Some results are still valid. */
const KINDS: [name: string, place: RegExp, node: RegExp][] = [
  ["an instruction's location", /(?<=^ {2}\S.*, !dbg )!\d+/gm, /DILocation/],
  ["a location's scope", /(?<=DILocation\(.*scope: )!\d+/g, /DISubprogram|DILexicalBlock/],
  ["a record's variable", /(?<=#dbg_\w+\([^!]*, )!\d+/g, /DILocalVariable/],
  ["a function's subprogram", /(?<=^define .* !dbg )!\d+/gm, /distinct !DISubprogram/],
  ["an operand", /(?<=\b(?:type|baseType|file|unit|var): )!\d+/g, /DIFile|DIBasicType|DILocation|\{/],
];

test.each(KINDS)("lint and llvm-as agree when %s is another", async (_name, place, node) => {
  const module = clang(C_SOURCE, "-xc", "-O1");
  const random = new Random(SEED);
  const places = [...module.matchAll(place)];
  const nodes = [...module.matchAll(new RegExp(`^(!\\d+) = (?:distinct )?!?(?:${node.source})`, "gm"))];
  let broken = 0;
  for (let run = 0; run < RUNS; run++) {
    const [{ index, 0: old }, [, other]] = [random.pick(places), random.pick(nodes)];
    const text = module.slice(0, index) + other + module.slice(index + old.length);
    if (refusalOf(text) !== undefined) continue;
    const complaints = complaintsOf(text);
    const findings = await json("lint", text);
    const line = module.slice(module.lastIndexOf("\n", index), module.indexOf("\n", index));
    expect(findings.length > 0, `${line}\n${old} to ${other}\n${complaints}${JSON.stringify(findings)}`).toBe(
      complaints !== "",
    );
    broken += Number(complaints !== "");
  }
  expect(broken).toBeGreaterThan(0);
});
