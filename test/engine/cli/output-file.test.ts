import { chmodSync, linkSync, readdirSync, readFileSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { replaceFile } from "../../../engine/host/replace-file.ts";
import { tree } from "../host/tree.ts";
import { runCli } from "./run-cli.ts";

/** How many more renames fail, as on Windows while a virus scanner has the file open. */
const locked = await vi.hoisted(async () => {
  const { default: fs } = await import("node:fs");
  const { renameSync } = fs;
  const locked = { renames: 0 };
  fs.renameSync = (from, to) => {
    if (locked.renames-- > 0) throw Object.assign(new Error("locked"), { code: "EPERM" });
    renameSync(from, to);
  };
  return locked;
});

const read = (path: string) => readFileSync(path, "utf8");

test("a rename that is refused for a moment is tried again", () => {
  const at = tree({ out: "old" });
  locked.renames = 3;
  replaceFile(at("out"), [Buffer.from("new")]);
  expect([read(at("out")), locked.renames]).toEqual(["new", -1]);
});

test("a write that fails half way leaves the old file and nothing beside it", () => {
  const at = tree({ out: "old" });
  function* failing() {
    yield Buffer.from("half");
    throw new Error("no space");
  }
  expect(() => replaceFile(at("out"), failing())).toThrow("no space");
  expect([read(at("out")), readdirSync(at())]).toEqual(["old", ["out"]]);
});

test("-o keeps the mode and symbolic links, also one to a file that is not there yet", async () => {
  const at = tree({ "a.td": "def a;", "real/old": "old" });
  chmodSync(at("real/old"), 0o640);
  const { mode } = statSync(at("real/old"));
  for (const name of ["old", "new"]) {
    symlinkSync(at(`real/${name}`), at(name));
    expect((await runCli(["query", at("a.td"), "", "-o", at(name)])).code).toBe(0);
    expect([readlinkSync(at(name)), read(at(`real/${name}`))]).toEqual([at(`real/${name}`), "a\n"]);
  }
  expect([statSync(at("real/old")).mode, readdirSync(at("real")).sort()]).toEqual([mode, ["new", "old"]]);
});

test("-o takes a whole answer about a broken file, but not an answer with a part missing", async () => {
  const at = tree({ "a.td": "def a;", "broken.td": "def early;\n}", out: "old" });
  expect((await runCli(["explain", at("a.td"), "a", "unknown", "-o", at("out")])).code).toBe(1);
  expect(read(at("out"))).toBe("old");
  expect((await runCli(["explain", at("broken.td"), "early", "-o", at("out")])).code).toBe(1);
  expect(read(at("out"))).toContain("def early");
});

test("-o refuses a folder and a loop of links", async () => {
  const at = tree({ "a.td": "def a;", "folder/file": "" });
  symlinkSync(at("loop"), at("loop"));
  for (const path of [at("folder"), at("loop"), `${at("absent")}/`]) {
    const stderr = expect.stringContaining(`cannot open '${path}'`);
    expect(await runCli(["records", at("a.td"), "-o", path])).toMatchObject({ code: 1, stderr });
  }
  expect(readdirSync(at()).sort()).toEqual(["a.td", "folder", "loop"]);
});

test("no command's -o replaces an input, under any name", async () => {
  const files = {
    "a.td": 'include "b.inc"\n',
    "b.inc": "def b;",
    "other.td": "def other;",
    "broken.td": 'def early;\ninclude "b.inc"\n}\ninclude "other.td"\n',
  };
  const at = tree(files);
  symlinkSync(at("b.inc"), at("soft"));
  linkSync(at("b.inc"), at("hard"));
  const refuses = async (words: string[], output: string, stdin = "") =>
    expect(await runCli([...words, "-I", at(), "-o", at(output)], stdin)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("-o would overwrite"),
    });
  for (const output of ["b.inc", "soft", "hard"]) {
    await refuses(["records", at("a.td")], output);
    await refuses(["query", at("a.td"), ""], output);
    await refuses(["lets", at("a.td")], output);
    await refuses(["explain", at("broken.td"), "early"], output);
    await refuses(["diff", at("a.td"), at("other.td")], output);
    await refuses(["diff", at("other.td"), at("a.td")], output);
    await refuses(["records", "-"], output, files["b.inc"]);
  }
  await refuses(["explain", at("broken.td"), "early"], "other.td");
  await refuses(["records", at("other.td"), "--root", at("a.td")], "other.td");
  for (const [name, text] of Object.entries(files)) expect(read(at(name))).toBe(text);
});
