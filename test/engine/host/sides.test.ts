// The two sides of a diff are loaded alike, wherever the user stands.
import { rmSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { standIn } from "./open.ts";
import { tree, under } from "./tree.ts";

afterEach(() => vi.unstubAllEnvs());

/** The names of the records that differ, or the refusal. */
async function diff(words: string[], stdin?: string) {
  const { code, stdout, stderr } = await runCli(["diff", "--json", ...words], stdin);
  if (code !== 0) return stderr;
  const { added, removed, changed } = JSON.parse(stdout);
  const names = (rows: (string | { name: string })[], sign: string) =>
    rows.map((row) => sign + (typeof row === "string" ? row : row.name));
  return [...names(added, "+"), ...names(removed, "-"), ...names(changed, "~")].sort();
}

describe("two checkouts", () => {
  const TOY = "llvm/lib/Target/Toy";
  const checkout = (version: number) => ({
    "llvm/include/llvm/Target.td": `class C<int n> { int N = n; } def Header : C<${version}>;`,
    [`${TOY}/Toy.td`]: 'include "llvm/Target.td"\ninclude "Regs.td"\n',
    [`${TOY}/Regs.td`]: `def Reg : C<${version}>;`,
  });
  const BOTH = { ...under("old", checkout(1)), ...under("work/new", checkout(2)), ...under("third", checkout(3)) };
  const FLAGS = [[], ["-I", "../../../include"], ["-I", "."], ["-I.", "-I../../../include"]];

  describe.each(["old", "work/new", "third"])("from the target's folder in %s", (place) => {
    test.each(FLAGS.map((flags) => [flags]))("with %j", async (flags) => {
      const at = tree(BOTH);
      standIn(at(`${place}/${TOY}`));
      for (const file of ["Toy.td", "Regs.td"]) {
        const sides = ["old", "work/new"].map((top) => (top === place ? file : at(`${top}/${TOY}/${file}`)));
        expect(await diff([...sides, ...flags])).toEqual(["~Header", "~Reg"]);
      }
    });
  });

  test("take --root each from its own tree, and only --no-discovery mixes them", async () => {
    const at = tree(BOTH);
    standIn(at(`work/new/${TOY}`));
    expect(await diff([at(`old/${TOY}/Regs.td`), "Regs.td", "--root", "Toy.td"])).toEqual(["~Header", "~Reg"]);
    expect(await diff([at(`old/${TOY}/Toy.td`), "Toy.td", "-I../../../include", "--no-discovery"])).toEqual([]);
  });

  test("do not fill each other's gaps", async () => {
    const at = tree(BOTH);
    rmSync(at(`old/${TOY}/Regs.td`));
    standIn(at(`work/new/${TOY}`));
    expect(await diff([at(`old/${TOY}/Toy.td`), "Toy.td", "-I."])).toContain(
      "could not find the included file 'Regs.td'",
    );
  });

  test("may lie one inside the other", async () => {
    standIn(tree({ ...checkout(2), ...under("wt", checkout(1)) })());
    for (const folder of ["llvm/include", "wt/llvm/include"])
      expect(await diff([`wt/${TOY}/Toy.td`, `${TOY}/Toy.td`, "-I", folder])).toEqual(["~Header", "~Reg"]);
  });
});

describe("two projects", () => {
  const project = (version: number) => ({
    ".git": "",
    "T.td": 'include "R.td"\ninclude "Made.td"\n',
    "R.td": `def R { int N = ${version}; }`,
  });

  test("share a folder that only one has, after their own files", async () => {
    const built = { "new/build/Made.td": "def Made;", "new/build/R.td": project(2)["R.td"] };
    standIn(tree({ ...under("old", project(1)), ...under("new", project(2)), ...built })("new"));
    expect(await diff(["../old/T.td", "T.td", "-I", "build"])).toEqual(["~R"]);
  });

  test("do not compare an install's headers with a checkout's", async () => {
    const own = { ".git": "", "T.td": 'include "mlir/IR/Base.td"\n' };
    const base = { "include/mlir/IR/Base.td": "def Base;" };
    standIn(tree({ ...under("old", own), ...under("new", own), ...under("new/llvm/mlir", base) })());
    vi.stubEnv("MLIR_DIR", tree(base)("lib/cmake/mlir"));
    expect(await diff(["old/T.td", "new/T.td"])).toContain("from an install");
    expect(await diff(["old/T.td", "new/T.td", "-I", "new/llvm/mlir/include"])).toEqual([]);
  });
});

test("a side's own folder comes before the working folder", async () => {
  standIn(tree({ "T.td": 'include "R.td"\n', "R.td": "def New;", "v1/R.td": "def Old;" })());
  expect(await diff(["T.td", "T.td", "--old-include", "v1"])).toEqual(["+New", "-Old"]);
});

describe("a root that one side needs", () => {
  const ROOT = 'class R { int V = 1; }\ndef Big : R;\ninclude "P.td"\n';
  const FILES = { "old/P.td": "def A;", "new/P.td": "def A;\ndef B : R;", "new/T.td": ROOT };

  test("is the other's too", async () => {
    standIn(tree({ ...FILES, "old/T.td": ROOT })());
    expect(await diff(["old/P.td", "new/P.td"])).toEqual(["+B"]);
    expect(await diff(["new/P.td", "old/P.td"])).toEqual(["-B"]);
  });

  test("and that the other lacks is refused", async () => {
    standIn(tree(FILES)());
    expect(await diff(["old/P.td", "new/P.td"])).toContain("but old/P.td is loaded alone");
    expect(await diff(["old/P.td", "new/P.td", "--root", "new/T.td"])).toContain("does not include old/P.td");
  });

  test("is not compared with itself", async () => {
    standIn(tree({ "T.td": `${ROOT}include "Q.td"\n`, "P.td": "def P : R;", "Q.td": "def Q : R;" })());
    expect(await diff(["P.td", "Q.td"])).toContain("compared with itself");
  });
});

describe("a pipe", () => {
  const ROOT = 'include "R.td"\n';

  test.each([[[]], [["-I", "."]]])("that includes the working tree's files is refused, with %j", async (flags) => {
    standIn(tree({ "T.td": ROOT, "R.td": "def New;" })());
    expect(await diff(["-", "T.td", ...flags], ROOT)).toMatch(/old side is a pipe.*R\.td.*working tree/);
    expect(await diff(["T.td", "-", ...flags], ROOT)).toMatch(/new side is a pipe.*--new-include/);
  });

  test("is refused for that reason from any folder", async () => {
    expect(await diff(["-", tree({ "T.td": ROOT, "R.td": "" })("T.td")], ROOT)).toContain("old side is a pipe");
  });

  test("may include nothing, an install's headers, or its own side's folders", async () => {
    const usesMlir = 'include "mlir/Base.td"\n';
    standIn(tree({ "T.td": ROOT, "R.td": "def New;", "v1/R.td": "def Old;", "M.td": `${usesMlir}def New;` })());
    vi.stubEnv("MLIR_DIR", tree({ "include/mlir/Base.td": "def Base;" })("lib/cmake/mlir"));
    expect(await diff(["-", "R.td"], "def Old;")).toEqual(["+New", "-Old"]);
    expect(await diff(["-", "M.td"], usesMlir)).toEqual(["+New"]);
    expect(await diff(["-", "T.td", "--old-include", "v1"], ROOT)).toEqual(["+New", "-Old"]);
  });
});
