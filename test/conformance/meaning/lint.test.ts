import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DiskReader } from "../../../engine/host/disk-reader.ts";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { finish, type Database } from "../../../engine/inspect/database.ts";
import { lint, ofChanged } from "../../../engine/inspect/lint/findings.ts";
import { RULES } from "../../../engine/tablegen/inspect/meaning/lint/rules.ts";
import { LINT_CASES, randomEncodings, TOY } from "../../engine/meaning/toy-target.ts";
import { openTableGen } from "../../engine/open.ts";
import { Random, seeds } from "../../engine/tablegen/random.ts";
import { chosenTargets, openRoot } from "./targets.ts";
import { llvm21 } from "./tools.ts";

const targets = chosenTargets();
if (targets.length === 0) test.skip("none of the chosen roots is a target");

const findingsOf = (database: Database) => finish(lint(database, RULES)).findings;
const errorsOf = (database: Database) => findingsOf(database).filter(({ severity }) => severity === "error");

test.for(targets)("$target has no lint error", (root) => {
  const database = openRoot(root);
  expect(finish(lint(database, RULES)).whyNothing).toBeUndefined();
  expect(errorsOf(database).map(({ message }) => message)).toEqual([]);
});

function openText(text: string, includeDirs: string[]) {
  const reader = new MemoryReader({ "/seeded.td": text }, new DiskReader());
  const database = openTableGen("/seeded.td", { reader, includeDirs });
  expect(database.context.diagnostics.all).toEqual([]);
  return database;
}

function isRefused(backend: string, input: string, includeDirs: string[]) {
  const flags = [backend, "-o", "/dev/null", ...includeDirs.map((folder) => `-I${folder}`)];
  const { status, stderr } = spawnSync(llvm21("llvm-tblgen"), flags, { input, encoding: "utf8" });
  if (status === null) throw new Error(stderr);
  return status !== 0;
}

describe.for(targets.slice(0, 1))("on LLVM's own classes", ({ tree }) => {
  const includeDirs = [join(tree, "llvm/include")];
  // Without the intrinsics of all targets, each run takes a fraction of the time.
  const withClasses = (text: string) =>
    `#define TEST_INTRINSICS_SUPPRESS_DEFS\ninclude "llvm/Target/Target.td"\n${TOY}\n${text}`;

  test.for(LINT_CASES)("$title", ({ text, backend, errors }) => {
    const whole = withClasses(text);
    expect(isRefused(backend, whole, includeDirs)).toBe(errors.length > 0);
    expect(errorsOf(openText(whole, includeDirs)).map(({ rule }) => rule)).toEqual(errors);
  });

  test("random encodings conflict just when the backend says so", () => {
    const verdicts = seeds(30).map((seed) => {
      const whole = withClasses(randomEncodings(new Random(seed)));
      const refused = isRefused("-gen-disassembler", whole, includeDirs);
      expect(errorsOf(openText(whole, includeDirs)).length > 0, whole).toBe(refused);
      return refused;
    });
    expect(new Set(verdicts).size).toBe(2);
  });
});

test.for(targets.filter(({ target }) => target === "RISCV"))("an extension's three faults are found", (root) => {
  const extension = readFileSync(join(import.meta.dirname, "riscv-extension.td"), "utf8");
  const includeDirs = root.includeDirs.map((folder) => join(root.tree, folder));
  const database = openText(`include "RISCV.td"\n${extension}`, includeDirs);
  expect(ofChanged(database, findingsOf(database), undefined).map(({ rule, message }) => [rule, message])).toEqual([
    ["encoding-conflict", expect.stringMatching(/^'ACME_AVG' and 'ACME_ABD' cannot .* 0x0200000B .* 0xFE00707F$/)],
    ["inst-operand", expect.stringMatching(/^'ACME_CLIP' has the field imm in its Inst/)],
    ["unset-bit", expect.stringMatching(/^'ACME_CLIP' leaves bit 25 /)],
  ]);
});
