import { readFileSync, symlinkSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { tree } from "../host/tree.ts";
import { exampleFiles, type TestRepository } from "./repository.ts";
import { repository } from "./temporary.ts";

const NOTHING = { added: [], removed: [], changed: [], reordered: [] };
const BASE = "class Base { int size = 1; code text = [{a\nb}]; }\n";
const ROOT = 'include "Base.td"\ndef A : Base;\ndef B : Base;\n';
const SMALL = { "Root.td": ROOT, "Base.td": BASE };
const sized = (size: number): string => BASE.replace("1", String(size));

async function diff(...words: string[]) {
  const { code, stdout, stderr } = await runCli(["diff", ...words, "--json"]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout) as Record<keyof typeof NOTHING, { name: string; fields?: unknown[] }[]>;
}

/** Checks it against two full checkouts, and gives the named records by status. */
async function diffOf(repo: TestRepository, file: string, rev: string, { oldFile = file, old = rev, to = "" } = {}) {
  const found = await diff(repo.path(file), "--rev", rev);
  expect(found).toEqual(await diff(repo.checkout(old).path(oldFile), (to ? repo.checkout(to) : repo).path(file)));
  return Object.entries(found)
    .flatMap(([status, list]) => list.map(({ name }) => `${status} ${name}`))
    .filter((line) => !line.includes("anonymous_"))
    .join(", ");
}

const ALL_CHANGED = "changed A, changed B, changed Base";

test("the example's working tree, commits and merge bases give what two checkouts give", async () => {
  const repo = repository(exampleFiles());
  expect(await diffOf(repo, "Finch.td", "HEAD")).toBe("");
  repo.git("switch", "-qc", "topic");
  repo.replace("FinchInstructions.td", '"shl"', '"lsl"');
  repo.commit("Rename a mnemonic");
  repo.git("switch", "-q", "main");
  repo.replace("FinchSchedule.td", /$/, "def OnMain;\n");
  repo.commit("Add a def");
  repo.git("switch", "-q", "topic");
  repo.replace("FinchPatterns.td", /$/, "def Uncommitted;\n");

  const base = "main~";
  expect(await diffOf(repo, "Finch.td", "HEAD")).toBe("added Uncommitted");
  expect(await diffOf(repo, "FinchInstructions.td", "HEAD")).toBe("added Uncommitted");
  expect(await diffOf(repo, "Finch.td", "main")).toBe("added Uncommitted, removed OnMain, changed SHL32ri");
  expect(await diffOf(repo, "Finch.td", "main...", { old: base })).toBe("added Uncommitted, changed SHL32ri");
  expect(await diffOf(repo, "Finch.td", "main...topic", { old: base, to: "topic" })).toBe("changed SHL32ri");
  expect(await diffOf(repo, "Finch.td", "main..", { old: "main", to: "HEAD" })).toBe("removed OnMain, changed SHL32ri");
  expect(await diffOf(repo, "Finch.td", ":/Add a")).toContain("removed OnMain");
});

test("anonymous defs that come and go are named and labelled as for two checkouts", async () => {
  const head = `class Op; class Pat<Op op> { Op of = op; }
    multiclass M { def rr : Op; def : Pat<!cast<Op>(NAME # "rr")>; }
    defm A : M;\n`;
  const twin = (name: string) => `def : Pat<${name}>;\n`;
  const apart = "foreach i = 0...5 in def D#i : Op;\n";
  const repo = repository({ "Root.td": `${head}defm B : M;\n${twin("Arr")}${apart}${twin("D1")}` });
  repo.write({ "Root.td": `${head}${twin("Arr").repeat(2)}${apart}${twin("D1").repeat(2)}` });
  expect(await diffOf(repo, "Root.td", "HEAD")).toBe("removed Brr");
  repo.commit("Twins");
  expect(await diffOf(repo, "Root.td", "HEAD..HEAD~", { old: "HEAD", to: "HEAD~" })).toBe("added Brr");
});

test("an include that was renamed, with its folder, and one that was deleted", async () => {
  const root = `${ROOT}include "Extra.td"\n`;
  const repo = repository({ "lib/Root.td": root, "headers/Base.td": BASE, "lib/Extra.td": "def Extra;" });
  repo.write({ headers: null, "include/New.td": sized(2), "lib/Extra.td": null });
  repo.write({ "lib/Root.td": ROOT.replace("Base.td", "New.td") });
  expect(await diffOf(repo, "lib/Root.td", "HEAD")).toBe(`removed Extra, ${ALL_CHANGED}`);
});

test("a root that was renamed is followed, staged or not", async () => {
  const repo = repository({ ...SMALL, "Other.td": "def Other;" });
  repo.write({ "Root.td": null, "Other.td": null, "Main.td": `${ROOT}def C;\n` });
  expect(await diffOf(repo, "Main.td", "HEAD", { oldFile: "Root.td" })).toBe("added C");
  repo.commit("Rename");
  expect(await diffOf(repo, "Main.td", "HEAD~..HEAD", { oldFile: "Root.td", old: "HEAD~", to: "HEAD" })).toBe(
    "added C",
  );
  expect(await diff(repo.path("Main.td"), "--rev", "HEAD~..HEAD~")).toEqual(NOTHING);
});

test("a new root is all added, and a deleted one all removed", async () => {
  const repo = repository({ "Gone.td": "def Gone;" });
  repo.write({ "Gone.td": null, "New.td": "def Fresh;" });
  expect(await diff(repo.path("New.td"), "--rev", "HEAD")).toMatchObject({ ...NOTHING, added: [{ name: "Fresh" }] });
  expect(await diff(repo.path("Gone.td"), "--rev", "HEAD")).toMatchObject({ ...NOTHING, removed: [{ name: "Gone" }] });
});

test("the roots that a sparse checkout leaves out are not removed", async () => {
  const repo = repository({ "in/Kept.td": "def Kept;", "in/Gone.td": "def Gone;", "out/Absent.td": "def Absent;" });
  repo.git("sparse-checkout", "set", "in");
  repo.write({ "in/Gone.td": null });
  const { stdout } = await runCli(["diff", repo.top, "--rev", "HEAD"]);
  expect(stdout).toContain("- def Gone");
  expect(stdout).not.toContain("Absent");
});

test("a new file that hides an include is not read for the old side", async () => {
  const repo = repository({ "lib/Root.td": ROOT, "include/Base.td": BASE });
  repo.write({ "lib/Base.td": sized(2) });
  expect(await diffOf(repo, "lib/Root.td", "HEAD")).toBe(ALL_CHANGED);
  repo.commit("Hide it");
  expect(await diffOf(repo, "lib/Root.td", "HEAD~")).toBe(ALL_CHANGED);
});

test.each(["build\n", ""])("a generated include comes from the disk, with .gitignore %j", async (ignored) => {
  const repo = repository({ "Root.td": ROOT, ".gitignore": ignored });
  repo.write({ "build/Base.td": BASE, "Root.td": `${ROOT}def C : Base;` });
  const { stdout, stderr } = await runCli(["diff", repo.path("Root.td"), "--rev", "HEAD", "-I", repo.path("build")]);
  expect(stdout).toBe("+ def C\n1 added, 0 removed, 0 changed\n");
  expect(stderr).toContain(`the same on both sides: ${repo.path("build/Base.td")}`);
});

test("a folder's diff and a log name the includes whose past git does not know", async () => {
  const outside = repository({ "Base.td": BASE });
  const repo = repository({ "Root.td": `${ROOT}def Own { int n = 1; }` });
  const stderrOf = async (...words: string[]) => (await runCli([...words, "-I", outside.top])).stderr;
  const base = outside.path("Base.td");
  expect(await stderrOf("log", repo.path("Root.td"), "Own.n")).toContain(
    `the same in every commit without it: ${base}\n`,
  );
  expect(await stderrOf("diff", repo.top, "--rev", "HEAD")).toContain(`the same on both sides: ${base}\n`);
  repo.write({ "Root.td": ROOT });
  expect(await stderrOf("diff", repo.top, "--rev", "HEAD")).toContain(`the same on both sides: ${base}\n`);
});

test.each(["untracked", "staged"])("a new %s file does not hide an outside one from the revision", async (state) => {
  const outside = repository({ "Base.td": BASE });
  const repo = repository({ "Root.td": ROOT });
  repo.write({ "Base.td": sized(2) });
  if (state === "staged") repo.git("add", "Base.td");
  const flags = ["--rev", "HEAD", "-I", repo.top, "-I", outside.top];
  expect((await diff(repo.path("Root.td"), ...flags)).changed).toHaveLength(3);
  expect((await runCli(["diff", repo.top, ...flags])).stdout).toContain("Root.td  0 added, 0 removed, 3 changed");
});

test("a staged include is not taken for a generated one", async () => {
  const repo = repository({ "Root.td": ROOT });
  repo.write({ "Base.td": BASE });
  repo.git("add", "Base.td");
  const { stderr } = await runCli(["diff", repo.path("Root.td"), "--rev", "HEAD"]);
  expect(stderr).toContain("does not evaluate in commit");
});

test("a linked worktree has its own HEAD, whatever a hook's environment says", async () => {
  const repo = repository(SMALL);
  repo.git("worktree", "add", "-q", "inner");
  repo.commit("Grow", { "Base.td": sized(2), ".gitignore": "inner" });
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("GIT_DIR", repo.path(".git"));
  expect(await diff(repo.path("inner/Root.td"), "--rev", "HEAD")).toEqual(NOTHING);
  expect((await diff(repo.path("inner/Root.td"), "--rev", "main")).changed).toHaveLength(3);
});

test("a submodule is read at the commit that the revision names, also after it has moved", async () => {
  const library = repository({ "Base.td": BASE });
  const repo = repository({ "Root.td": ROOT });
  repo.git("submodule", "add", "-q", library.top, "include");
  repo.commit("Use the library");
  repo.write({ "include/Base.td": sized(2) });
  expect(await diffOf(repo, "Root.td", "HEAD")).toBe(ALL_CHANGED);
  repo.git("mv", "include", "library");
  expect(await diffOf(repo, "Root.td", "HEAD")).toBe(ALL_CHANGED);
});

test.skipIf(process.platform === "win32")("links are followed as the revision has them", async () => {
  const repo = repository({ "Root.td": ROOT, "one/Base.td": BASE, "two/Base.td": sized(2) });
  symlinkSync("one", repo.path("include"));
  repo.commit("Link");
  repo.write({ include: null });
  symlinkSync("two", repo.path("include"));
  expect(await diffOf(repo, "Root.td", "HEAD")).toBe(ALL_CHANGED);
  symlinkSync(repo.top, `${repo.top}-link`);
  expect((await diff(`${repo.top}-link/Root.td`, "--rev", "HEAD")).changed).toHaveLength(3);
});

test.each([
  ["core.autocrlf", (repo: TestRepository) => repo.git("config", "core.autocrlf", "true")],
  ["an attribute", (repo: TestRepository) => repo.commit("Attributes", { ".gitattributes": "*.td eol=crlf\n" })],
])("line ends that git converts by %s are no change", async (_, convert) => {
  const repo = repository(SMALL);
  convert(repo);
  repo.write({ "Base.td": null, "Root.td": null });
  repo.git("checkout", "--", ".");
  expect(readFileSync(repo.path("Base.td"), "utf8")).toContain("a\r\nb");
  expect(await diff(repo.path("Root.td"), "--rev", "HEAD")).toEqual(NOTHING);
  repo.git("mv", "Base.td", "New.td");
  repo.replace("Root.td", "Base.td", "New.td");
  expect(await diff(repo.path("Root.td"), "--rev", "HEAD")).toEqual(NOTHING);
  repo.git("reset", "-q", "--hard");
  repo.replace("Base.td", "size = 1", "size = 2");
  const { changed } = await diff(repo.path("Root.td"), "--rev", "HEAD");
  expect(changed[0].fields).toEqual([{ field: "size", before: "1", after: "2" }]);
});

test("line ends that git keeps are a change, in a code block", async () => {
  const repo = repository(SMALL);
  repo.git("config", "core.autocrlf", "false");
  repo.replace("Base.td", /\n/g, "\r\n");
  expect(await diffOf(repo, "Root.td", "HEAD")).toBe(ALL_CHANGED);
});

test("each side follows the version of LLVM that it states", async () => {
  const stating = (major: number) => ({ "cmake/Modules/LLVMVersion.cmake": `set(LLVM_VERSION_MAJOR ${major})` });
  const text = (operator: string) => `def op; def A { dag d = (${operator}((op))); }`;
  const repo = repository({ ...stating(19), "Root.td": text("!getop") });
  repo.write({ ...stating(22), "Root.td": text("!getdagop") });
  expect(await diffOf(repo, "Root.td", "HEAD")).toBe("");
});

test("what cannot be compared gets a clear error", async () => {
  const repo = repository({ ...SMALL, ".gitignore": "Ignored.td" });
  repo.write({ "Ignored.td": "def I;" });
  const fails = async (words: string[], message: string, code = 1) =>
    expect(await runCli(["diff", ...words])).toMatchObject({
      code,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  const root = repo.path("Root.td");
  await fails([root, "--rev", "mian"], "'mian' names no commit in the repository at");
  await fails([root, "--rev=--output=x"], "'--output=x' names no commit");
  await fails([root, "--rev", "HEAD:Root.td"], "names no commit");
  await fails([tree(SMALL)("Root.td"), "--rev", "HEAD"], "is not in a git repository");
  await fails([repo.path("Rot.td"), "--rev", "HEAD"], "Rot.td is on neither side");
  await fails([repo.path("Ignored.td"), "--rev", "HEAD"], "git ignores");
  await fails([root], "diff needs NEW, or --rev REV", 2);
  await fails([root, root, "--rev", "HEAD"], "leave out NEW", 2);
  await fails(["-", "--rev", "HEAD"], "a pipe has no revisions", 2);
  repo.commit("Break", { "Root.td": `${ROOT}def C : Missing;` });
  await fails([root, "--rev", "HEAD~"], "Root.td:4:9: error: the class 'Missing'");
  repo.write(SMALL);
  await fails([root, "--rev", "HEAD"], "def C : Missing;");
  await fails([root, "--rev", "HEAD"], "does not evaluate in commit");
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("PATH", repo.top);
  await fails([root, "--rev", "HEAD"], "needs git, which is not on the PATH");
});

test("an IR file is compared with its revision too", async () => {
  const module = (name: string) => `!named = !{!0}\n!0 = !{!"${name}"}\n`;
  const repo = repository({ "a.ll": module("old") });
  repo.write({ "a.ll": module("new") });
  expect(await diffOf(repo, "a.ll", "HEAD")).not.toBe("");
});
