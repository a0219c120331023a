import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { Trial } from "../../electron/trial/trial.ts";
import { merge } from "../../electron/trial/tried-text.ts";
import { realPath } from "../../engine/host/folders.ts";
import { temporaryFolder } from "./temporary-folder.ts";

function git(cwd: string, args: string[], input?: string) {
  execFileSync("git", ["-c", "core.autocrlf=false", ...args], { cwd, input, stdio: "pipe" });
}

/** A trial of files in a new folder, which stand in for an editor's typing with `type`. */
function tryIn(files: Record<string, string | Buffer>) {
  const folder = realPath(temporaryFolder());
  const path = (name: string) => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  const host = {
    contents: {} as Record<string, Uint8Array>,
    onContents: (contents: Record<string, Uint8Array>) => void (host.contents = contents),
    onState() {},
    onApplied() {},
  };
  const trial = new Trial(host);
  trial.start();
  onTestFinished(() => trial.end());
  return {
    trial,
    host,
    folder,
    path,
    read: (name: string) => readFileSync(path(name), "utf8"),
    type(name: string, change: (text: string) => string) {
      const opened = trial.textOf(path(name))!;
      if ("refusal" in opened) throw new Error(opened.refusal);
      trial.edit(opened.id, change(opened.text));
    },
    apply(root: string, ...options: string[]) {
      const patch = trial.patch(path(root));
      git(patch.folder, [...options, "apply"], patch.text);
      return patch;
    },
  };
}

describe("git applies the patch, and the file is then what the engine was given", () => {
  // prettier-ignore
  test.each([
    ["LF", "a\nb\nc\n", "a\nB\nnew\nc\n", "a\nB\nnew\nc\n"],
    ["CR LF", "a\r\nb\r\nc\r\n", "a\nB\nnew\nc\n", "a\r\nB\r\nnew\r\nc\r\n"],
    ["mixed line ends", "a\nb\r\nc\nd\r\ne\n", "a\nB\nc\nd\nnew\nE\nf\n", "a\nB\r\nc\nd\r\nnew\nE\nf\n"],
    ["a new line among mixed ends", "a\r\nb\nc\r\n", "0\na\n1\nb\n2\nc\n", "0\r\na\r\n1\r\nb\n2\nc\r\n"],
    ["a lone CR", "a\rb\r\r\nc\r\n", "a\rb\r\nC\n", "a\rb\r\r\nC\r\n"],
    ["no final newline", "a\r\nb", "A\nb", "A\r\nb"],
    ["a line after an unended one", "a\r\nb", "a\nb\nc", "a\r\nb\r\nc"],
    ["a final newline removed", "a\nb\n", "a\nb", "a\nb"],
    ["a byte-order mark", "\uFEFFa\nb\n", "0\nA\nb\n", "\uFEFF0\nA\nb\n"],
    ["a byte-order mark in the context", "\uFEFFa\r\nb\n", "a\nB\n", "\uFEFFa\r\nB\n"],
    ["non-ASCII text", "// é ∑\n\f\u2028😀\n", "// é ∑\n\f\u2028😁\n", "// é ∑\n\f\u2028😁\n"],
    ["lines like a patch's own", "-- a/x\n\\ b\n", "++ b/x\n\\ b\n@@\n", "++ b/x\n\\ b\n@@\n"],
    ["an empty file", "", "a\n", "a\n"],
    ["an emptied file", "a\n", "", ""],
  ])("%s", async (_, original, typed, expected) => {
    const { type, apply, read, host, path } = tryIn({ "a.td": original });
    type("a.td", () => typed);
    await expect.poll(() => host.contents).toEqual({ [path("a.td")]: Buffer.from(expected) });
    expect(read("a.td")).toBe(original);
    apply("a.td");
    expect(read("a.td")).toBe(expected);
  });

  test("random edits of random files", () => {
    const text = (ends: string[]) =>
      fc.array(fc.constantFrom("a", "b", "é", " ", "-", ...ends, ...ends), { maxLength: 60, size: "max" });
    const pairs = fc.sample(fc.tuple(text(["\n", "\r\n"]), text(["\n"]), fc.nat(40), fc.nat(10)), {
      seed: 1,
      numRuns: 150,
    });
    const { type, apply, read } = tryIn(Object.fromEntries(pairs.map(([parts], at) => [`${at}.td`, parts.join("")])));
    const typed: string[] = [];
    for (const [at, [, added, from, removed]] of pairs.entries())
      type(
        `${at}.td`,
        (old) => (typed[at] = old.slice(0, from) + added.slice(0, 8).join("") + old.slice(from + removed)),
      );
    apply("0.td");
    expect(pairs.map((_, at) => read(`${at}.td`).replaceAll("\r\n", "\n"))).toEqual(typed);
  });

  test("in a checkout that git gave CR LF", () => {
    const { type, apply, read, folder } = tryIn({ "a.td": "a\r\nb\r\n" });
    git(folder, ["init"]);
    git(folder, ["-c", "core.autocrlf=true", "add", "a.td"]);
    type("a.td", () => "a\nB\n");
    apply("a.td", "-c", "core.autocrlf=true");
    expect(read("a.td")).toBe("a\r\nB\r\n");
  });
});

