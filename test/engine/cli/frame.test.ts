import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMANDS } from "../../../engine/cli/commands/index.ts";
import { formatWindowArguments, parseWindowArguments } from "../../../engine/cli/window-arguments.ts";
import { tree } from "../host/tree.ts";
import { runCli } from "./run-cli.ts";

const printed = (...defs: string[]) =>
  `------------- Classes -----------------\n------------- Defs -----------------\n${defs.map((name) => `def ${name} {\n}\n`).join("")}`;

describe("usage", () => {
  test.each([
    [["check"], "check needs FILE"],
    [["check", "a.td", "b.td"], "unexpected argument 'b.td'"],
    [["records", "a.td", "--jsno"], "unknown option '--jsno'; did you mean '--json'?"],
    [["records", "a.td", "-v"], "unknown option '-v'\n"],
    [["query", "a.td", "-Defs:EFLAGS"], "query needs QUERY; if that is '-Defs:EFLAGS', put it last, after --"],
    [["records", "a.td", "--json=1"], "--json takes no value"],
    [["records", "a.td", "-o", "--json"], "-o needs a value"],
    [["check", "a.td", "-I"], "-I needs a value"],
    [["check", "a.td", "--llvm", "new"], "--llvm takes a version"],
    [["check", "a.td", "-DA=1"], "macros have no value"],
    [["chekc", "a.td"], "did you mean 'check'?"],
    [["-I", "x", "check", "a.td"], "the command comes first"],
    [["--record", "X"], "--record needs a FILE"],
    [["open", "-"], "cannot open standard input"],
  ])("%j is refused", async (words, message) => {
    expect(await runCli(words)).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
      windows: [],
    });
  });

  test("help and the manual name every command, and help every flag", async () => {
    const overview = await runCli(["--help"]);
    const manual = readFileSync(new URL("../../../docs/cli.md", import.meta.url), "utf8");
    for (const [name, { load }] of COMMANDS) {
      const help = await runCli(["help", name]);
      expect([overview.code, help.code]).toEqual([0, 0]);
      expect(manual).toContain(`tdscope ${name}`);
      const flags = (await load()).command.flags.map((flag) => flag.name);
      for (const text of [overview.stdout, help.stdout]) {
        for (const word of [`tdscope ${name}`, ...flags, "-I", "-D", "--llvm", "--root"]) expect(text).toContain(word);
      }
    }
    expect((await runCli(["open", "-h"])).stdout).toContain("--record NAME[.FIELD]");
    expect((await runCli(["--version"])).stdout).toBe("tdscope 1.2.3\n");
  });
});

describe("open", () => {
  test("is the default, and gives the window absolute paths", async () => {
    const file = tree({ "a b.td": "" })("a b.td");
    const { windows } = await runCli([file, "-Iinclude", "-D", "X", "--llvm=21.1.0", "--record", "A.b"]);
    const request = { path: file, includeDirs: [resolve("include")], defines: ["X"], llvmVersion: 21 };
    expect(windows).toEqual([{ request, view: { record: "A.b" } }]);
    expect(parseWindowArguments(formatWindowArguments(windows[0]), "/elsewhere")).toEqual(windows[0]);
    expect((await runCli([])).windows).toEqual([{}]);
  });

  test("starts no window for a file that is not there", async () => {
    expect(await runCli(["open", "gone.td"])).toMatchObject({ code: 1, windows: [] });
  });
});

describe("records", () => {
  test("takes -I and -D in each spelling, and is silent when they suffice", async () => {
    const at = tree({ "a.td": '#ifdef X\ninclude "b.td"\n#endif\n', "inc/b.td": "def b;" });
    for (const flags of [
      ["-I", at("inc"), "-D", "X"],
      [`-I${at("inc")}`, "-DX"],
      [`-I=${at("inc")}`, "-D=X"],
    ]) {
      expect(await runCli(["records", ...flags, at("a.td")])).toMatchObject({
        code: 0,
        stdout: printed("b"),
        stderr: "",
      });
    }
  });

  test("reads standard input, and prints bytes as they are", async () => {
    const { bytes } = await runCli(["records", "-"], Buffer.from('def a { string s = "\xe9"; }', "latin1"));
    expect(bytes.toString("latin1")).toContain('  string s = "\xe9";\n');
    const json = JSON.parse((await runCli(["records", "-", "--json"], "def a;")).stdout);
    expect(json.a["!locs"]).toEqual(["<stdin>:1"]);
  });

  test("tells IR on standard input from TableGen", async () => {
    const module = "!named = !{!0, !1}\n!0 = !{}\n!1 = !{}\n";
    expect((await runCli(["records", "-"], module)).stdout).toContain("!named = !{!0, !0}");
    expect((await runCli(["records", "-", "--json"], module)).code).toBe(2);
  });

  test("-o writes a file, but not after an error, and never over an input", async () => {
    const at = tree({ "a.td": 'include "b.td"\n', "b.td": "def b;", "bad.td": "def" });
    expect(await runCli(["records", at("a.td"), "-o", at("out")])).toMatchObject({ code: 0, stdout: "" });
    expect((await runCli(["records", at("bad.td"), "-o", at("out")])).code).toBe(1);
    expect(readFileSync(at("out"), "utf8")).toBe(printed("b"));
    expect((await runCli(["records", at("a.td"), "-o", at("b.td")])).code).toBe(2);
    expect(readFileSync(at("b.td"), "utf8")).toBe("def b;");
    const failed = await runCli(["records", at("b.td"), "-o", at("no/out")]);
    expect(failed).toMatchObject({
      code: 1,
      stderr: `tdscope: error: cannot open '${at("no/out")}': no such file or directory\n`,
    });
    expect(existsSync(at("no"))).toBe(false);
  });
});

