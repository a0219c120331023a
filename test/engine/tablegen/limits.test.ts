import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS, limitExceeded, type LimitName } from "../../../engine/context/limits.ts";
import { load, placeOf, records } from "./evaluate.ts";
import { RUNAWAYS, type Runaway } from "./runaways.ts";

/** Each limit is lowered, so that the test is quick and fits its stack. test/e2e/limits.spec.ts leaves them as they are. */
const LOW = 100;

const ONLY_WHEN_LOW: Runaway[] = [
  { title: "a large file", limit: "fileBytes", source: 'include "a.td"', files: { "a.td": " ".repeat(LOW + 1) } },
  {
    title: "large files",
    limit: "totalSourceBytes",
    source: 'include "a.td" include "a.td"',
    files: { "a.td": " ".repeat(LOW / 2) },
  },
  {
    title: "many values",
    limit: "memoryBytes",
    source: "foreach i = 0...99 in def { list<int> l = !range(i, 99999); }",
  },
];
const ALL = [...RUNAWAYS, ...ONLY_WHEN_LOW];

test.for(ALL)("$title: refused at a place", ({ limit, source, files }) => {
  const low = limit === "memoryBytes" ? 20_000_000 : LOW;
  const context = load(source, { files, limits: { [limit]: low } });
  const last = context.diagnostics.all.at(-1)!;
  expect(last.severity).toBe("error");
  expect(last.text).toMatch(
    limit === "recursionDepth" ? `the limit of ${LOW} levels` : limitExceeded(context.limits, limit).text,
  );
  expect(placeOf(context, last.position)).toMatch(/\d+:\d+$/);
});

test("every limit has a test, and its value in the manual", () => {
  const manual = readFileSync(join(import.meta.dirname, "../../../docs/limits.md"), "utf8");
  for (const [name, value] of Object.entries(DEFAULT_LIMITS)) {
    expect(ALL.map(({ limit }) => limit)).toContain(name as LimitName);
    const shown = name.endsWith("Bytes")
      ? `${(value / 2 ** 20).toLocaleString("en-US")} MiB`
      : value.toLocaleString("en-US");
    expect(manual).toMatch(new RegExp(`\\| \`${name}\` +\\| ${shown} +\\|`));
  }
});

test("a value that is too long to print may still be computed with", () => {
  const steps = Array.from({ length: 62 }, (_, index) => `defvar v${index + 1} = !add(v${index}, v${index});`);
  const source = `multiclass M<int v0> { ${steps.join(" ")} def a { int x = v62; } } defm m : M<1>;`;
  expect(records(source)).toContain(`int x = ${2n ** 62n};`);
});

test("what was defined before a refusal stays", () => {
  const context = load("def before; defvar l = !range(0x7fffffffffffffff); def after;");
  expect(context.defs.map(({ name }) => name.data)).toEqual(["before"]);
});
