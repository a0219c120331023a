import { existsSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { casesIn, readBytes } from "../../engine/tablegen/cases.ts";
import { outcomeFrom } from "../../engine/tablegen/outcome.ts";
import { linesOf, probeFiles, PROBES, readProbes, textOf } from "../../engine/tablegen/probes.ts";
import { runProbe, runReference } from "./reference.ts";

// The expectations in test/cases are what the reference gives. `npm run cases:update` writes them anew.

const IS_UPDATING = process.env.MODE === "update";

/** An empty expectation has no file. */
function expectFile(path: string, text: string) {
  if (IS_UPDATING && text !== "") writeFileSync(path, text, "latin1");
  else if (IS_UPDATING) rmSync(path, { force: true });
  expect(existsSync(path) ? readBytes(path) : "").toBe(text);
}

test("the reference is LLVM 22", () => {
  expect(runReference(["--version"]).stdout).toMatch(/version 22\./);
});

test.for([...casesIn("accept"), ...casesIn("reject")])("$name", ({ name, path, beside }) => {
  const { stdout, stderr, crashed } = runReference([name], { cwd: dirname(path) });
  expect(crashed).toBe(false);
  expectFile(beside("records"), stdout);
  expectFile(beside("stderr"), stderr);
  expectFile(beside("json"), runReference([name, "--dump-json"], { cwd: dirname(path) }).stdout);
});

test.for(probeFiles())("%s", (file) => {
  const texts = readProbes(file).map((probe) => {
    const { stdout, stderr, crashed } = runProbe(probe.source);
    const lines = linesOf(outcomeFrom(stdout, stderr));
    return textOf({ ...probe, reference: crashed && !lines.at(-1)?.endsWith(": error") ? ["crash"] : lines });
  });
  expectFile(join(PROBES, file), texts.join(""));
});
