import { beforeEach, describe, expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { tree } from "../host/tree.ts";

describe("tdscope query", () => {
  const source = `class I<int size> { int Size = size; } def A : I<4>; def B : I<2>; def C : I<4>; def : I<1>;`;
  const query = (...words: string[]) => runCli(["query", "-", ...words], source);

  test("prints bare names, and takes a query that starts with a dash", async () => {
    expect(await query("-is:anonymous")).toMatchObject({ code: 0, stdout: "A\nB\nC\n" });
    expect(await query("nothing")).toMatchObject({ code: 0, stdout: "" });
  });

  test("prints columns in each format", async () => {
    const words = ["Size>1", "--columns", "Size,class", "--sort", "Size"];
    expect((await query(...words)).stdout).toBe(
      "name  Size  class\nB     2     [I]\nA     4     [I]\nC     4     [I]\n",
    );
    expect((await query(...words, "--format", "csv")).stdout).toBe("name,Size,class\nB,2,[I]\nA,4,[I]\nC,4,[I]\n");
    expect(await query(...words, "--json")).toEqual(await query(...words, "--format", "json"));
    expect(await query(...words, "--json", "--format", "csv")).toMatchObject({ code: 2, stdout: "" });
    expect(JSON.parse((await query(...words, "--format", "json")).stdout)[0]).toEqual({
      name: "B",
      Size: 2,
      class: ["I"],
    });
  });

  test("counts values", async () => {
    expect((await query("", "--hide-anonymous", "--values", "Size")).stdout).toBe("count  value\n2      4\n1      2\n");
  });

  test("points at a fault in the query", async () => {
    const syntax = await query("a (b");
    expect(syntax).toMatchObject({ code: 2, stdout: "" });
    expect(syntax.stderr).toContain("error: this '(' is never closed\n  a (b\n    ^\n");
    const name = await query("a Sise=4");
    expect(name).toMatchObject({ code: 1, stdout: "" });
    expect(name.stderr).toContain("did you mean 'Size'?\n  a Sise=4\n    ^~~~\n");
  });

  test.each([
    [2, ["A*"]],
    [2, ["Size=[4"]],
    [1, ["Size=four"]],
    [1, ["", "--sort", "Sise"]],
    [1, ["", "--values", "Size.Value"]],
    [1, ["", "--columns", "Size{64}"]],
    [2, ["", "--columns", "Size{1-"]],
  ])("exits with %i for %j", async (code, words) => {
    expect(await query(...words)).toMatchObject({ code, stdout: "", stderr: expect.stringContaining("^") });
  });

  test("takes a slice with commas as one column", async () => {
    expect((await query("/^A/", "--columns", "Size{2,0},Size")).stdout).toBe(
      "name  Size{2,0}  Size\nA     2          4\n",
    );
  });

  test("refuses an unknown column", async () => {
    expect(await query("a", "--columns", "size")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("'Size'?"),
    });
  });
});

describe("tdscope diff", () => {
  let main: string, narrow: string, wide: string;
  const diff = (...words: string[]) => runCli(["diff", main, main, ...words]);

  beforeEach(() => {
    const at = tree({
      "main.td": `include "sizes.td"\ndef A { int Size = Width; }\n#ifdef EXTRA\ndef B;\n#endif\n`,
      "narrow/sizes.td": "defvar Width = 4;",
      "wide/sizes.td": "defvar Width = 8;",
    });
    [main, narrow, wide] = ["main.td", "narrow", "wide"].map((name) => at(name));
  });

  test("gives each side its own folders and defines", async () => {
    expect(await diff("--old-include", narrow, "--new-include", wide, "--old-define", "EXTRA")).toMatchObject({
      code: 0,
      stdout: "~ def A\n    Size: 4 -> 8\n- def B\n0 added, 1 removed, 1 changed\n",
    });
  });

  test("prints JSON, or a summary", async () => {
    const words = ["-I", narrow, "--new-include", wide, "--new-define", "EXTRA"];
    expect(JSON.parse((await diff(...words, "--json")).stdout)).toEqual({
      added: [{ name: "B", kind: "def" }],
      removed: [],
      changed: [{ name: "A", kind: "def", fields: [{ field: "Size", before: "4", after: "8" }] }],
      reordered: [],
    });
    expect((await diff(...words, "--summary")).stdout).toBe("1  Size\n1 added, 0 removed, 1 changed\n");
  });

  test("prints nothing but the error if a side does not load", async () => {
    expect(await diff("--old-include", narrow)).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("sizes.td"),
    });
  });
});
