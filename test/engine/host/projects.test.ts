// A load reads one project. The layouts have the shapes of public MLIR projects.
import { symlinkSync } from "node:fs";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { survey } from "../../../engine/host/survey.ts";
import { load } from "../../../engine/index.ts";
import { runCli } from "../cli/run-cli.ts";
import { open, standIn } from "./open.ts";
import { tree, under } from "./tree.ts";

const GIT = { ".git/HEAD": "" };
const includes = (...names: string[]) => names.map((name) => `include "${name}"\n`).join("");
const llvm = (def: string) => ({ "llvm/include/llvm/x.td": "", "mlir/include/mlir/IR/Base.td": `def ${def};` });
const USES_MLIR = includes("mlir/IR/Base.td");

beforeEach(() => {
  const at = tree({ "include/mlir/IR/Base.td": "def installed;", "include/mlir/IR/Gone.td": "def installedToo;" });
  vi.stubEnv("MLIR_DIR", at("lib/cmake/mlir"));
});
afterEach(() => vi.unstubAllEnvs());

describe("the project is searched", () => {
  test.each([
    ["a sibling src", "compiler/bindings/python/Bind.td", "compiler/src", "kite/Dialect/Ops.td", {}],
    ["a subfolder of include", "python/Bind.td", "include/Dialect", "Kite/Ops.td", {}],
    ["a namesake of the includer", "python/Ops.td", "include/Dialect", "Kite/Ops.td", {}],
    ["a bare name", "lib/Kite/Fold.td", "include/Kite/IR", "Ops.td", {}],
    ["a backend's folder", "lib/Use.td", "third_party", "amd/include/Ops.td", {}],
    ["a test's dialect", "unittests/Use.td", "test/lib", "Probe/Ops.td", {}],
    ["a submodule", "src/Use.td", "deps/hlo", "hlo/Ops.td", { "deps/hlo/.git": "gitdir: ../../.git/modules/hlo" }],
  ])("for %s", async (_, root, folder, name, more) => {
    const at = tree({ ...GIT, ...more, [root]: includes(name), [`${folder}/${name}`]: "def found;" });
    expect(await open(at(root))).toMatchObject({ errors: [], defs: ["found"], folders: [["project", at(folder)]] });
  });

  const KITE = { "py/Bind.td": includes("kite/Ops.td"), "src/kite/Ops.td": "def own;" };

  test("without git too, from its topmost build file", async () => {
    expect((await open(tree({ ...KITE, "CMakeLists.txt": "" })("py/Bind.td"))).defs).toEqual(["own"]);
  });

  test("before an install", async () => {
    const at = tree({ ...GIT, "a/Use.td": USES_MLIR, "shim/mlir/IR/Base.td": "def own;" });
    expect((await open(at("a/Use.td"))).defs).toEqual(["own"]);
  });

  test.each([
    ["a build folder", { "rel/CMakeCache.txt": "", "rel/include/kite/Ops.td": "def copy;" }],
    ["a folder named for a build", { "build-debug/kite/Ops.td": "def copy;" }],
    ["a hidden folder", { ".cache/kite/Ops.td": "def copy;" }],
    ["a worktree", { "wt/.git": "gitdir: @/.git/worktrees/wt\n", "wt/src/kite/Ops.td": "def copy;" }],
    ["a copy of the tree", under("backup/monday", { ...KITE, "src/kite/Ops.td": "def copy;" })],
  ])("but not %s, even if its own file is gone", async (_, more) => {
    expect((await open(tree({ ...GIT, ...KITE, ...more })("py/Bind.td"))).defs).toEqual(["own"]);
    const at = tree({ ...GIT, "py/Bind.td": KITE["py/Bind.td"], "src/kite/Other.td": "", ...more });
    const { defs, missingInclude, placesTried } = await open(at("py/Bind.td"));
    expect([defs, missingInclude?.name]).toEqual([[], "kite/Ops.td"]);
    expect(placesTried).toContain(at("src/kite/Ops.td"));
  });

  test("through links, each tree once", async () => {
    const [at, outside] = [tree({ ...GIT, ...KITE, "b/B.td": includes("far/F.td") }), tree({ "far/F.td": "def far;" })];
    symlinkSync(at("src"), at("alias"));
    symlinkSync(at(), at("src/loop"));
    symlinkSync(outside(), at("dep"));
    expect(await open(at("py/Bind.td"))).toMatchObject({ defs: ["own"], folders: [["project", at("src")]] });
    expect((await open(at("b/B.td"))).defs).toEqual(["far"]);
  });

  test.each([".git/HEAD", ".git"])("no further than its %s", async (mark) => {
    const at = tree({
      ...GIT,
      ...llvm("outer"),
      "include/kite/Ops.td": "def outer;",
      "cmake/Modules/LLVMVersion.cmake": "set(LLVM_VERSION_MAJOR 12)",
      ...under("inner", { [mark]: "", "Use.td": USES_MLIR + includes("kite/Ops.td") }),
    });
    const expected = { defs: ["installed"], missingInclude: { name: "kite/Ops.td" }, llvmVersion: 22 };
    expect(await open(at("inner/Use.td"))).toMatchObject(expected);
  });

  test("to a limit, shallowest first", () => {
    const at = tree({ "b/B.td": "", "a/A.td": "", "a/deep/D.td": "" });
    expect(survey(at(), { maxFolders: 3 })).toMatchObject({ files: [at("a/A.td"), at("b/B.td")], isComplete: false });
  });
});

