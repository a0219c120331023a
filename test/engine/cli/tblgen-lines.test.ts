import { readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { commandTable } from "../../../engine/command.ts";
import { COMMANDS } from "../../../engine/cli/commands/index.ts";
import { tree } from "../host/tree.ts";
import { runCli } from "./run-cli.ts";

function inBuildFolder() {
  const at = tree({ "a.td": "def opcode; def other; def kept;", "Gen.inc": "generated" });
  const home = process.cwd();
  process.chdir(at());
  onTestFinished(() => process.chdir(home));
  return () =>
    expect([readdirSync(".").sort(), readFileSync("Gen.inc", "utf8")]).toEqual([["Gen.inc", "a.td"], "generated"]);
}

const LINES: [line: string, named: string[]][] = [
  [
    "-gen-dag-isel -I . -I/usr/include -omit-comments --long-string-literals=0 -no-warn-on-unused-template-args a.td --write-if-changed -o Gen.inc -d Gen.inc.d",
    [
      "-gen-dag-isel: tdscope does not run backends",
      "-omit-comments, --long-string-literals: tdscope does not generate code",
      "-no-warn-on-unused-template-args: tdscope does not turn warnings off",
      "--write-if-changed: tdscope does not skip",
      "-d: tdscope does not write dependency files",
    ],
  ],
  [
    "/build/bin/mlir-tblgen -gen-op-decls -op-include-regex=a.* -dialect arith -I=. a.td -o=Gen.inc",
    [
      "/build/bin/mlir-tblgen: tdscope does not run other",
      "-gen-op-decls, -op-include-regex, -dialect: tdscope does not run backends",
    ],
  ],
  [
    "clang-tblgen.exe --gen-clang-diags-defs -clang-component=Sema a.td -o Gen.inc",
    ["clang-tblgen.exe: ", "--gen-clang-diags-defs, -clang-component: tdscope does not run backends"],
  ],
  ["llvm-tblgen-22 -I . a.td", ["llvm-tblgen-22: tdscope does not run other programs"]],
  ["a.td -gen-emitter -o Gen.inc", ["-gen-emitter: tdscope does not run backends"]],
  ["--null-backend a.td", ["--null-backend: ", "tdscope check"]],
  ["-print-enums -class=Register a.td", ["-print-enums, -class: tdscope does not run backends"]],
  ["-omit-comments a.td", ["-omit-comments: tdscope does not generate code"]],
];

test.each(["", "open", ...COMMANDS.keys()])(
  "after 'tdscope %s', a build's line is told what is not done",
  async (name) => {
    const expectUntouched = inBuildFolder();
    for (const [line, named] of LINES) {
      const { code, stdout, stderr, windows } = await runCli(`${name} ${line}`.trim().split(" "));
      expect([line, code, stdout, windows]).toEqual([line, 2, "", []]);
      for (const text of named) expect(stderr).toContain(text);
    }
    expectUntouched();
  },
);

test("llvm-tblgen's two dumps work after records, and lead there from elsewhere", async () => {
  inBuildFolder();
  const [text, json] = [await runCli(["records", "a.td"]), await runCli(["records", "a.td", "--json"])];
  for (const dashes of ["-", "--"]) {
    expect(await runCli(["records", `${dashes}print-records`, "-I=.", "a.td", "-o=-"])).toEqual(text);
    expect((await runCli(["records", `${dashes}dump-json`, "a.td", "-o=out.json"])).code).toBe(0);
    expect(readFileSync("out.json", "utf8")).toBe(json.stdout);
  }
  expect((await runCli(["records", "a.td", "--dump-json", "--print-records"])).code).toBe(2);
  for (const words of [
    ["--dump-json", "a.td"],
    ["a.td", "-o", "x"],
    ["check", "-print-records", "a.td"],
  ]) {
    expect(await runCli(words)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("as 'tdscope records' does"),
    });
  }
});

test("no word that merely starts with -o names an output", async () => {
  const expectUntouched = inBuildFolder();
  for (const word of ["-optimize-match-table", "-oGen.inc", "-op-include-regex=x"]) {
    const stderr = expect.stringContaining(`unknown option '${word.split("=")[0]}'`);
    expect(await runCli(["records", "a.td", word])).toMatchObject({ code: 2, stderr });
    expect((await runCli(["query", "a.td", "kept", word])).code).toBe(2);
  }
  expect((await runCli(["query", "a.td", "-opcode"])).stdout).toBe("kept\nother\n");
  expect((await runCli(["query", "a.td", "-d"])).stdout).toBe("kept\nother\n");
  expectUntouched();
});

test.each(["check", "open", "help"])("a second command named %s is an error", (name) => {
  const entries = [...COMMANDS.values()];
  expect(() => commandTable([...entries, { ...entries[1], name }])).toThrow(`Two commands are named '${name}'`);
});
