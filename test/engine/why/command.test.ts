import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { repository } from "../git/temporary.ts";
import { sidesOf } from "./causes.ts";

const PATCH = `class I<int n> { int N = n; bit Flag = 0; }
  multiclass M<int n> { def r : I<n>; def m : I<!add(n, 1)>; }
  let Flag = 1 in {
  defm A : M<1>;
  + }
  defm B : M<2>;
  defm C : M<3>;
  - }
  def Keep : I<0>;
  + // Only a remark.
  def Between : I<0>;
  - def Last : I<4>;
  + def Last : I<5>;
  `;

function edited(patch = PATCH) {
  const [old, current] = sidesOf(patch);
  const repo = repository({ "main.td": old });
  repo.write({ "main.td": current });
  const diff = (...flags: string[]) => runCli(["diff", repo.path("main.td"), "--rev", "HEAD", ...flags]);
  return { repo, diff };
}

test("--why groups the changes by edit, alike for a revision and for two checkouts", async () => {
  const { repo, diff } = edited();
  const expected = `main.td:5 (moved from main.td:7) changed Flag in 4 defs
  | - }
  | + }
  let Flag = 1 (old main.td:3) no longer applies
${["Bm", "Br", "Cm", "Cr"].map((name) => `  ~ def ${name}\n      Flag: 1 -> 0\n`).join("")}
main.td:11 changed N in 1 def
  | - def Last : I<4>;
  | + def Last : I<5>;
  ~ def Last
      N: 4 -> 5

Edits that change no record:
  main.td:9 (no code)
0 added, 0 removed, 5 changed
`;
  expect(await diff("--why")).toMatchObject({ code: 0, stdout: expected });
  const checkouts = [repo.checkout("HEAD").path("main.td"), repo.path("main.td")];
  expect((await runCli(["diff", ...checkouts, "--why"])).stdout).toBe(expected);

  const { changed, edits } = JSON.parse((await diff("--why", "--json")).stdout);
  const file = repo.path("main.td");
  expect(changed.at(-1).fields[0].causes).toEqual([
    { side: "new", file, line: 11, text: "def Last : I<5>;" },
    { side: "old", file, line: 10, text: "def Last : I<4>;" },
  ]);
  expect(changed[0].fields[0].causes[0]).toEqual({
    side: "old",
    file,
    line: 3,
    text: "let Flag = 1",
    note: "no longer applies",
  });
  expect(edits).toMatchObject([
    { kind: "moved", old: { line: 7 }, new: { line: 5 }, records: 4 },
    { kind: "layout", records: 0, verdict: "idle" },
    { kind: "changed", records: 1 },
  ]);
  expect((await diff("--why", "--ignore-fields", "N")).stdout).toContain("change no listed record:\n  main.td:9");
});

test("--explain puts each side's explanation beside the other, with that side's text", async () => {
  const { diff } = edited();
  const rows = (await diff("--explain", "Last.N")).stdout.split("\n").map((row) => row.split(" | "));
  const [old, current] = [0, 1].map((side) => rows.map((row) => row[side]?.trim()));
  expect(old).toEqual(expect.arrayContaining(["Old: 4", "input: n = 4", "-   10  def Last : I<4>;"]));
  expect(current).toEqual(expect.arrayContaining(["New: 5", "input: n = 5", "+   11  def Last : I<5>;"]));
  expect(await diff("--explain", "Keep.N")).toMatchObject({ code: 1, stderr: expect.stringContaining("not among") });
  expect((await diff("--explain", "Last")).code).toBe(2);
});