describe("a patch's paths", () => {
  const FILES = {
    "top/lib/my target/Root.td": "a\n",
    "top/lib/my target/sub/é b.td": "a",
    "top/include/x y.td": "a\n",
  };
  const [ROOT, PART, SHARED] = Object.keys(FILES);

  test.each([
    ["start at the repository's top", true, [ROOT, PART, SHARED], "top"],
    ["start there for one file too", true, [PART], "top"],
    ["start at the root's folder outside a repository", false, [PART], "top/lib/my target"],
    ["never lead up", false, [ROOT, SHARED], "top"],
  ])("%s", (_, isRepository, edited, expected) => {
    const { type, apply, read, path } = tryIn(FILES);
    if (isRepository) git(path("top"), ["init"]);
    for (const name of Object.keys(FILES)) type(name, (text) => (edited.includes(name) ? "b\n" : text));
    expect(apply(ROOT).folder).toBe(path(expected));
    expect(Object.keys(FILES).filter((name) => read(name) === "b\n")).toEqual(edited);
  });

  test("name the file that a link leads to", () => {
    const { type, apply, read, path } = tryIn(FILES);
    git(path("top"), ["init"]);
    symlinkSync(path("top/include"), path("top/lib/link"), "junction");
    type("top/lib/link/x y.td", () => "b\n");
    expect(() => type(SHARED, () => "c\n")).toThrow("it is on trial already");
    apply(ROOT);
    expect(read(SHARED)).toBe("b\n");
  });
});

test.each([
  [Buffer.from("def A;\n// caf\xe9\n", "latin1"), "line 2 has bytes that are not UTF-8"],
  [Buffer.from("\uFEFFdef A;\n", "utf16le"), "UTF-16"],
  [Buffer.from("\uFEFFdef A;\n", "utf16le").swap16(), "UTF-16"],
  [Buffer.from("def A;\n", "utf16le"), "NUL"],
])("a file that no patch in text can change is refused, with the cause (%#)", (bytes, cause) => {
  expect(() => tryIn({ "a.td": bytes }).type("a.td", () => "")).toThrow(cause);
});

test.each([
  ["apart", "A\nb\nc\nd\n", "a\nb\nc\nnew\nd\n", "A\nb\nc\nnew\nd\n"],
  ["alike in part", "A\nb\nc\nD\n", "A\nb\nc\nd\n", "A\nb\nc\nD\n"],
  ["of one line", "a\nB\nc\nd\n", "a\nX\nc\nd\n", undefined],
  ["at one place", "a\nb\n1\nc\nd\n", "a\nb\n2\nc\nd\n", undefined],
  ["one within the other", "a\nb\nC\nd\n", "", undefined],
])("merging edits that are %s", (_, ours, theirs, expected) => {
  expect(merge("a\nb\nc\nd\n", ours, theirs)).toBe(expected);
  expect(merge("a\nb\nc\nd\n", theirs, ours)).toBe(expected);
});
