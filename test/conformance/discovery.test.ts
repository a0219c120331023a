import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../engine/context/limits.ts";
import { CachingReader } from "../../engine/host/caching-reader.ts";
import { DiskReader } from "../../engine/host/disk-reader.ts";
import { includeFinderFor } from "../../engine/host/discovery.ts";
import { installedFolders } from "../../engine/host/installed.ts";
import { MemoryReader } from "../../engine/host/memory-reader.ts";
import { loadDatabase } from "../../engine/load.ts";
import { survey } from "../../engine/host/survey.ts";
import { listRoots, rootsThatInclude } from "../../engine/host/roots.ts";

const TREE = resolve(process.env.TDSCOPE_CORPUS ?? join(import.meta.dirname, "../../../shared/corpus"), "llvm-21");
const files = { reader: new CachingReader(new DiskReader()), limits: DEFAULT_LIMITS };
const roots = readFileSync(join(TREE, "roots.tsv"), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split("\t"))
  .map(([root, folders]) => ({ root: join(TREE, root), folders: folders.split(":").map((name) => join(TREE, name)) }));

/** Every file that a root reaches, when `find` gives the path of each include. */
function reached(root: string, find: (name: string, includer: string) => string | undefined) {
  const found = new Set([root]);
  for (const file of found) {
    for (const [, name] of readFileSync(file, "latin1").matchAll(/^\s*include\s*"(.*?)"/gm)) {
      const path = find(name, file);
      if (path !== undefined) found.add(path);
    }
  }
  return [...found];
}

async function expectSameIncludes(root: string, folders: readonly string[]) {
  const finder = await includeFinderFor(root, { path: root }, files);
  const asBuilt = (name: string) => folders.map((folder) => join(folder, name)).find(existsSync);
  expect(reached(root, finder.find)).toEqual(reached(root, asBuilt));
}

test("every root reaches the same files with no -I as with its build's", async () => {
  expect(roots.length).toBeGreaterThan(100);
  for (const { root, folders } of roots) await expectSameIncludes(root, folders);
});

test("so does every installed file of MLIR", async () => {
  const include = installedFolders(22).find((folder) => existsSync(join(folder, "mlir/IR/OpBase.td")))!;
  const { files } = survey(join(include, "mlir"));
  expect(files.length).toBeGreaterThan(300);
  for (const file of files) await expectSameIncludes(file, [dirname(file), include]);
});

test("a typo at the end of Intrinsics.td brings in no target", async () => {
  const path = join(TREE, "llvm/include/llvm/IR/Intrinsics.td");
  const reader = new MemoryReader({ [path]: `${readFileSync(path, "utf8")}def last : Typo;` }, new DiskReader());
  const { setup, database } = await loadDatabase({ path }, { reader });
  expect([setup.root, database.context.diagnostics.errorCount]).toEqual([path, 1]);
});

test("opening the checkout lists every root, and little else", () => {
  const listed = listRoots(TREE).map(({ path }) => path);
  expect(listed).toEqual(expect.arrayContaining(roots.map(({ root }) => root)));
  expect(listed.length).toBeLessThan(roots.length * 1.2);
});

test.each([
  ["llvm/lib/Target/X86/X86InstrSSE.td", "llvm/lib/Target/X86/X86.td"],
  ["llvm/lib/Target/RISCV/RISCVInstrInfoV.td", "llvm/lib/Target/RISCV/RISCV.td"],
  ["llvm/lib/Target/RISCV/RISCVInstrGISel.td", "llvm/lib/Target/RISCV/RISCV.td"],
  ["llvm/lib/Target/AMDGPU/AMDGPUInstructions.td", "llvm/lib/Target/AMDGPU/AMDGPU.td"],
  ["llvm/lib/Target/AMDGPU/EvergreenInstructions.td", "llvm/lib/Target/AMDGPU/R600.td"],
  ["llvm/lib/Target/PowerPC/GISel/PPCRegisterBanks.td", "llvm/lib/Target/PowerPC/PPC.td"],
  ["llvm/include/llvm/IR/IntrinsicsX86.td", "llvm/include/llvm/IR/Intrinsics.td"],
  ["clang/include/clang/Basic/DiagnosticSemaKinds.td", "clang/include/clang/Basic/Diagnostic.td"],
])("the likeliest root of %s is %s", (file, root) => {
  expect(rootsThatInclude(join(TREE, file), [], files)[0]).toBe(join(TREE, root));
});
