import { symlinkSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { DiskReader } from "../../../engine/host/disk-reader.ts";
import { listRoots } from "../../../engine/host/roots.ts";
import { open } from "./open.ts";
import { tree } from "./tree.ts";

const TARGET = "llvm/lib/Target/Toy";
const CHECKOUT = {
  "llvm/include/llvm/Target/Target.td": "class Instruction; def fromCheckout;",
  [`${TARGET}/Toy.td`]: 'include "llvm/Target/Target.td"\ninclude "Common.td"\ninclude "ToyInstrInfo.td"\n',
  [`${TARGET}/ToyGISel.td`]: '// Extras.\ninclude "Toy.td"\ndef gisel;',
  [`${TARGET}/Mini.td`]: 'include "llvm/Target/Target.td"\ninclude "Common.td"\ndef mini;',
  [`${TARGET}/Common.td`]: "def NOP : Instruction;",
  [`${TARGET}/ToyInstrInfo.td`]: 'def ADD : Instruction;\ninclude "Vector/Ops.td"\ninclude "Alone.td"\n',
  [`${TARGET}/Vector/Ops.td`]: "def VADD : Instruction;",
  [`${TARGET}/Alone.td`]: "def alone;",
};
const entry = (file: string, includes: string) => `--- !FileInfo:\n  filepath: "${file}"\n  includes: "${includes}"\n`;

afterEach(() => vi.unstubAllEnvs());

describe("include folders", () => {
  test("come from the file's own folder and the checkout", async () => {
    const at = tree(CHECKOUT);
    expect(await open(at(`${TARGET}/Toy.td`))).toMatchObject({
      errors: [],
      defs: ["fromCheckout", "NOP", "ADD", "VADD", "alone"],
      folders: [
        ["own-folder", at(TARGET)],
        ["checkout", at("llvm/include")],
      ],
    });
  });

  test("are explicit first, then the build's, merged over its entries", async () => {
    const at = tree({
      "src/Root.td": 'include "A.td"\ninclude "B.td"\ninclude "C.td"\n',
      "src/A.td": "def ownA;",
      "src/B.td": "def ownB;",
      "given/A.td": "def givenA;",
      "one/A.td": "def builtA;",
      "one/B.td": "def builtB;",
      "two/C.td": "def builtC;",
      "wrong/C.td": "def wrongC;",
      "build/debug/tablegen_compile_commands.yml":
        entry("@/other/Root.td", "@/wrong") +
        entry("@/src/Root.td", "@/one;@/nowhere") +
        entry("@/src/Root.td", "@/one;@/two") +
        '--- !FileInfo:\n  filepath: "@/src/Root.td',
    });
    expect(await open(at("src/Root.td"), { includeDirs: [at("given")] })).toMatchObject({
      defs: ["givenA", "builtB", "builtC"],
      folders: [
        ["explicit", at("given")],
        ["compile-commands", at("one")],
        ["compile-commands", at("two")],
      ],
    });
  });

  test.each([
    ["Clang", "clang/lib/Sema/Ops.td", "clang/include", "clang/Basic/Base.td"],
    ["a sibling project that uses MLIR", "flang/include/flang/Ops.td", "mlir/include", "mlir/IR/OpBase.td"],
    ["an out-of-tree dialect", "toy/lib/Dialect/Ops.td", "toy/include", "Toy/Dialect.td"],
    ["a vendored LLVM", "toy/lib/Ops.td", "toy/third_party/llvm-project/llvm/include", "llvm/Vendored.td"],
    ["includes named from the top", "toy/dialect/ir/Ops.td", "toy", "dialect/base/Base.td"],
  ])("follow the layout of %s", async (_, root, folder, name) => {
    const at = tree({ ...CHECKOUT, [root]: `include "${name}"\n`, [`${folder}/${name}`]: "def found;" });
    expect(await open(at(root))).toMatchObject({ defs: ["found"], folders: [["checkout", at(folder)]] });
  });

  test("end with an installed LLVM, which then gives the version", async () => {
    const at = tree({
      "work/Ops.td": 'include "mlir/Installed.td"\n',
      "prefix/include/mlir/Installed.td": "def installed;",
      "prefix/include/llvm/Config/llvm-config.h": "#define LLVM_VERSION_MAJOR 18\n",
    });
    vi.stubEnv("MLIR_DIR", at("prefix/lib/cmake/mlir"));
    expect(await open(at("work/Ops.td"))).toMatchObject({
      defs: ["installed"],
      folders: [["installed", at("prefix/include")]],
      llvmVersion: 18,
    });
  });

  test("are found from where a link leads", async () => {
    const [at, elsewhere] = [tree(CHECKOUT), tree({})];
    symlinkSync(at(`${TARGET}/Mini.td`), elsewhere("link.td"));
    expect(await open(elsewhere("link.td"))).toMatchObject({ errors: [], defs: ["fromCheckout", "NOP", "mini"] });
  });

  test("are not looked for, and no file is read twice, when the flags suffice", async () => {
    const at = tree({
      "a/Root.td": '// include "Old.td"\ninclude "B.td"\ndef c { code c = [{ #include "x.h" }]; }',
      "b/B.td": "",
    });
    const reader = new DiskReader();
    const read = vi.spyOn(reader, "read");
    await open(at("a/Root.td"), { includeDirs: [at("b")] }, { reader });
    expect(read.mock.calls.map(([path]) => path)).toEqual([at("a/Root.td"), at("b/B.td")]);
  });

  test("do not mix with a working folder in another checkout, unless discovery is off", async () => {
    const [at, other] = [tree(CHECKOUT), tree({ "Common.td": "def otherCheckout;" })];
    const home = process.cwd();
    process.chdir(other());
    try {
      expect((await open(at(`${TARGET}/Mini.td`))).defs).toEqual(["fromCheckout", "NOP", "mini"]);
      const includeDirs = [at(TARGET), at("llvm/include")];
      expect((await open(at(`${TARGET}/Mini.td`), { includeDirs })).defs).toEqual(["fromCheckout", "NOP", "mini"]);
      expect((await open(at(`${TARGET}/Mini.td`), { includeDirs }, { discovery: false })).defs).toContain(
        "otherCheckout",
      );
    } finally {
      process.chdir(home);
    }
  });

  test("are not looked for with discovery off", async () => {
    const { errors, folders } = await open(tree(CHECKOUT)(`${TARGET}/Toy.td`), {}, { discovery: false });
    expect([errors.map(({ code }) => code), folders]).toEqual([Array(3).fill("include-missing"), []]);
  });
});

describe("a missing include", () => {
  test("names the folders tried, and a near name", async () => {
    const at = tree({ ...CHECKOUT, [`${TARGET}/Typo.td`]: 'include "Comon.td"\n' });
    const { missingInclude, errors } = await open(at(`${TARGET}/Typo.td`));
    expect(missingInclude).toMatchObject({ name: "Comon.td", isGenerated: false });
    expect(missingInclude!.foldersTried.slice(0, 2)).toEqual([at(TARGET), at("llvm/include")]);
    expect(errors[0].notes.map(({ text }) => text).join("\n")).toMatch(/looked in .*Toy.*\n.*did you mean 'Common.td'/);
  });

  test.each(["mlir/Dialect/Toy/ToyOps.yamlgen.td", "Config.td"])("says that the build makes %s", async (name) => {
    const at = tree({ "Root.td": `include "${name}"\n`, "Config.td.in": "" });
    const { missingInclude, errors } = await open(at("Root.td"));
    expect(missingInclude).toMatchObject({ name, isGenerated: true });
    expect(errors[0].notes.at(-1)!.text).toContain("the build generates");
  });

  test("under a false #ifdef is no fault", async () => {
    const { errors, missingInclude } = await open(tree({ "a.td": '#ifdef X\ninclude "no.td"\n#endif\n' })("a.td"));
    expect([errors, missingInclude]).toEqual([[], undefined]);
  });
});

describe("roots", () => {
  test.each([
    ["ToyInstrInfo.td", "Toy.td", ["ToyGISel.td"]],
    ["Vector/Ops.td", "Toy.td", ["ToyGISel.td"]],
    ["Common.td", "Toy.td", ["Mini.td", "ToyGISel.td"]],
    ["Toy.td", "Toy.td", []],
    ["Alone.td", "Alone.td", []],
  ])("%s opens through %s", async (file, root, others) => {
    const top = tree(CHECKOUT);
    const at = (name: string) => top(`${TARGET}/${name}`);
    expect(await open(at(file))).toMatchObject({
      errors: [],
      opened: at(file),
      root: at(root),
      otherRoots: others.map(at),
    });
  });

  test("the user's choice holds, and the others are still offered", async () => {
    const top = tree(CHECKOUT);
    const at = (name: string) => top(`${TARGET}/${name}`);
    const chosen = await open(at("Common.td"), { root: at("Mini.td") });
    expect(chosen).toMatchObject({ root: at("Mini.td"), otherRoots: [at("Toy.td"), at("ToyGISel.td")] });
    expect((await open(at("Common.td"), { root: at("Common.td") })).errors).toHaveLength(1);
  });

  test("a broken root stays the root, and a broken part keeps its root", async () => {
    const top = tree({ ...CHECKOUT, [`${TARGET}/ToyInstrInfo.td`]: "def ADD : Instruction; def : Oops;" });
    for (const file of ["Toy.td", "ToyInstrInfo.td"]) {
      const { root, errors } = await open(top(`${TARGET}/${file}`));
      expect([root, errors.length, errors[0].text]).toEqual([
        top(`${TARGET}/Toy.td`),
        1,
        expect.stringContaining("Oops"),
      ]);
    }
  });

  test("a shared part finds a root far away", async () => {
    const at = tree({
      ...CHECKOUT,
      "llvm/include/llvm/Target/GlobalISel/Combine.td": "def COPY : Instruction;",
      [`${TARGET}/ToyGISel.td`]: 'include "Toy.td"\ninclude "llvm/Target/GlobalISel/Combine.td"\n',
    });
    const opened = await open(at("llvm/include/llvm/Target/GlobalISel/Combine.td"));
    expect(opened).toMatchObject({ errors: [], root: at(`${TARGET}/ToyGISel.td`) });
  });

  test("a root that leaves the file out is passed over", async () => {
    const at = tree({
      "A.td": 'class C;\n#ifdef NEVER\ninclude "Part.td"\n#endif\n',
      "B.td": 'class C;\ninclude "Part.td"\n',
      "Part.td": "def d : C;",
    });
    expect(await open(at("Part.td"))).toMatchObject({ root: at("B.td"), defs: ["d"] });
  });

  test("files that include each other end in an error", async () => {
    const at = tree({ "A.td": 'class C;\ninclude "B.td"\n', "B.td": 'def : C;\ninclude "A.td"\n' });
    expect((await open(at("B.td"))).errors.map(({ code }) => code)).toEqual(["undefined-name", "include-cycle"]);
  });

  test("a folder lists them, the namesake first", () => {
    const roots = listRoots(tree(CHECKOUT)("llvm/lib/Target")).map(({ relativePath }) =>
      relativePath.replace("\\", "/"),
    );
    expect(roots).toEqual(["Toy/Toy.td", "Toy/Mini.td", "Toy/ToyGISel.td"]);
  });
});

describe("the version", () => {
  const OLD_SPELLING = "def op; def d { dag a = !setop((op), op); }";

  test.each([
    [
      "cmake/Modules/LLVMVersion.cmake",
      "if(NOT DEFINED LLVM_VERSION_MAJOR)\n  set(LLVM_VERSION_MAJOR 19)\nendif()",
      19,
    ],
    ["llvm/CMakeLists.txt", "project(LLVM)\n  set(LLVM_VERSION_MAJOR 11)\n", 11],
  ])("is read from %s, and followed", async (file, text, llvmVersion) => {
    const at = tree({ [file]: text, "llvm/lib/a.td": OLD_SPELLING });
    const expected = { errors: [], llvmVersion, versionOrigin: "detected", versionFile: at(file) };
    expect(await open(at("llvm/lib/a.td"))).toMatchObject(expected);
    expect((await open(at("llvm/lib/a.td"), { llvmVersion: 22 })).errors).toHaveLength(1);
  });

  test("is that of an explicit folder's install, else 22", async () => {
    const at = tree({ "a/a.td": "", "include/llvm/Config/llvm-config.h": "#define LLVM_VERSION_MAJOR 23\n" });
    expect(await open(at("a/a.td"), { includeDirs: [at("include")] })).toMatchObject({ llvmVersion: 23 });
    expect(await open(at("a/a.td"))).toMatchObject({ llvmVersion: 22, versionOrigin: "default" });
  });
});
