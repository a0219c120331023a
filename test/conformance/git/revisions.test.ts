import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../../engine/cli/run-cli.ts";
import type { TestRepository } from "../../engine/git/repository.ts";
import { repository } from "../../engine/git/temporary.ts";
import { Random } from "../../engine/tablegen/random.ts";
import { editTarget, folderOf, targetFiles } from "./target-repository.ts";

const CORPUS = resolve(process.env.TDSCOPE_CORPUS ?? "../shared/corpus");
const TARGET = "Sparc";
const ROOT = `${folderOf(TARGET)}/${TARGET}.td`;
const release = (major: number, target = TARGET) => targetFiles(join(CORPUS, `llvm-${major}`), target);

async function json(...words: string[]) {
  const { code, stdout, stderr } = await runCli([...words, "--json"]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

test("from one release to another, a range gives what two checkouts give", async () => {
  const root = `${folderOf("AArch64")}/AArch64.td`;
  const repo = repository(release(19, "AArch64"));
  const first = repo.checkout("HEAD").path(root);
  repo.write({ llvm: null });
  repo.commit("Move to 21", release(21, "AArch64"));
  const [checkouts, range] = [
    await runCli(["diff", first, repo.path(root), "--values-only"]),
    await runCli(["diff", repo.path(root), "--rev", "HEAD~..HEAD", "--values-only"]),
  ];
  const [wanted, found] = [checkouts, range].map(({ stdout }) => stdout.split("\n"));
  expect(wanted.length).toBeGreaterThan(1000);
  const at = wanted.findIndex((line, index) => line !== found[index]);
  expect(at, `${found[at]}\ninstead of\n${wanted[at]}`).toBe(-1);
  expect(found.length).toBe(wanted.length);
});

test("after small edits, HEAD gives what two checkouts give", async () => {
  const repo = repository(release(21));
  const second = repo.checkout("HEAD").path(ROOT);
  const random = new Random(16);
  const counts = new Set<number>();
  for (let round = 0; round < 3; round++) {
    const edits = [1, 2, 3].map(() => editTarget(repo, TARGET, random)).join("; ");
    const found = await json("diff", repo.path(ROOT), "--rev", "HEAD");
    expect(found, edits).toEqual(await json("diff", second, repo.path(ROOT)));
    counts.add(Object.values(found).flat().length);
  }
  expect(counts.size).toBeGreaterThan(1);
});

/** What the reference says of the working tree. */
function referenceValue(repo: TestRepository, record: string, field: string): string | undefined {
  const words = [ROOT, "-I", folderOf(TARGET), "-I", "llvm/include"];
  const options = { cwd: repo.top, encoding: "latin1", maxBuffer: Infinity } as const;
  const records = execFileSync(process.env.LLVM_TBLGEN ?? "llvm-tblgen-22", words, options);
  return new RegExp(` ${field} = (.*);`).exec(records.slice(records.indexOf(`\ndef ${record} {`)))?.[1];
}

test("a value's history is the commits after which the reference prints another value", async () => {
  const repo = repository(release(21));
  const random = new Random(5);
  const causes: Record<number, [string, RegExp, string]> = {
    1: [`${folderOf(TARGET)}/SparcInstrFormats.td`, /let Size = 4;/, "let Size = 8;"],
    4: [`${folderOf(TARGET)}/SparcInstrInfo.td`, /^defm ADD /m, "let Size = 2 in\n$&"],
    5: [`${folderOf(TARGET)}/SparcInstrFormats.td`, /let Size = 8;/, "let Size = 6;"],
  };
  let before = referenceValue(repo, "ADDrr", "Size");
  const expected: object[] = [{ subject: "Start", before: null, after: before }];
  for (let index = 0; index < 7; index++) {
    if (index in causes) repo.replace(...causes[index]);
    const commit = repo.commit(editTarget(repo, TARGET, random));
    const after = referenceValue(repo, "ADDrr", "Size");
    if (after !== before) expected.unshift({ commit, before, after });
    before = after;
  }
  // The last cause is overridden by the one before it.
  expect(expected).toHaveLength(3);
  expect(await json("log", repo.path(ROOT), "ADDrr.Size")).toMatchObject(expected);
});
