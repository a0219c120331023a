import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../engine/context/limits.ts";
import { CachingReader } from "../../engine/host/caching-reader.ts";
import { DiskReader } from "../../engine/host/disk-reader.ts";
import { discoverIncludeFolders } from "../../engine/host/include-folders.ts";
import { listRoots, rootsThatInclude } from "../../engine/host/roots.ts";

const TREE = resolve(process.env.TDSCOPE_CORPUS ?? join(import.meta.dirname, "../../../shared/corpus"), "llvm-21");
const files = { reader: new CachingReader(new DiskReader()), limits: DEFAULT_LIMITS };
const roots = readFileSync(join(TREE, "roots.tsv"), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split("\t"))
  .map(([root, folders]) => ({ root: join(TREE, root), folders: folders.split(":").map((name) => join(TREE, name)) }));

/** Every file that a root reaches through these folders. */
function reached(root: string, folders: readonly string[]) {
  const found = new Set([root]);
  for (const file of found) {
    for (const [, name] of readFileSync(file, "latin1").matchAll(/^\s*include\s*"(.*?)"/gm)) {
      found.add(folders.map((folder) => join(folder, name)).find(existsSync)!);
    }
  }
  return [...found];
}

test("every root reaches the same files with no -I as with its build's", async () => {
  expect(roots.length).toBeGreaterThan(100);
  for (const { root, folders } of roots) {
    const discovered = await discoverIncludeFolders(root, [], undefined, files);
    expect(
      reached(
        root,
        discovered.folders.map(({ path }) => path),
      ),
    ).toEqual(reached(root, folders));
  }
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