describe("files that fit equally well", () => {
  const TWO = { ...GIT, "py/Bind.td": includes("k/Ops.td"), "a/k/Ops.td": "def a;", "deps/b/k/Ops.td": "def b;" };

  test("are named, and -I chooses", async () => {
    const at = tree(TWO);
    const { errors, defs, missingInclude } = await open(at("py/Bind.td"));
    expect([defs, errors[0].code]).toEqual([[], "include-ambiguous"]);
    expect(errors[0].text).toContain(`${at("a/k/Ops.td")} or ${at("deps/b/k/Ops.td")}`);
    const includeDirs = [missingInclude!.candidates[1].folder];
    expect((await open(at("py/Bind.td"), { includeDirs })).defs).toEqual(["b"]);
  });

  test("are no question if they are equal", async () => {
    expect((await open(tree({ ...TWO, "deps/b/k/Ops.td": "def a;" })("py/Bind.td"))).defs).toEqual(["a"]);
  });

  const BESIDE = {
    "a/A.td": includes("Defs.td"),
    "a/Defs.td": "def a;",
    "b/B.td": includes("Defs.td"),
    "b/Defs.td": "def b;",
  };

  test("are named when each lies beside its includer", async () => {
    const at = tree({ ...GIT, ...BESIDE, "T.td": includes("a/A.td", "b/B.td") });
    expect((await open(at("T.td"))).errors[0].text).toContain(`${at("a/Defs.td")} or ${at("b/Defs.td")}`);
  });

  test("do not count under a false #ifdef", async () => {
    const at = tree({ ...GIT, ...BESIDE, "T.td": `#ifdef A\n${includes("a/A.td")}#endif\n${includes("b/B.td")}` });
    expect(await open(at("T.td"))).toMatchObject({ errors: [], defs: ["b"] });
  });
});

