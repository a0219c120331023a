import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkoutFor, describeFinding } from "../../electron/findings.ts";
import { parseLink, parseWindowArguments } from "../../engine/cli/window-arguments.ts";
import { temporaryFolder } from "./temporary-folder.ts";

const FILE = "lib/my täg/A (1).td";

function checkout() {
  const top = temporaryFolder();
  for (const folder of [".git", "lib/my täg"]) mkdirSync(join(top, folder), { recursive: true });
  writeFileSync(join(top, FILE), "");
  return top;
}

function placeIn(top: string, text: string) {
  const path = join(top, FILE);
  return {
    request: { path, root: path, includeDirs: [top, join(top, "include")], defines: ["WIDE"], llvmVersion: 21 },
    view: {
      record: text,
      label: text,
      part: text,
      query: text,
      tab: "compare",
      compared: ["A", text],
      bits: { high: 7, low: 4 },
      source: { file: path, line: 3 },
    },
  };
}

const TEXTS = ["ADD.Inst", "!55", "-is:anonymous", "--root", `a='$(echo b)' "\`echo c\`" ; & # % + ~ * \\ é\n(x).`];

test.each(TEXTS)("a link with %j opens the same place in another checkout", (text) => {
  const [mine, theirs] = [checkout(), checkout()];
  const { request, view } = placeIn(mine, text);
  const link = describeFinding("link", request, view).text;
  expect(link).toMatch(/^tdscope:\/\/open\/lib\/[\w%/:.?&=-]+$/);
  expect(checkoutFor(link, [temporaryFolder(), join(theirs, "lib"), mine])).toBe(theirs);
  expect(parseLink(link, theirs)).toEqual(placeIn(theirs, text));
});

test.skipIf(process.platform === "win32").each(TEXTS)("so does a command with %j, through a shell", (text) => {
  const [mine, theirs] = [checkout(), checkout()];
  const { request, view } = placeIn(mine, text);
  const script = `tdscope() { shift; printf '%s\\0' "$@"; }; ${describeFinding("command", request, view).text}`;
  const words = execFileSync("sh", ["-c", script], { encoding: "utf8" }).split("\0").slice(0, -1);
  expect(parseWindowArguments(words, theirs)).toEqual(placeIn(theirs, text));
});

test("what lies outside the checkout is left out, and PowerShell gets its own quotes", () => {
  const [top, outside] = [checkout(), temporaryFolder()];
  const request = { path: join(top, "a.td"), includeDirs: [outside] };
  const view = { query: "it's", source: { file: join(outside, "b.td"), line: 1 } };
  expect(describeFinding("command", request, view, "win32")).toEqual({
    text: "tdscope open a.td --query 'it''s'",
    top,
    leftOut: [outside],
  });
});
