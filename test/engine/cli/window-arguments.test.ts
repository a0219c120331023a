import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { formatWindowArguments, parseLink, parseWindowArguments } from "../../../engine/cli/window-arguments.ts";
import { temporaryFolder } from "../../electron/temporary-folder.ts";

const TOP = resolve("/checkout");

describe("FILE:LINE", () => {
  test.each(["a.td:12", "a.td:12:7", "a.td:12:", "a.td:12:7:"])("%s is line 12, also once handed over", (word) => {
    const path = join(TOP, "a.td");
    const wanted = { request: { path }, view: { madeAt: { file: path, line: 12 } } };
    expect(parseWindowArguments([word], TOP)).toEqual(wanted);
    expect(parseWindowArguments(formatWindowArguments(wanted), resolve("/elsewhere"))).toEqual(wanted);
  });

  test.skipIf(process.platform === "win32")("a file that is really named so is opened", () => {
    const folder = temporaryFolder();
    mkdirSync(join(folder, "v:2"));
    writeFileSync(join(folder, "a.td:3"), "");
    expect(parseWindowArguments(["a.td:3"], folder)).toEqual({ request: { path: join(folder, "a.td:3") } });
    expect(parseWindowArguments(["v:2/b.td:4"], folder).view?.madeAt).toEqual({
      file: join(folder, "v:2/b.td"),
      line: 4,
    });
  });
});

test.each([
  [["a.td:0"], "lines count from 1"],
  [["a.td", "--bits", "3"], "--bits needs a --record"],
  [["a.td", "--record", "A.b", "--bits", "high"], "not 'high'"],
  [["a.td", "--source", "a.td"], "--source takes FILE:LINE"],
  [["tdscope://open/a.td", "-I", "x"], "a link takes no other arguments"],
])("%j is refused", (words, message) => expect(() => parseWindowArguments(words, TOP)).toThrow(message));

test.each([
  ["run/a.td", "a link starts with"],
  ["open/", ".td, .ll or .mir"],
  ["open/notes.txt", ".td, .ll or .mir"],
  ["open/../a.td", "inside the checkout"],
  ["open/x/%2E%2E/%2e%2e/a.td", "inside the checkout"],
  ["open//a.td", "inside the checkout"],
  ["open/C:/a.td", "inside the checkout"],
  ["open/..%5Ca.td", "inside the checkout"],
  ["open/a%00.td", "inside the checkout"],
  ["open/a%.td", "damaged"],
  ["open/a.td?root=../b.td", "inside the checkout"],
  ["open/a.td?root=notes.txt", ".td, .ll or .mir"],
  ["open/a.td?I=..", "inside the checkout"],
  ["open/a.td?source=/b.td:1", "inside the checkout"],
  ["open/a.td?o=out.txt", "cannot ask for 'o'"],
  ["open/a.td?editorCommand=x", "cannot ask for 'editorCommand'"],
  ["open/a.td?D=a%20b", "not a macro name"],
  ["open/a.td?query=file://share/a.td", "another machine"],
  [`open/a.td?query=${"a".repeat(20_000)}`, "too long"],
])("a link only opens a view in the checkout: %#", (rest, message) => {
  expect(() => parseLink(`tdscope://${rest}`, TOP)).toThrow(message);
  expect(() => parseWindowArguments([`tdscope://${rest}`], TOP)).toThrow(message);
});

test("a link's path and values are never taken for flags", () => {
  expect(parseLink("tdscope://open/--root=b.td?query=--llvm", TOP)).toEqual({
    request: { path: join(TOP, "--root=b.td") },
    view: { query: "--llvm" },
  });
});
