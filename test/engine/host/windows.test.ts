// Discovery with `path.win32`, on a disk that has drive letters and ignores case.
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { parseWindowArguments } from "../../../engine/cli/window-arguments.ts";
import { listRoots } from "../../../engine/host/roots.ts";
import { localFiles, pathsNamed } from "../../../engine/inspect/file-paths.ts";
import { loadDatabase } from "../../../engine/load.ts";

vi.mock("node:path", async (original) => (await original<typeof import("node:path")>()).win32);
vi.mock("node:fs", async () => {
  const { windowsDisk } = await import("./windows-disk.ts");
  const toy = "C:/Src/llvm/lib/Target/Toy";
  return windowsDisk({
    "C:/Src/cmake/Modules/LLVMVersion.cmake": "set(LLVM_VERSION_MAJOR 21)\r\n",
    "C:/Src/llvm/include/llvm/Target/Target.td": "class Instruction;\r\n",
    [`${toy}/Toy.td`]: 'include "llvm/Target/Target.td"\r\ninclude "Vector/Ops.td"\r\n',
    [`${toy}/Vector/Ops.td`]: "def VADD : Instruction;\r\n",
    "D:/Dialect/Ops.td": 'include "Generated.td"\r\n',
    "D:/Dialect/build/tablegen_compile_commands.yml":
      '--- !FileInfo:\r\n  filepath: "d:/dialect/Ops.td"\r\n  includes: "E:/Out/include;C:/Src/llvm/include"\r\n',
    "E:/Out/include/Generated.td": "def generated;\r\n",
  });
});

const TOY = String.raw`C:\Src\llvm\lib\Target\Toy`;

beforeAll(() => void vi.spyOn(process, "cwd").mockReturnValue(String.raw`C:\Src`));
afterAll(() => vi.restoreAllMocks());

async function open(path: string) {
  const { database, setup } = await loadDatabase({ path });
  expect(database.context.diagnostics.all).toEqual([]);
  const defs = database.model.defs.map((def) => database.model.nameOf(def));
  return { database, ...setup, defs, folders: setup.includeDirs.map(({ path }) => path) };
}

test("a root finds its checkout and version", async () => {
  expect(await open(`${TOY}\\Toy.td`)).toMatchObject({
    defs: ["VADD"],
    folders: [TOY, String.raw`C:\Src\llvm\include`],
    llvmVersion: 21,
  });
});

test.each([
  [`${TOY}\\Vector\\Ops.td`, `${TOY}\\Toy.td`],
  ["C:/Src/llvm/lib/Target/Toy/Vector/Ops.td", `${TOY}\\Toy.td`],
  [String.raw`c:\SRC\llvm\lib\target\toy\VECTOR\ops.TD`, `${TOY}\\Toy.td`],
  [String.raw`llvm\lib\Target\Toy\Vector\Ops.td`, String.raw`llvm\lib\Target\Toy\Toy.td`],
])("the part %s opens through %s", async (path, root) => {
  const loaded = await open(path);
  expect(loaded).toMatchObject({ defs: ["VADD"], root, otherRoots: [] });
  expect(loaded.database.context.sources.files.map((file) => file.path)).toContain(loaded.opened);
});

test("a build's listing may spell the file otherwise, and name other drives", async () => {
  expect(await open(String.raw`D:\Dialect\Ops.td`)).toMatchObject({
    defs: ["generated"],
    folders: [String.raw`E:\Out\include`],
  });
});

test("a folder lists its roots", () => {
  expect(listRoots("c:/Src")).toEqual([
    { path: String.raw`c:\Src\llvm\lib\Target\Toy\Toy.td`, relativePath: String.raw`llvm\lib\Target\Toy\Toy.td` },
  ]);
});

test("a load's files are told apart and found under any spelling", async () => {
  const { database } = await open(String.raw`c:\src\llvm\lib\target\toy\toy.td`);
  const [root, , part] = database.context.sources.files.map(({ path }) => path);
  expect([...localFiles(database)]).toEqual([root, part]);
  for (const name of ["Vector/Ops.td", String.raw`Vector\Ops.td`, `${TOY.toUpperCase()}\\VECTOR\\OPS.TD`]) {
    expect(pathsNamed(database, name)).toEqual([part]);
  }
});

test("a second launch's paths are taken from its own folder and drive", () => {
  expect(parseWindowArguments(["Ops.td", String.raw`-I\Include`, "-IE:/Out"], String.raw`D:\Dialect`).request).toEqual({
    path: String.raw`D:\Dialect\Ops.td`,
    includeDirs: [String.raw`D:\Include`, String.raw`E:\Out`],
  });
});
