// The limits as they are shipped, with the stack and the heap of the real command.
import { spawnSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { DEFAULT_LIMITS, type LimitName } from "../../engine/context/limits.ts";
import { RUNAWAYS } from "../engine/tablegen/runaways.ts";
import { expect, PROJECT, test } from "./fixture.ts";

function expectRefusal(path: string, limit: LimitName) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(PROJECT, "dist/cli.js"), "records", path], {
    cwd: dirname(path),
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  const lastError = stderr.split("\n").findLast((line) => line.includes(": error: "));
  const amount = limit.endsWith("Bytes")
    ? `${DEFAULT_LIMITS[limit] / 2 ** 20} MiB`
    : DEFAULT_LIMITS[limit].toLocaleString("en-US");
  expect(lastError).toMatch(new RegExp(`\\.td:\\d+:\\d+: error: .*limit of ${amount} `));
}

test.slow();

for (const { title, limit, source, files = {} } of RUNAWAYS) {
  test(`${title}: refused at a place`, ({ scratch }) => {
    for (const [name, text] of Object.entries(files)) scratch.write(name, text);
    expectRefusal(scratch.write("runaway.td", source), limit);
  });
}

test("a huge file: refused at its include", ({ scratch }) => {
  truncateSync(scratch.write("huge.td", ""), DEFAULT_LIMITS.fileBytes + 1);
  expectRefusal(scratch.write("root.td", 'include "huge.td"'), "fileBytes");
});
