import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";

const CASES = join(import.meta.dirname, "../../cases/diff");

async function diff(file: string, ...flags: string[]) {
  const [before, after] = [".old.", ".new."].map((side) => join(CASES, file.replace(".", side)));
  const { code, stdout } = await runCli(["diff", before, after, ...flags]);
  expect(code).toBe(0);
  return stdout;
}

test.each([
  ["argorder.td", "1  (order)\n0 added, 0 removed, 1 changed\n"],
  ["anonname.td", "2  v\n1  s\n0 added, 0 removed, 3 changed\n"],
  ["anonsuper.td", "1  class\n0 added, 0 removed, 1 changed\n"],
  ["order.td", "0 added, 0 removed, 0 changed, 1 reordered\n"],
  ["attach.ll", "2  !range\n0 added, 0 removed, 2 changed\n"],
  ["lost.ll", "2  !dbg\n1  code\n0 added, 0 removed, 3 changed\n"],
])("the summary of %s", async (file, summary) => expect(await diff(file, "--summary")).toBe(summary));

test("a dropped location, a moved one and a lost value are each listed at their line", async () => {
  const { changed } = JSON.parse(await diff("lost.ll", "--json"));
  expect(changed).toMatchObject([
    { kind: "debug record", name: "@f:5", fields: [{ after: expect.stringContaining("poison") }] },
    { kind: "instruction", name: "@f:7", label: "%b = mul i32 %a, %a", fields: [{ field: "!dbg", before: "!10" }] },
    { kind: "instruction", name: "@f:8", fields: [{ field: "!dbg", before: "!9", after: "!10" }] },
  ]);
});

test("JSON lists a reordered record, or says that the flags hid it", async () => {
  expect(JSON.parse(await diff("order.td", "--json")).reordered).toMatchObject([
    { name: "anonymous_0", oldName: "anonymous_1" },
  ]);
  const none = { added: [], removed: [], changed: [], reordered: [] };
  expect(JSON.parse(await diff("order.td", "--json", "--hide-anonymous"))).toEqual({ ...none, leftOut: 1 });
});
