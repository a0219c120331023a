import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { tree } from "../host/tree.ts";
import { CASES, moduleOf } from "./load.ts";

const CLANG = join(CASES, "clang-inlined-calls.ll");
const CASCADE = join(CASES, "forward-references-cascade.ll");

test("records prints the survivors", async () => {
  const { code, stdout } = await runCli(["records", CASCADE]);
  expect(code).toBe(0);
  expect(stdout.split("\n").slice(1)).toEqual([
    ...["!roots = !{!0, !0}", '!0 = !{!"outer", !2}', '!2 = !{!"middle", !4}', '!4 = !{!"leaf"}', ""],
  ]);
});

test.each([
  ["is:DISubprogram", ["!17", "!34", "!49"]],
  ["tag=DW_TAG_member offset>0", ["!24", "!25"]],
  ["is:DILocalVariable scope.name=norm", ["!33"]],
  ["spFlags:DISPFlagLocalToUnit", ["!34", "!49"]],
  ["is:DILocation is:Distinct", ["!41", "!54", "!59"]],
  ["uses:!54", ["!53", "!55"]],
  ["is:Unreachable", []],
])("query %s", async (query, names) => {
  const { stdout } = await runCli(["query", CLANG, query, "--format", "json"]);
  expect(JSON.parse(stdout).map(({ name }: { name: string }) => name)).toEqual(names);
});

test("explain tells each node's story, as text and as JSON", async () => {
  const { stdout } = await runCli(["explain", CLANG, "!55"]);
  expect(stdout).toContain('  inlined at inlined.c:4:49 (!54)\n    in !34 DISubprogram "norm"\n');
  const explained = JSON.parse((await runCli(["explain", CASCADE, "!1", "3.operands", "--json"])).stdout);
  expect(explained).toMatchObject([
    { record: "!1", field: null, value: '!{!"outer", !2}', survivor: "!0", origin: [{ file: CASCADE, line: 4 }] },
    { record: "!3", field: "operands", value: '{!"middle", !4}' },
  ]);
  expect(explained[0].steps.at(-1)).toMatchObject({ kind: "merge", line: 8, after: explained[0].value });
});

test.each([
  ["!555", "there is no node named '!555'; did you mean '!55'"],
  ["!55.scop", "has no field named 'scop'; did you mean 'scope'"],
])("explain %s is an error", async (subject, message) => {
  expect(await runCli(["explain", CLANG, subject])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
});

test.each([["--timeline"], ["--step=1"]])("explain refuses %s, which it cannot honour", async (flag) => {
  const refusal = { code: 2, stdout: "", stderr: expect.stringContaining("is for TableGen") };
  expect(await runCli(["explain", CASCADE, "!0", flag])).toMatchObject(refusal);
});

const unknownNames = (name: string) =>
  moduleOf([
    `!DIBasicType(encoding: DW_ATE_${name})`,
    `!DIBasicType(flags: DIFlagPublic | DIFlag${name})`,
    `!{!DIExpression(DW_OP_${name})}`,
    "!DIBasicType(encoding: DW_ATE_float, flags: DIFlagPrivate)",
  ]);

test("queries and comparisons go by an unknown name", async () => {
  const at = tree({ "old.ll": unknownNames("Old"), "new.ll": unknownNames("New") });
  const [old, next] = [at("old.ll"), at("new.ll")];
  const found = async (query: string) => (await runCli(["query", old, query])).stdout;
  expect(await found("encoding=DW_ATE_Old")).toBe("!0\n");
  expect(await found("flags:DIFlagOld")).toBe("!1\n");
  expect(await found("flags:DIFlagPublic")).toBe("!1\n");
  expect(await found("elements:DW_OP_Old")).toBe("!4\n");
  const { stdout } = await runCli(["diff", old, next]);
  for (const prefix of ["DW_ATE_", "DIFlag", "DW_OP_"]) {
    expect(stdout).toContain(`${prefix}Old`);
    expect(stdout).toContain(`${prefix}New`);
  }
});