test("--exit-code gives 3 for a listed change, 0 for none, and 1 for an error", async () => {
  const { repo, diff } = edited();
  expect((await diff("--exit-code")).code).toBe(3);
  expect((await diff("--exit-code", "--ignore-fields", "N,Flag")).code).toBe(0);
  repo.commit("Edit");
  repo.replace("main.td", "I<5>", "I<!add(2, 3)>");
  expect((await diff("--exit-code")).code).toBe(0);
  repo.replace(
    "main.td",
    "def Keep : I<0>;\n// Only a remark.\ndef Between : I<0>;",
    "def Between : I<0>;\ndef Keep : I<0>;",
  );
  expect(await diff("--exit-code")).toMatchObject({ code: 3, stdout: expect.stringContaining("1 reordered") });
  repo.replace("main.td", "Keep : I", "Keep : Missing");
  expect((await diff("--exit-code")).code).toBe(1);
});

test("a word in a long code block is one line diff, however many defs have it", async () => {
  const lines = (word: string) => Array.from({ length: 60 }, (_, at) => `line(${at === 30 ? word : at});`).join("\n");
  const text = (
    word: string,
  ) => `class Op { code Body = [{${lines(word)}}]; string Long = "${"a ".repeat(200)}${word}"; }
    foreach i = 0...99 in def D#i : Op;`;
  const repo = repository({ "main.td": text("before") });
  repo.write({ "main.td": text("after") });
  const { stdout } = await runCli(["diff", repo.path("main.td"), "--rev", "HEAD"]);
  expect(stdout.split("\n").slice(0, 14)).toEqual([
    "~ def D0",
    "    Body:",
    ...["  …", "  line(29);", "- line(before);", "+ line(after);", "  line(31);", "  …"].map((line) => `      ${line}`),
    "    Long:",
    `      - …${"a ".repeat(6)}before"`,
    `      + …${"a ".repeat(6)}after"`,
    "~ def D1",
    "    Body: as in D0.Body",
    "    Long: as in D0.Long",
  ]);
  const markdown = (await runCli(["diff", repo.path("main.td"), "--rev", "HEAD", "--markdown"])).stdout;
  expect(markdown).toContain("changed `Body` in 100 defs and 1 class");
  expect(markdown.length).toBeLessThan(2_500);
});

test("in Markdown, the files' text cannot leave its code blocks", async () => {
  const { diff } = edited("def A {\n+ code C = [{\n+ ```\n+ @all <img> }];\n}\ndef B { string S;}");
  const { stdout } = await diff("--markdown");
  const outside = stdout.replace(/^(`{3,})\w*\n[^]*?\n\1$/gm, "");
  expect(stdout).toContain("+ @all <img>");
  expect(outside.trim().split(/\n+/)).toEqual([
    "**Records: 0 added, 0 removed, 1 changed.**",
    "#### `main.td:2-4` changed `C` in 1 def",
  ]);
});

test("IR has a summary, but no causes", async () => {
  const sides = ["old", "new"].map((side) => join(import.meta.dirname, `../../cases/diff/attach.${side}.ll`));
  expect((await runCli(["diff", ...sides, "--markdown"])).stdout).toMatch(
    /^\*\*Records: 0 added, 0 removed, 2 changed/,
  );
  expect(await runCli(["diff", ...sides, "--why"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("TableGen"),
  });
});

test("check --json gives the counts and the diagnostics, also after an error", async () => {
  const good = await runCli(["check", "-", "--json"], "class C; def A : C;");
  expect(good.code).toBe(0);
  expect(JSON.parse(good.stdout)).toMatchObject({
    defs: 1,
    classes: 1,
    files: 1,
    errors: 0,
    diagnostics: [],
    notMade: [],
  });
  const bad = await runCli(["check", "-", "--json"], "def A;\ndef B : Missing;");
  expect(bad.code).toBe(1);
  expect(JSON.parse(bad.stdout)).toMatchObject({
    errors: 1,
    diagnostics: [
      { severity: "error", file: "<stdin>", line: 2, column: 9, message: expect.stringContaining("Missing") },
    ],
    notMade: [{ statement: "def B", line: 2, cause: 0 }],
  });
  const missing = await runCli(["check", join(import.meta.dirname, "absent.td"), "--json"]);
  expect(JSON.parse(missing.stdout)).toMatchObject({ errors: 1, diagnostics: [{ file: null }] });
});
