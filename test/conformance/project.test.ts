import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../engine/cli/run-cli.ts";
import { TestRepository } from "../engine/git/repository.ts";
import { tree } from "../engine/host/tree.ts";

const TREE = resolve(process.env.TDSCOPE_CORPUS ?? join(import.meta.dirname, "../../../shared/corpus"), "llvm-21");
const TARGETS = "llvm/lib/Target";
const NAMES = ["BPF", "Lanai"];
const ROOTS = NAMES.map((name) => `${TARGETS}/${name}/${name}.td`);

function smallTargets(): TestRepository {
  const top = tree({})("llvm-project");
  for (const folder of ["llvm/include", ...ROOTS.map((root) => dirname(root))])
    cpSync(join(TREE, folder), join(top, folder), { recursive: true });
  execFileSync("chmod", ["-R", "u+w", top]);
  return TestRepository.init(top);
}

async function json(...words: string[]) {
  const { code, stdout, stderr } = await runCli(words);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

test("each target's part of a folder's diff is the diff of its two checkouts", async () => {
  const repository = smallTargets();
  const old = repository.checkout("HEAD");
  const folderDiff = () => json("diff", repository.path(TARGETS), "--rev", "HEAD", "--json");
  repository.replace(`${TARGETS}/BPF/BPFInstrFormats.td`, "let Size = 8;", "let Size = 16;");
  const [bpf, lanai] = ROOTS.map((root) => repository.path(root));
  expect(await folderDiff()).toMatchObject({ roots: [{ root: bpf }], unreached: [lanai] });

  repository.replace("llvm/include/llvm/Target/Target.td", /bit isBarrier += false/, "bit isBarrier = true");
  const expected = [];
  for (const root of ROOTS)
    expected.push({
      root: repository.path(root),
      ...(await json("diff", old.path(root), repository.path(root), "--json")),
    });
  expect(expected[1].changed.length).toBeGreaterThan(100);
  expect(await folderDiff()).toEqual({ roots: expected, unchanged: [], unreached: [], failed: [] });
});

test("a folder's query has each target's instructions as llvm-tblgen lists them, and the shared ones once", async () => {
  const repository = smallTargets();
  const rows: { name: string; roots: string[] }[] = await json(
    ...["query", repository.path(TARGETS), "is:Instruction", "--format", "json"],
  );
  for (const root of ROOTS.map((each) => repository.path(each))) {
    const flags = ["--dump-json", "-I", dirname(root), "-I", repository.path("llvm/include")];
    const dump = execFileSync(process.env.LLVM_TBLGEN ?? "llvm-tblgen-22", [root, ...flags], { maxBuffer: Infinity });
    const names = rows.filter(({ roots }) => roots.includes(root)).map(({ name }) => name);
    expect(names.sort()).toEqual(JSON.parse(dump.toString())["!instanceof"].Instruction.sort());
  }
  expect(rows.filter(({ name }) => name === "PHI")).toHaveLength(1);
  expect(rows.filter(({ name }) => name === "NOP")).toHaveLength(2);
});