describe("an LLVM checkout", () => {
  const PLACES = [
    "llvm",
    "third_party/llvm-project",
    "extern/llvm-project",
    "a/b/c/d/upstream",
    "build/_deps/llvm-src",
  ];

  test.each(PLACES)("in %s gives its headers, and its gaps are errors", async (place) => {
    const at = tree({
      ...GIT,
      ...under(place, { ...llvm("vendored"), "cmake/Modules/LLVMVersion.cmake": "set(LLVM_VERSION_MAJOR 19)" }),
      "stray/mlir/IR/Gone.td": "def stray;",
      "include/Use.td": includes("mlir/IR/Base.td", "mlir/IR/Gone.td"),
    });
    const { defs, missingInclude, placesTried, llvmVersion } = await open(at("include/Use.td"));
    expect([defs, missingInclude?.name, llvmVersion]).toEqual([["vendored"], "mlir/IR/Gone.td", 19]);
    expect(placesTried).toContain(at(`${place}/mlir/include/mlir/IR/Gone.td`));
  });

  test("is found through a link", async () => {
    const at = tree({ ...GIT, "Use.td": USES_MLIR, "deps/README": "" });
    symlinkSync(tree(llvm("linked"))(), at("deps/upstream"));
    expect((await open(at("Use.td"))).defs).toEqual(["linked"]);
  });

  test("takes nothing from an install, a checkout around it or one inside it", async () => {
    const gone = { ...llvm("other"), "mlir/include/mlir/IR/Gone.td": "def other;" };
    const own = { ...llvm("own"), "mlir/lib/Use.td": includes("mlir/IR/Gone.td"), ...under("old", gone) };
    const at = tree({ ...gone, ...under("inner", own) });
    const { defs, said } = await open(at("inner/mlir/lib/Use.td"));
    expect(defs).toEqual([]);
    expect(said).toContain(`come from the checkout ${at("inner")}, and from no install`);
  });

  test("takes no other target's file for a missing one", async () => {
    const at = tree({ ...llvm("own"), "llvm/lib/Target/A/A.td": includes("Regs.td"), "llvm/lib/Target/B/Regs.td": "" });
    expect((await open(at("llvm/lib/Target/A/A.td"))).missingInclude?.name).toBe("Regs.td");
  });

  test("that -I leads into is the only LLVM", async () => {
    const [at, given] = [tree({ "Use.td": includes("llvm/x.td", "mlir/IR/Gone.td") }), tree(llvm("given"))];
    const { missingInclude } = await open(at("Use.td"), { includeDirs: [given("mlir/include")] });
    expect(missingInclude?.name).toBe("mlir/IR/Gone.td");
  });

  test("may be just a copy of the headers", async () => {
    const headers = under("deps/sdk/include/mlir/IR", { "OpBase.td": "", "Utils.td": "" });
    const at = tree({ ...GIT, ...headers, "Use.td": includes("mlir/IR/OpBase.td", "mlir/IR/Gone.td") });
    expect((await open(at("Use.td"))).missingInclude?.name).toBe("mlir/IR/Gone.td");
  });

  test("of a submodule gives way to the project's own, and two of its own are named", async () => {
    const files = { ...GIT, "Use.td": USES_MLIR, ...under("deps/a/ll", llvm("a")), ...under("deps/b/ll", llvm("b")) };
    expect((await open(tree({ ...files, "deps/a/.git": "" })("Use.td"))).defs).toEqual(["b"]);
    expect((await open(tree(files)("Use.td"))).missingInclude?.candidates).toHaveLength(2);
  });

  test("is neither an empty submodule nor a build of LLVM", async () => {
    const build = { "llvm/CMakeCache.txt": "", "llvm/include/llvm/Config/config.h": "" };
    const at = tree({ ...GIT, "Use.td": USES_MLIR, "llvm-project/.keep": "", ...under("rel", build) });
    expect((await open(at("Use.td"))).defs).toEqual(["installed"]);
  });
});

describe("the working folder", () => {
  test("comes first only where it is the root's own", async () => {
    const at = tree({ "own/T.td": includes("R.td"), "own/R.td": "def own;", "given/R.td": "def given;" });
    standIn(at("own"));
    expect((await open("T.td", { includeDirs: ["../given"] })).defs).toEqual(["own"]);
  });

  test("gives what a lone file finds nowhere else", async () => {
    standIn(tree({ "R.td": "def here;" })());
    const expected = { defs: ["here"], folders: [["working-folder", process.cwd()]] };
    expect(await open(tree({ "T.td": includes("R.td") })("T.td"))).toMatchObject(expected);
  });

  test.each([
    ["another project", { "old/.git": "", "new/.git": "" }],
    ["another copy", { "new/T.td": includes("R.td") }],
    ["another copy in the same project", { ...GIT, "new/T.td": includes("R.td") }],
  ])("fills no gap from %s", async (_, more) => {
    standIn(tree({ "old/T.td": includes("R.td"), "new/R.td": "def other;", ...more })("new"));
    expect(await open("../old/T.td")).toMatchObject({
      defs: [],
      said: expect.stringContaining("R.td was passed over"),
    });
  });
});

