import { existsSync, symlinkSync } from "node:fs";
import { relative } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { exampleFiles, TestRepository, type Files } from "../git/repository.ts";
import { tree } from "../host/tree.ts";
import { DIALECTS } from "./dialects.ts";

const [MATH, PETS, FINCH, BASE] = ["math/Math.td", "pets/Pets.td", "finch/Finch.td", "include/Base.td"];
const LISTS = ["added", "removed", "changed", "reordered"] as const;

type Lists = Record<(typeof LISTS)[number], { name: string }[]>;
interface Report {
  roots: (Lists & { root: string; fate?: string; oldRoot?: string })[];
  unchanged: string[];
  unreached: string[];
  failed: { root: string; side: string; message: string }[];
}

const project = (more: Files = {}): TestRepository =>
  TestRepository.init(tree({})("my project"), { ...DIALECTS, ...exampleFiles("finch/"), ...more });

const edited = (name: keyof typeof DIALECTS, from: string, to: string): string => DIALECTS[name].replace(from, to);

/** Also checks each root, listed or not, against `diff` of two full checkouts. Gives the roots' names in each list. */
async function diffFolder(repository: TestRepository, revisions = "HEAD", folder = "") {
  const { code, stdout, stderr } = await runCli(["diff", repository.path(folder), "--rev", revisions, "--json"]);
  const report: Report = JSON.parse(stdout);
  const [from, to] = revisions.split("..");
  const [old, current] = [repository.checkout(from), to ? repository.checkout(to) : repository];
  const nameOf = (root: string): string => relative(repository.top, root).replaceAll("\\", "/");
  const empty = tree({ "Empty.td": "" })("Empty.td");
  const fileIn = (side: TestRepository, root: string): string =>
    existsSync(side.path(nameOf(root))) ? side.path(nameOf(root)) : empty;
  const nothing: Lists = { added: [], removed: [], changed: [], reordered: [] };
  const quiet = [...report.unchanged, ...report.unreached].map((root) => ({ root, ...nothing, oldRoot: undefined }));
  for (const entry of [...report.roots, ...quiet]) {
    const sides = [fileIn(old, entry.oldRoot ?? entry.root), fileIn(current, entry.root)];
    const expected = await runCli(["diff", ...sides, "--json"]);
    expect(Object.fromEntries(LISTS.map((list) => [list, entry[list]])), entry.root).toEqual(
      JSON.parse(expected.stdout),
    );
  }
  return {
    code,
    stderr,
    report,
    changed: report.roots.map(({ root, fate }) => nameOf(root) + (fate ? ` ${fate}` : "")).sort(),
    unchanged: report.unchanged.map(nameOf).sort(),
    unreached: report.unreached.map(nameOf).sort(),
    failed: report.failed.map(({ root, side }) => `${nameOf(root)} ${side}`).sort(),
  };
}

