import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { CASES } from "./load.ts";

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