test("the places tried hold those where a new file would hide an included one", async () => {
  const at = tree({ ...GIT, "lib/Use.td": USES_MLIR, "include/x.td": "" });
  const { errors, placesTried } = await open(at("lib/Use.td"), { includeDirs: [at("given")] });
  const places = ["given", "lib", "include", "."].map((folder) => at(`${folder}/mlir/IR/Base.td`));
  expect(errors).toEqual([]);
  expect(placesTried).toEqual(expect.arrayContaining([...places, at("lib/include")]));
});

describe("roots", () => {
  const DIALECT = {
    "include/k/Base.td": "class Op;",
    "include/k/Ops.td": `${includes("k/Base.td")}def lift : Op;`,
    "lib/Fold.td": `${includes("k/Ops.td")}def fold;`,
  };

  test("are offered for a file that evaluates alone, from its own copy of the tree", async () => {
    const at = tree({ ...GIT, ...under("new", DIALECT), ...under("old", DIALECT) });
    const [base, ops, fold] = Object.keys(DIALECT).map((name) => at(`new/${name}`));
    expect((await load(base)).setup).toMatchObject({ root: base, otherRoots: [ops, fold] });
    expect((await runCli(["query", base, "Op"])).stderr).toContain(
      `--root can choose a root that includes it: ${ops}\n`,
    );
    expect((await runCli(["check", ops])).stderr).toContain(`that includes it: ${fold}\n`);
    expect((await load(fold)).setup.otherRoots).toEqual([]);
    expect((await load(base, { discovery: false, includeDirs: [] })).setup.otherRoots).toEqual([]);
  });

  const TARGET = { ...GIT, "Target.td": `class Early; def early;\n${includes("Part.td")}` };

  test.each(["def b : Typo;", "def b : ;", "def a;"])("do not take over a whole file that ends in %s", async (typo) => {
    const at = tree({ ...TARGET, "Part.td": `class C; def a : C;\n${typo} // Early` });
    expect(await open(at("Part.td"))).toMatchObject({ root: at("Part.td"), errors: [{}] });
  });

  test("do not take over a whole file whose own header is missing", async () => {
    const at = tree({ ...TARGET, "Part.td": `${includes("Gone.td")}def b : Early;` });
    expect((await open(at("Part.td"))).root).toBe(at("Part.td"));
  });

  test("stay with a part that starts with a typo", async () => {
    const at = tree({ ...TARGET, "Part.td": "def a : ;\ndef b : Early;" });
    expect((await open(at("Part.td"))).root).toBe(at("Target.td"));
  });
});

describe("an undefined name", () => {
  const HEADER = `// def Pure;
multiclass Inner { def Pure; def Hidden; }
class Local { defvar width = 1; code c = [{ class Quoted; }]; }
class Trait;
let x = 1 in { def Pure : Trait; }
multiclass Pair {}
defvar width = 8;
defset list<Trait> all = {}
deftype Word = int;
def Pasted#"1";`;
  const project = (use: string) =>
    tree({ ...GIT, "include/k/Base.td": "", "include/k/Traits.td": HEADER, "lib/Use.td": includes("k/Base.td") + use });

  test.each([
    ["def d : Trait;", 4],
    ["def d { Trait t; }", 4],
    ["defvar v = Pure;", 5],
    ['class C; def d { C c = !cast<C>("Pure"); }', 5],
    ["defm m : Pair;", 6],
    ["defvar v = width;", 7],
    ["defvar v = all;", 8],
    ["def d { Word w; }", 9],
  ])("in %s leads to its header", async (use, line) => {
    const at = project(use);
    const { errors, said } = await open(at("lib/Use.td"));
    expect(errors[0].definedIn).toEqual([{ include: "k/Traits.td", path: at("include/k/Traits.td"), line }]);
    expect(said).toContain('add include "k/Traits.td"');
  });

  test.each([
    "defvar v = Hidden;",
    "def d : Quoted;",
    "def d : Pure;",
    "defvar v = Pasted;",
    "def d : Late; class Late;",
  ])("in %s has no header", async (use) => {
    const { errors } = await open(project(use)("lib/Use.td"));
    expect([errors[0].code, errors[0].definedIn]).toEqual(["undefined-name", undefined]);
  });
});