describe("diff FOLDER --rev", () => {
  test("loads no root when nothing was edited, and only the one that an edit reaches", async () => {
    const repository = project();
    expect(await diffFolder(repository)).toMatchObject({ code: 0, changed: [], unreached: [FINCH, MATH, PETS] });
    repository.replace(MATH, "Cost = 3", "Cost = 4");
    repository.write({ [PETS]: `// A remark.\n${DIALECTS[PETS as keyof typeof DIALECTS]}` });
    const result = await diffFolder(repository);
    expect(result).toMatchObject({ code: 0, changed: [MATH], unchanged: [PETS], unreached: [FINCH] });
    expect(result.report.roots[0].changed).toMatchObject([
      { name: "Add", fields: [{ field: "Cost", before: "3", after: "4" }] },
    ]);
  });

  test("a header reaches its roots, also from outside the folder, and between two commits", async () => {
    const repository = project();
    repository.commit("Dearer", { [BASE]: edited("include/Base.td", "int Cost = 0", "int Cost = 9") });
    repository.write({ [MATH]: "not TableGen", "Untracked.td": "def U;" });
    expect(await diffFolder(repository, "HEAD~..HEAD")).toMatchObject({ changed: [MATH, PETS], unreached: [FINCH] });
    expect(await diffFolder(repository, "HEAD~", "pets")).toMatchObject({ changed: [PETS], unreached: [] });
  });

  test("added, deleted and renamed roots", async () => {
    const repository = project({ "tests/Old.td": "def NoRoot;" });
    repository.write({
      pets: null,
      tests: null,
      [MATH]: null,
      "math/Arith.td": edited("math/Math.td", "Cost = 3", "Cost = 4"),
      "new/New.td": 'include "Base.td"\ndef Fresh : Op;\n',
    });
    const changed = ["math/Arith.td renamed", "new/New.td added", "pets/Pets.td deleted"];
    expect(await diffFolder(repository)).toMatchObject({ code: 0, changed, unreached: [FINCH] });
    repository.commit("Move");
    repository.git("checkout", "-q", "HEAD~");
    expect(await diffFolder(repository, "HEAD..main")).toMatchObject({ code: 0, changed, unreached: [FINCH] });
  });

  test("a folder that the working tree lacks has the roots of the revisions", async () => {
    const repository = project();
    repository.commit("Drop the pets", { pets: null });
    for (const [range, fate] of [
      ["HEAD~", "deleted"],
      ["HEAD..HEAD~", "added"],
    ])
      expect(await diffFolder(repository, range, "pets")).toMatchObject({ code: 0, changed: [`${PETS} ${fate}`] });
  });

  test("a header that comes to hide another, or stops hiding it, reaches the root", async () => {
    const repository = project();
    const own = edited("include/Base.td", "int Cost = 0", "int Cost = 9");
    repository.commit("Hide", { "pets/Base.td": own });
    expect((await diffFolder(repository, "HEAD~", "pets")).changed).toEqual([PETS]);
    repository.write({ "pets/Base.td": null });
    expect((await diffFolder(repository, "HEAD", "pets")).changed).toEqual([PETS]);
  });

  test.skipIf(process.platform === "win32")("so does an include of any name, and a link that is turned", async () => {
    const repository = project({ "a/A.td": 'include "a.inc"', "a/a.inc": "def X;", "b/B.td": 'include "link"' });
    repository.write({ "b/one": "def One;", "b/two": "def Two;" });
    symlinkSync("one", repository.path("b/link"));
    repository.commit("Link");
    repository.write({ "a/a.inc": "def Y;", "b/link": null });
    symlinkSync("two", repository.path("b/link"));
    expect((await diffFolder(repository)).changed).toEqual(["a/A.td", "b/B.td"]);
  });

  test("a folder of parts is reached by a change to the root above it", async () => {
    const top = 'class C { int N = 1; }\ninclude "parts/P.td"\n';
    const repository = project({ "t/T.td": top, "t/parts/P.td": "def P : C;" });
    repository.replace("t/T.td", "N = 1", "N = 2");
    expect(await diffFolder(repository, "HEAD", "t/parts")).toMatchObject({ changed: ["t/T.td"], unreached: [] });
  });

  test("a root that fails on either side is reported, and is in no other list", async () => {
    const repository = project({ "Mended.td": "def A : Missing;", "Lost.td": 'include "Nowhere.td"' });
    repository.write({ "Mended.td": "def A;", [BASE]: edited("include/Base.td", "def Nop", "def Bark; def Nop") });
    const result = await diffFolder(repository);
    const failed = ["Lost.td new", "Mended.td old", `${PETS} new`];
    expect(result).toMatchObject({ code: 1, changed: [MATH], unchanged: [], unreached: [FINCH], failed });
    expect(result.stderr).toContain(`the old side of ${repository.path("Mended.td")} fails to load`);
    const text = await runCli(["diff", repository.top, "--rev", "HEAD", "--exit-code"]);
    expect(text).toMatchObject({ code: 1, stdout: expect.stringContaining("3 failed to load") });
  });

  test("a deleted header fails the roots that include it", async () => {
    const repository = project();
    repository.write({ include: null });
    expect(await diffFolder(repository)).toMatchObject({ code: 1, failed: [`${MATH} new`, `${PETS} new`] });
  });

  test("the text lists a shared record once, and the flags hold for every root", async () => {
    const repository = project();
    const run = (...flags: string[]) => runCli(["diff", repository.top, "--rev", "HEAD", ...flags]);
    expect((await run("--exit-code")).code).toBe(0);
    repository.write({ [BASE]: edited("include/Base.td", "def Nop", "let Cost = 7 in def Nop") });
    repository.replace(MATH, "Cost = 3", "Cost = 4");
    const { code, stdout } = await run("--exit-code");
    expect(code).toBe(3);
    expect(stdout.replaceAll("\\", "/")).toBe(
      [
        "In math/Math.td and pets/Pets.td:",
        "~ def Nop",
        "    Cost: 0 -> 7",
        "",
        "In math/Math.td:",
        "~ def Add",
        "    Cost: 3 -> 4",
        "",
        "math/Math.td  0 added, 0 removed, 2 changed",
        "pets/Pets.td  0 added, 0 removed, 1 changed",
        "2 of 3 roots changed; 1 not reached by the change\n",
      ].join("\n"),
    );
    expect((await run("--summary")).stdout).toMatch(/^2 {2}Cost\n/);
    const ignoring = await run("--ignore-fields", "Cost", "--exit-code");
    expect(ignoring).toMatchObject({ code: 0, stdout: expect.stringContaining("left out by the flags") });
  });

  test("--why and --markdown join the roots' causes, and call an edit idle only if it is in all", async () => {
    const repository = project();
    // Add overrides the first, and Bark does not. Both override the second.
    repository.replace(BASE, "let Cost = 1", "let Cost = 2");
    repository.replace(BASE, "def Nop", "let Cost = 7 in def Nop");
    repository.replace(MATH, "def Div", "// Divides.\ndef Div");
    const run = async (flag: string): Promise<string> =>
      (await runCli(["diff", repository.top, "--rev", "HEAD", flag])).stdout.replaceAll("\\", "/");
    const text = await run("--why");
    expect(text.match(/^\S*Base.td:\d+ .*/gm)).toEqual([
      "include/Base.td:9 changed Cost in 2 classes and 1 def",
      "include/Base.td:12 changed Cost in 1 def",
    ]);
    expect(text.match(/~ def Nop/g)).toHaveLength(1);
    expect(text).toMatch(/Edits that change no record:\n {2}math\/Math.td:5 \(no code\)\n\n/);
    const markdown = await run("--markdown");
    expect(markdown).toContain("#### `include/Base.td:12` changed `Cost` in 1 def");
    expect(markdown).toContain("- `pets/Pets.td`: 0 added, 0 removed, 3 changed");
    const [{ changed }] = JSON.parse(
      (await runCli(["diff", repository.top, "--rev", "HEAD", "--why", "--json"])).stdout,
    ).roots;
    expect(changed[0]).toMatchObject({
      name: "Nop",
      fields: [{ causes: [{ side: "new", line: 12 }] }],
    });
  });

  test("says what is wrong with the command", async () => {
    const repository = project();
    const refusal = async (...words: string[]) => {
      const { code, stdout, stderr } = await runCli(["diff", ...words]);
      return `${code} ${stdout}${stderr}`;
    };
    expect(await refusal(repository.top, "--rev", "nowhere")).toMatch(/^1 tdscope: error: .*nowhere/);
    expect(await refusal(tree(DIALECTS)(), "--rev", "HEAD")).toMatch(/^1 tdscope: error: .*repository/);
    expect(await refusal(repository.top, repository.top, "--rev", "HEAD")).toMatch(/^2 .*leave out NEW/);
    expect(await refusal(project({ "none/a.txt": "" }).path("none"), "--rev", "HEAD")).toMatch(/^1 .*no .td file/);
  });
});
