// What only a real process shows: the worker's stack, exit codes, pipes and devices.
import { spawn, spawnSync } from "node:child_process";
import { on, once } from "node:events";
import { existsSync, readdirSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { expect, PROJECT, test } from "./fixture.ts";

const CLI = join(PROJECT, "dist/cli.js");
const MANY_DEFS = "foreach i = 1...50000 in def d#i { int n = i; }\n";
const run = (args: string[], input = "") => spawnSync(process.execPath, [CLI, ...args], { input, encoding: "utf8" });

test("exit codes come back from the worker", () => {
  expect(run(["check", "-"], "def a;")).toMatchObject({ status: 0, stderr: "" });
  expect(run(["records", "-"], "def a; def a;")).toMatchObject({ status: 1, stdout: "" });
  expect(run(["check", "-", "--nope"])).toMatchObject({ status: 2, stdout: "" });
});

test("deep recursion has the stack that it needs, and endless recursion gets a place", () => {
  const sum = (n: number) =>
    `class Sum<int n> { int v = !if(!eq(n, 0), 0, !add(n, Sum<!sub(n, 1)>.v)); }\ndef d { int total = Sum<${n}>.v; }\n`;
  expect(run(["records", "-"], sum(900)).stdout).toContain("int total = 405450;");
  const endless = run(["check", "-"], sum(-1));
  expect([endless.status, endless.stderr]).toEqual([1, expect.stringMatching(/^<stdin>:\d+:\d+: error: .*recurs/)]);
});

test("a file that outgrows the first thread's stack is loaded again, and nothing is printed twice", ({ scratch }) => {
  const recursive = scratch.write(
    "recursive.td",
    'dump "once"; class Sum<int n> { int v = !if(!eq(n, 0), 0, !add(n, Sum<!sub(n, 1)>.v)); } def d { int total = Sum<9000>.v; }',
  );
  const summed = run(["records", recursive]);
  expect(summed.stdout).toContain(`int total = ${(9000 * 9001) / 2};`);
  expect(summed.stderr.match(/note: once/g)).toHaveLength(1);

  const depth = 50_000;
  const nested = scratch.write("nested.td", `def a { dag d = !foldl((? 0), !range(${depth}), inner, i, (? inner)); }`);
  const printed = `  dag d = ${"(? ".repeat(depth + 1)}0${")".repeat(depth + 1)};`;
  const lines = run(["records", nested]).stdout.split("\n");
  expect(lines).toEqual([
    expect.stringContaining("Classes"),
    expect.stringContaining("Defs"),
    "def a {",
    printed,
    "}",
    "",
  ]);
});

test("a reader that leaves early ends the command quietly", async () => {
  const child = spawn(process.execPath, [CLI, "records", "-"]);
  child.stdin.end(MANY_DEFS);
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await Promise.all([once(child, "exit"), text(child.stderr)])).toEqual([[0, null], ""]);
});

test("a slow writer and a slow reader lose nothing", async () => {
  const child = spawn(process.execPath, [CLI, "records", "-"]);
  child.stdin.write(MANY_DEFS);
  await pause(500);
  child.stdin.end("def last;\n");
  await once(child.stdout, "readable");
  await pause(300);
  const output = await text(child.stdout);
  expect([output.match(/^def /gm)!.length, output.endsWith("def last {\n}\n")]).toEqual([50_001, true]);
});

test("a full disk is an error, and a pipe can be the file", () => {
  test.skip(process.platform !== "linux", "/dev/full is Linux's");
  const full = run(["records", "-", "-o", "/dev/full"], "def a;");
  expect(full).toMatchObject({ status: 1, stderr: "tdscope: error: cannot write: no space left on device\n" });
  const piped = spawnSync("bash", ["-c", `"$0" "$1" records <(echo 'def piped;')`, process.execPath, CLI]);
  expect(String(piped.stdout)).toContain("def piped {");
});

test.describe("-o", () => {
  test.skip(process.platform !== "linux", "These need bash, and a folder that reports short-lived files");
  const shell = (cwd: string, script: string) =>
    spawnSync("bash", ["-c", `tdscope() { "$NODE" "$CLI" "$@"; }; ${script}`], {
      cwd,
      env: { ...process.env, NODE: process.execPath, CLI },
      encoding: "utf8",
    });

  test("never replaces the file behind a standard stream", ({ scratch }) => {
    const file = scratch.write("a.td", "// first\ndef a;\n");
    for (const script of [
      "tdscope records - -o a.td < a.td",
      "tdscope records /dev/stdin -o a.td < a.td",
      "{ read -r; tdscope records - -o a.td; } < a.td",
      "cat a.td | tdscope records - -o a.td",
      "tdscope records <(cat a.td) -o a.td",
      "tdscope records a.td >> a.td",
      "tdscope records a.td -o /dev/stdout >> a.td",
    ]) {
      expect(shell(scratch.folder, script), script).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("would overwrite"),
      });
      expect(readFileSync(file, "utf8")).toBe("// first\ndef a;\n");
    }
  });

  test("writes to files, descriptors, devices and pipes", ({ scratch }) => {
    scratch.write("a.td", "def a;");
    const script = `q() { tdscope query a.td '' -o "$1"; }
      q file; cat file; q /dev/stdout; q /dev/null; test -c /dev/null || echo replaced
      echo kept > log; q /dev/stdout >> log; q /dev/fd/3 3>> log; cat log
      mkfifo fifo; q fifo & cat fifo; wait; test -p fifo || echo replaced; q >(cat) | cat`;
    expect(shell(scratch.folder, script)).toMatchObject({ stdout: "a\na\nkept\na\na\na\na\n", stderr: "" });
  });

  test("leaves the old file when the new one does not fit", ({ scratch }) => {
    scratch.write("a.td", "foreach i = 1...2000 in def d#i;");
    const out = scratch.write("out", "old");
    for (const command of ["records a.td", "query a.td ''"]) {
      const failed = shell(scratch.folder, `ulimit -f 4; tdscope ${command} -o out`);
      expect(failed).toMatchObject({ status: 1, stderr: "tdscope: error: cannot write: file too large\n" });
      expect([readFileSync(out, "utf8"), readdirSync(scratch.folder).sort()]).toEqual(["old", ["a.td", "out"]]);
    }
  });

  for (const signal of ["SIGINT", "SIGKILL"] as const) {
    test(`leaves the old file after ${signal} in the middle of the output`, async ({ scratch }) => {
      const file = scratch.write(
        "a.td",
        `class C { list<int> l = !range(5000); }\nforeach i = 1...20000 in def d#i : C;`,
      );
      const out = scratch.write("out", "old");
      const watcher = watch(scratch.folder);
      const child = spawn(process.execPath, [CLI, "records", file, "-o", out]);
      // The draft is made for the first bytes, and has a name only for an instant.
      for await (const [, name] of on(watcher, "change")) {
        if (name.startsWith(".tdscope-") && !existsSync(scratch.path(name))) break;
      }
      watcher.close();
      child.kill(signal);
      expect(await once(child, "exit")).toEqual([null, signal]);
      expect([readFileSync(out, "utf8"), readdirSync(scratch.folder).sort()]).toEqual(["old", ["a.td", "out"]]);
    });
  }
});
