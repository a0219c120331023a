import { expect, test } from "vitest";
import { json, run } from "../../engine/metadata/program.ts";
import { clang, passLog } from "./reference.ts";
import { C_SOURCE } from "./sources.ts";

const WHOLE = ["-print-after-all", "-print-module-scope"];
const unoptimized = (source: string) =>
  clang(source, "-xc", "-O1", "-Xclang", "-disable-llvm-passes", "-fno-discard-value-names");
const dumpsOf = (log: string) => log.split(/^(?=; \*\*\* IR Dump After)/m).filter((text) => text.startsWith("; ***"));

async function lossesIn(log: string) {
  return (await json("passes", log)).flatMap(({ pass, droppedLocations, droppedVariables }) => [
    ...droppedLocations.map(({ instruction }) => `${pass}: ${instruction.split(" ")[0]}`),
    ...droppedVariables.map(({ name }) => `${pass}: ${name}`),
  ]);
}

test.each([[WHOLE], [["-print-changed", "-print-module-scope"]]])(
  "a value that cannot be salvaged is lost where it is deleted, with %j",
  async (flags) => {
    const module = unoptimized("int g; int f(int k) { int kept = k + 1; int dead = g; return kept; }");
    expect(await lossesIn(passLog(module, "function(mem2reg,simplifycfg,dce,reassociate)", flags))).toEqual([
      "DCEPass: dead",
    ]);
  },
);

test("a hoisted instruction loses its location in LICM", async () => {
  const module = unoptimized("void f(int *p, int a, int b) { for (int i = 0; i < 9; i++) p[i] = a * b; }");
  const log = passLog(module, "function(mem2reg,loop-mssa(licm),dce)", WHOLE);
  expect(await lossesIn(log)).toEqual(["LICMPass: %mul"]);
});

/** These two read the text alone, and share no code with the product. */
const locatedInstructions = (dump: string) => dump.match(/^ {2}[^ #].*, !dbg !\d+/gm)?.length ?? 0;
const variablesWithValues = (dump: string) =>
  new Set(
    Array.from(
      dump.matchAll(/#dbg_(?:declare|value)\((?!.*(?:poison|undef)).*?, (!\d+),/g),
      ([, variable]) => variable,
    ),
  ).size;

test("stripping is found at its pass, with the counts of the text", async () => {
  const log = passLog(
    unoptimized(C_SOURCE),
    "function(mem2reg),strip-nondebug,strip-nonlinetable-debuginfo,strip",
    WHOLE,
  );
  const [rows, dumps] = [await json("passes", log), dumpsOf(log)];
  const at = rows.findIndex(({ pass }) => pass === "StripNonLineTableDebugInfoPass");
  expect([variablesWithValues(dumps[at - 1]) > 5, variablesWithValues(dumps[at])]).toEqual([true, 0]);
  expect(rows[at].droppedVariables).toHaveLength(variablesWithValues(dumps[at - 1]));
  expect(rows[at].droppedLocations).toEqual([]);
  const atLineZero = [...dumps[at].matchAll(/^(!\d+) = !DILocation\(line: 0,/gm)].flatMap(
    ([, node]) => dumps[at].match(new RegExp(`^ {2}[^ #].*, !dbg ${node}\\b`, "gm")) ?? [],
  );
  expect(rows[at + 1].droppedLocations).toHaveLength(locatedInstructions(dumps[at]) - atLineZero.length);
});

test("every dump of -O2 is compared, and one of them counts as its text does", async () => {
  const log = passLog(unoptimized(C_SOURCE), "default<O2>", ["-print-changed", "-print-module-scope"]);
  const rows = await json("passes", log);
  expect(rows).toHaveLength(log.match(/^; ModuleID/gm).length);
  expect(rows.filter(({ droppedLocations }) => droppedLocations === null)).toEqual([]);
  const { stdout } = await run("query", log, "is:Instruction has:dbg", "--dump", String(rows.length));
  expect(stdout.trim().split("\n")).toHaveLength(locatedInstructions(log.slice(log.lastIndexOf("; ModuleID"))));
});
