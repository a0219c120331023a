import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { repository } from "../git/temporary.ts";
import { tree } from "../host/tree.ts";
import { LINT_CASES, TARGET_CLASSES, TOY } from "./toy-target.ts";

interface Finding {
  rule: string;
  severity: string;
  records: string[];
  message: string;
}

const BASE = TARGET_CLASSES + TOY;
const OLD_SLIP = "def OLD : Fixed<{0,0,0,0,0,0,0,?}>;\n";
const NEW_SLIP = "def NEW : Fixed<{0,0,?,?,1,1,?,1}>;\n";

async function lint(words: string[], input?: string) {
  const result = await runCli(["lint", ...words, "--json"], input);
  return { ...result, findings: JSON.parse(result.stdout) as Finding[] };
}
const lintToy = (more: string) => lint(["-", "--all"], BASE + more);
const recordsIn = ({ findings }: { findings: Finding[] }) => findings.flatMap(({ records }) => records);

test.for(LINT_CASES)("$title", async ({ text, errors }) => {
  const { code, findings } = await lintToy(text);
  expect(findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule)).toEqual(errors);
  expect(code).toBe(errors.length > 0 ? 1 : 0);
});

test.for([
  ["unset-bit", NEW_SLIP, "'NEW' leaves bits 5-4, 1 of its encoding unset"],
  ["unset-bit", "def X : Fixed<1> { let Size = 2; }", "bits 15-8"],
  ["beyond-size", "def X : Instruction { bits<16> Inst = 0x201; let Size = 1; }", "uses bit 9 "],
  ["unencoded-operand", 'def X : I<(outs), (ins GPR:$a), "x $a"> { bits<2> a; let Inst = 0; }', "field for '$a'"],
  ["instrw-overlap", "def : OnLax<(instrs ADD)>; def : OnLax<(instrs ADD)>;", "of 'Lax' match 'ADD'"],
])("%s warns, and leaves the exit code alone", async ([rule, text, words]) => {
  expect(await lintToy(text)).toMatchObject({
    code: 0,
    findings: [{ rule, severity: "warning", message: expect.stringContaining(words) }],
  });
});

test("many lost operands are errors, unless the target seems only to decode; they are shown even then", async () => {
  const many = [..."pqrst"]
    .map((name, at) => `def X${at} : Fixed<${2 * at}> { bit ${name}; let Inst{0} = ${name}; }`)
    .join("");
  const severities = async (more: string) => {
    const file = tree({ "a.td": BASE + many + more })("a.td");
    return (await lint([file])).findings.map(({ severity }) => severity);
  };
  const decoded = 'def Y : Fixed<0x20> { let DecoderMethod = "decode"; }';
  expect(await severities("")).toEqual(Array(5).fill("error"));
  expect(await severities(decoded)).toEqual(Array(5).fill("warning"));
  expect(await severities(`${decoded} def : Operand<i8> { let EncoderMethod = "encode"; }`)).toEqual(
    Array(5).fill("error"),
  );
});

test("a class that is only named RegisterClass is not said to be checked", async () => {
  const file = tree({ "a.td": "class RegisterClass; def GPR : RegisterClass;" })("a.td");
  expect(await lint([file])).toMatchObject({ findings: [], stderr: expect.stringContaining("nothing was checked") });
});

test("an error is located, names its records, and is written to the file of -o", async () => {
  const at = tree({
    "base.td": BASE,
    "a.td": 'include "base.td"\r\n\r\ndef STOP : Fixed<0xff>;\r\n',
    "out.txt": "stale",
  });
  expect((await lint([at("a.td")])).findings).toMatchObject([{ file: at("a.td"), line: 3, records: ["STOP", "HALT"] }]);
  expect(await runCli(["lint", at("a.td"), "-o", at("out.txt")])).toMatchObject({ code: 1, stdout: "" });
  expect(readFileSync(at("out.txt"), "utf8")).toMatch(
    /a\.td:3:5: error: 'HALT' and 'STOP' cannot be told apart[^]*base\.td:\d+:5: note: [^]*\n1 error and 0 warnings/,
  );
});

describe("warnings", () => {
  test("are those of the defs that differ from HEAD, or from a revision", async () => {
    const repo = repository({ "a.td": BASE + OLD_SLIP });
    const file = repo.path("a.td");
    expect(await lint([file])).toMatchObject({ findings: [], stderr: expect.stringContaining("1 warning left out") });
    repo.write({ "a.td": BASE + OLD_SLIP + NEW_SLIP });
    expect(recordsIn(await lint([file]))).toEqual(["NEW"]);
    expect(recordsIn(await lint([file, "--all"]))).toEqual(["OLD", "NEW"]);
    repo.commit("Add NEW");
    expect(recordsIn(await lint([file]))).toEqual([]);
    expect(recordsIn(await lint([file, "--rev", "HEAD~"]))).toEqual(["NEW"]);
    repo.replace("a.td", "SoftFail = 0;", "SoftFail = 0; bit isNew = 1;");
    expect(recordsIn(await lint([file]))).toEqual(["OLD", "NEW"]);
  });

  test("are all new in a root that git has not seen", async () => {
    const repo = repository({ "other.td": "" });
    repo.write({ "a.td": BASE + OLD_SLIP });
    expect(recordsIn(await lint([repo.path("a.td")]))).toEqual(["OLD"]);
  });

  test("without a commit are those of the defs with errors, and the rest is counted", async () => {
    const at = tree({ "a.td": `${BASE}${OLD_SLIP} def X : Fixed<{0,0,1,1,1,1,1,?}, "x $y">;` });
    const result = await lint([at("a.td")]);
    expect(result.findings.map(({ rule }) => rule)).toEqual(["asm-operand", "unset-bit"]);
    expect(result.stderr).toContain("1 warning left out, since git has no commit");
  });
});

test("a file with nothing to check says so", async () => {
  const file = tree({ "a.td": "class Instruction; def X : Instruction;" })("a.td");
  const reason = "no lint rule applies";
  expect((await runCli(["lint", file])).stdout).toMatch(new RegExp(`^nothing was checked: ${reason}[^\n]*\n$`));
  expect(await lint([file])).toMatchObject({ code: 0, findings: [], stderr: expect.stringContaining(reason) });
});

test("rules that cannot apply are named, and a load with errors is not linted", async () => {
  expect((await lintToy("")).stderr).toContain(
    "not checked: instrw-no-match, instrw-overlap, since there is no InstRW",
  );
  expect(await runCli(["lint", "-"], `${BASE} def X : Missing;`)).toMatchObject({ code: 1, stdout: "" });
});
