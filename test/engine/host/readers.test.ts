import { symlinkSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../../engine/context/limits.ts";
import { DiskReader } from "../../../engine/host/disk-reader.ts";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { loadDatabase } from "../../../engine/load.ts";
import { tree } from "./tree.ts";

const SOURCE = 'def a { string s = "é"; }\n';
const SOURCE_BYTES = 'def a { string s = "\xc3\xa9"; }\n';
const read = (path: string, limits = {}) => new DiskReader().read(path, { ...DEFAULT_LIMITS, ...limits });
const readSaved = (content: Uint8Array) => read(tree({ "a.td": content })("a.td"));
const refusal = (text: string) => ({ kind: "refused", reason: { text: expect.stringContaining(text) } });

describe("what llvm-tblgen accepts keeps its bytes", () => {
  test.each([
    ["UTF-8", SOURCE_BYTES],
    ["CR LF", "def a {\r\n code c = [{\r\n}]; }\r\n"],
    ["Latin-1 in a comment", "// caf\xe9\ndef a;"],
    ["a NUL in a comment", "// \0\ndef a;\n"],
    ["nothing", ""],
  ])("%s", (_, text) => {
    expect(readSaved(Buffer.from(text, "latin1"))).toEqual({ kind: "text", text });
  });
});

describe("what it refuses reads like a clean file, with a warning", () => {
  test.each([
    ["a byte-order mark", Buffer.from(`\uFEFF${SOURCE}`), "byte-order-mark"],
    ["UTF-16 LE", Buffer.from(`\uFEFF${SOURCE}`, "utf16le"), "wide-encoding"],
    ["UTF-16 BE", Buffer.from(`\uFEFF${SOURCE}`, "utf16le").swap16(), "wide-encoding"],
  ])("%s", (_, content, code) => {
    expect(readSaved(content)).toMatchObject({ kind: "text", text: SOURCE_BYTES, warning: { code } });
  });
});

describe.each([
  ["a.td", [SOURCE, `// Title\n${SOURCE}`, "#ifndef A\n#endif\n", "\r\nclass C;"]],
  ["a.ll", ["!0 = !{}\n", "; ModuleID\n!0 = !{}\n", "define void @f() {\n}\n"]],
])("the error at a NUL byte in %s names its causes", (name, texts) => {
  const wide = texts.map((text) => Buffer.from(text, "utf16le"));
  test.each([
    ...wide.map((bytes) => ["UTF-16 LE with no mark", bytes] as const),
    ...wide.map((bytes) => ["UTF-16 BE with no mark", Buffer.from(bytes).swap16()] as const),
    ["UTF-32", Buffer.from("\xff\xfe\0\0d\0\0\0", "latin1")] as const,
    ["gzip", gzipSync(SOURCE)] as const,
    ["a program", Buffer.from("\x7fELF\x02\x01\x01\0\0\0")] as const,
  ])("%s", async (_, content) => {
    const { database } = await loadDatabase({ path: tree({ [name]: content })(name) });
    expect(database.context.diagnostics.lastError?.text).toMatch(/NUL byte.*binary.*UTF-16/);
  });
});

describe("a refusal names its cause", () => {
  test("a folder, and a file past the limit", () => {
    const at = tree({ "a.td": SOURCE });
    expect(read(at())).toMatchObject(refusal("it is a folder"));
    expect(read(at("a.td"), { fileBytes: 10 })).toMatchObject(refusal("limit of 10 bytes"));
  });

  test("links that lead nowhere", () => {
    const at = tree({});
    symlinkSync(at("gone.td"), at("dangling.td"));
    symlinkSync(at("loop.td"), at("loop.td"));
    expect(read(at("dangling.td"))).toMatchObject(refusal("gone.td', which does not exist"));
    expect(read(at("loop.td"))).toMatchObject(refusal("too many symbolic links"));
  });
});

test("a file that is not there is missing, so that the search goes on", () => {
  const at = tree({ "a.td": "" });
  for (const name of ["b.td", "a.td/b.td", "b\0.td"]) expect(read(at(name))).toEqual({ kind: "missing" });
});

test("a link and its file are one file", () => {
  const at = tree({ "dé jà/a.td": SOURCE });
  symlinkSync(at("dé jà/a.td"), at("link.td"));
  expect(new DiskReader().identify(at("link.td"))).toBe(at("dé jà/a.td"));
  expect(read(at("link.td"))).toEqual({ kind: "text", text: SOURCE_BYTES });
});

test("memory lies over the disk only when asked to", () => {
  const at = tree({ "a.td": "saved", "b.td": "saved" });
  const files = { [at("a.td")]: SOURCE };
  const overlay = new MemoryReader(files, new DiskReader());
  expect(overlay.read(`${at()}/./a.td`, DEFAULT_LIMITS)).toEqual({ kind: "text", text: SOURCE_BYTES });
  expect(overlay.read(at("b.td"), DEFAULT_LIMITS)).toEqual({ kind: "text", text: "saved" });
  expect(new MemoryReader(files).read(at("b.td"), DEFAULT_LIMITS)).toEqual({ kind: "missing" });
});
