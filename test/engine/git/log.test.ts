import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { exampleFiles, TestRepository } from "./repository.ts";
import { repository } from "./temporary.ts";

const ROOT = 'include "Left.td"\ninclude "Right.td"\ndef A { int size = !add(left, right); }\n';
const left = (value: number | string) => ({ "Left.td": `defvar left = ${value};\n` });
const right = (value: number) => ({ "Right.td": `defvar right = ${value};\n` });
const SUM = { "Root.td": ROOT, ...left(1), ...right(10) };

async function log(repo: TestRepository, operand = "A.size", words: string[] = [], file = "Root.td") {
  const { code, stdout, stderr } = await runCli(["log", repo.path(file), operand, "--json", ...words]);
  expect(code, stderr).toBe(0);
  const entries = JSON.parse(stdout) as { commit: string; subject: string; before: string; after: string }[];
  return { entries, stderr, lines: entries.map(({ subject, before, after }) => `${subject}: ${before} -> ${after}`) };
}

test("lists just the commits of the example for which two checkouts differ in the field", async () => {
  const repo = repository(exampleFiles());
  const edits = [
    ["FinchInstructions.td", '"shl"', '"lsl"'],
    ["FinchInstructions.td", /^/, "// A comment\n"],
    ["FinchFormats.td", /mnemonic ?# ?/g, '$& "." # '],
    ["FinchPatterns.td", /$/, "def Other;\n"],
  ] as const;
  const expected = [];
  for (const [index, [file, from, to]] of edits.entries()) {
    repo.replace(file, from, to);
    const commit = repo.commit(`Edit ${index}`);
    const { stdout } = await runCli(["diff", repo.checkout("HEAD~").path("Finch.td"), repo.path("Finch.td"), "--json"]);
    const { changed } = JSON.parse(stdout) as { changed: { name: string; fields: Record<string, string>[] }[] };
    const change = changed.find(({ name }) => name === "SHL32ri")?.fields.find(({ field }) => field === "AsmString");
    if (change) expected.unshift({ commit, subject: `Edit ${index}`, before: change.before, after: change.after });
  }
  expect(expected.map(({ subject }) => subject)).toEqual(["Edit 2", "Edit 0"]);
  const { entries } = await log(repo, "SHL32ri.AsmString", [], "Finch.td");
  expect(entries).toMatchObject([...expected, { subject: "Start", before: null, after: expected[1].before }]);
});

test("follows renames, a record that goes and comes back, and a range", async () => {
  const repo = repository({ README: "" });
  repo.commit("Add", SUM);
  repo.commit("Grow", left(2));
  repo.commit("Remove", { "Root.td": ROOT.replace("def A", "def B") });
  repo.commit("Restore", { "Root.td": ROOT });
  repo.commit("Rename", {
    "Root.td": null,
    "Main.td": ROOT.replace("Left", "Far"),
    "Left.td": null,
    "Far.td": "defvar left = 2;",
  });
  repo.commit("Grow again", right(20));
  const all = [
    "Grow again: 12 -> 22",
    "Restore: null -> 12",
    "Remove: 12 -> null",
    "Grow: 11 -> 12",
    "Add: null -> 11",
  ];
  const lines = async (operand: string, ...words: string[]) => (await log(repo, operand, words, "Main.td")).lines;
  expect(await lines("A.size")).toEqual(all);
  expect(await lines("A.size", "--max-count", "2")).toEqual(all.slice(0, 2));
  expect(await lines("A.size", "--rev", "HEAD~4..HEAD~")).toEqual(all.slice(1, 3));
  expect(await lines("B.size")).toEqual(["Restore: 12 -> null", "Remove: null -> 12"]);
});

test("tells a change where it was made, and a merge only if it makes a value of its own", async () => {
  const repo = repository(SUM);
  const merge = (branch: string, own: Record<string, string>, onMain: Record<string, string>) => {
    repo.git("switch", "-qc", branch);
    repo.commit(`On ${branch}`, own);
    repo.git("switch", "-q", "main");
    repo.commit(`Beside ${branch}`, onMain);
    repo.git("merge", "-q", "-m", `Merge ${branch}`, branch);
  };
  merge("one", left(2), { README: "" });
  merge("two", left(3), right(20));
  expect((await log(repo)).lines).toEqual([
    "Merge two: 22 -> 23",
    "Beside two: 12 -> 22",
    "On two: 12 -> 13",
    "On one: 11 -> 12",
    "Start: null -> 11",
  ]);
});

test("an anonymous record counts by its contents", async () => {
  const text = (before: string, factor: number) =>
    `class C<int n> { int v = !mul(n, ${factor}); }\n${before}\ndef A { list<C> size = [C<1>]; }\n`;
  const repo = repository({ "Root.td": text("", 2) });
  repo.commit("Renumber", { "Root.td": text("def : C<7>;", 2) });
  repo.commit("Inside", { "Root.td": text("def : C<7>;", 3) });
  expect((await log(repo)).entries.map(({ subject }) => subject)).toEqual(["Inside", "Start"]);
});

test("says what it cannot know: broken commits, a shallow clone, and an edit that is not committed", async () => {
  const repo = repository(SUM);
  const broken = repo.commit("Break", left("oops"));
  const mended = repo.commit("Mend", left(2));
  repo.write(left(5));
  const { entries, stderr } = await log(repo);
  expect(entries).toMatchObject([{ commit: mended, before: "11", after: "12", skipped: [broken] }, { before: null }]);
  expect(stderr).toContain("not committed: 12 -> 15");
  expect((await runCli(["log", repo.path("Root.td"), "A.size", "--max-count=1"])).stdout).toBe(
    `${mended.slice(0, 10)} 2023-11-14 Mend (Ada)\n    11 -> 12\n    or in ${broken.slice(0, 10)}, which cannot be evaluated\n`,
  );

  const shallow = new TestRepository(`${repo.top}-shallow`);
  shallow.git("clone", "-q", "--depth=1", pathToFileURL(repo.top).href, ".");
  expect(await log(shallow)).toMatchObject({ entries: [], stderr: expect.stringContaining("this clone is shallow") });
});

test.each([
  ["A.sise", 1, "did you mean 'size'?"],
  ["A", 2, "log needs a field"],
  ["anonymous_3.size", 2, "another record in each commit"],
])("refuses %s", async (operand, code, message) => {
  const result = await runCli(["log", repository(SUM).path("Root.td"), operand]);
  expect(result).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(message) });
});