test("-o is emptied by an empty answer, but not by a failure", async () => {
  const at = tree({ "a.td": "def a;", out: "earlier" });
  expect((await runCli(["explain", at("a.td"), "unknown", "-o", at("out")])).code).toBe(1);
  expect(readFileSync(at("out"), "utf8")).toBe("earlier");
  expect((await runCli(["query", at("a.td"), "unknown", "-o", at("out")])).code).toBe(0);
  expect(readFileSync(at("out"), "utf8")).toBe("");
});

describe("check", () => {
  test("counts", async () => {
    const { code, stdout } = await runCli(["check", "-"], "class C<int unused>; def a : C<1>; def b;");
    expect([code, stdout]).toEqual([0, "<stdin>: 2 defs, 1 class, 1 file, 1 warning\n"]);
  });

  test("shows the include chain, the line and a caret under the byte's character", async () => {
    const at = tree({
      "a.td": '\ninclude "b.td"\n',
      "b.td": 'include "c.td"\n',
      "c.td": "\t/* é\x1b */ def d : Oops;\r\n",
    });
    const { code, stdout, stderr } = await runCli(["check", at("a.td"), "-I", at()]);
    expect([code, stdout]).toEqual([1, ""]);
    expect(stderr.split("\n")).toEqual([
      `Included from ${at("a.td")}:2:`,
      `Included from ${at("b.td")}:1:`,
      expect.stringContaining(`${at("c.td")}:1:20: error: `),
      "        /* é\uFFFD */ def d : Oops;",
      "                         ^",
      "",
    ]);
  });

  test("shows only the neighbourhood in a very long line", async () => {
    const { stderr } = await runCli(["check", "-"], `${" ".repeat(100_000)}def d : Oops;`);
    const [, line, caret] = stderr.split("\n");
    expect([line.length < 400, line.slice(caret.indexOf("^"))]).toEqual([true, "Oops;"]);
  });

  test("says what it discovered, unless told not to discover", async () => {
    const at = tree({ "Root.td": 'class C;\ninclude "Part.td"\n', "Part.td": "def d : C;" });
    expect(await runCli(["check", at("Part.td")])).toMatchObject({
      code: 0,
      stderr:
        `tdscope: note: ${at("Part.td")} does not evaluate alone; loading ${at("Root.td")}, which includes it\n` +
        `tdscope: note: using -I ${at()} (the root's own folder)\n`,
    });
    expect((await runCli(["check", at("Part.td"), "--no-discovery"])).code).toBe(1);
    expect(await runCli(["check", at()])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`roots:\n  ${at("Root.td")}\n`),
    });
  });

  test("warns when the chosen root leaves the file out", async () => {
    const at = tree({ "Root.td": "def a;", "Other.td": 'include "Part.td"', "Part.td": "def b;" });
    const check = (root: string) => runCli(["check", at("Part.td"), "--root", at(root), "-I", at()]);
    expect(await check("Root.td")).toMatchObject({
      code: 0,
      stderr: `tdscope: warning: ${at("Root.td")} does not include ${at("Part.td")}, so that file was not read\n`,
    });
    expect(await check("Other.td")).toMatchObject({ code: 0, stderr: "" });
  });

  test("names a file that is not there", async () => {
    expect(await runCli(["check", "gone.td"])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^gone.td: error: /),
    });
  });

  test("warns of a byte-order mark, and loads", async () => {
    const { code, stderr } = await runCli(["check", "-"], "\uFEFFdef a;");
    expect([code, stderr]).toEqual([0, expect.stringMatching(/^<stdin>:1:1: warning: .*byte-order mark/)]);
  });
});
