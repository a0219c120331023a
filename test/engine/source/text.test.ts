import { describe, expect, test } from "vitest";
import { fileRows } from "../../../renderer/panels/files/file-rows.ts";
import { countBefore, matchesIn } from "../../../renderer/panels/source/matches.ts";
import { open } from "./open.ts";

function colours(files, options?) {
  const { ask, root, linesOf } = open(files, options);
  return ask("sourceColours", { file: root, line: 1 }).map((runs, index) =>
    runs.map(([start, end, style]) => `${style} ${linesOf(root)[index].slice(start, end)}`).join(" | "),
  );
}

describe("text", () => {
  test("comes decoded, with its line ends", () => {
    const text = 'def A { string s = "é𝄞"; }\r\n';
    expect(open(text).ask("sourceText", { file: "main.td" })).toBe(text);
  });

  test.each(["sourceText", "sourceColours", "sourceNotes"] as const)("%s refuses a file that was not read", (name) => {
    const { ask } = open({ "main.td": "def A;", "other.td": "def B;" });
    expect(() => ask(name, { file: "other.td", line: 1 })).toThrow("'other.td' is not among the files that were read");
  });
});

describe("colours", () => {
  test("follow what the parser took each name for", () => {
    expect(colours("class C<int n> { int F = !add(n, 0b1); }\ndef D : C<1> { let F = true; } // end")).toEqual([
      "keyword class | record C | keyword int | variable n | keyword int | field F | keyword !add | variable n | number 0b1",
      "keyword def | record D | record C | number 1 | keyword let | field F | number true | comment // end",
    ]);
  });

  test("carry nested comments and code over lines", () => {
    expect(colours("/* a /* b */\r\n def */ defvar c = [{\r\n def }];")).toEqual([
      "comment /* a /* b */",
      "comment  def */ | keyword defvar | variable c | string [{",
      "string  def }]",
    ]);
  });

  test("count UTF-16 units, also after bytes that are not UTF-8", () => {
    const line = Buffer.concat([Buffer.from('defvar a = ["é𝄞", "'), Buffer.from([0xe9]), Buffer.from('", "z"];')]);
    expect(colours({ "main.td": line })).toEqual([
      'keyword defvar | variable a | string "é𝄞" | string "\ufffd" | string "z"',
    ]);
  });

  test("do not read text that is switched off, which need not be tokens", () => {
    const text = "#ifdef X\nnot [{ tokens\n\n#ifdef Y\n#endif\n  #else\ndef A;\n#endif\n";
    expect(colours(text).slice(0, 8)).toEqual([
      "keyword #ifdef",
      "off not [{ tokens",
      "off ",
      "off #ifdef Y",
      "off #endif",
      "keyword #else",
      "keyword def | record A",
      "keyword #endif",
    ]);
  });

  test("count text as read if any reading of its file reads it", () => {
    const { ask } = open({
      "main.td": 'include "a.td"\n#define TWO\ninclude "a.td"\n',
      "a.td": "#ifdef TWO\ndef B;\n#else\ndef A;\n#endif\n#ifdef NEVER\ndef C;\n#endif\n",
    });
    const styles = ask("sourceColours", { file: "a.td", line: 1 }).map((runs) => runs.at(-1)?.[2]);
    expect([styles[1], styles[3], styles[6]]).toEqual(["record", "record", "off"]);
  });

  test("go on past an error", () => {
    expect(colours('def A { string s = "open\n}\ndef B;', { errors: 1 })).toEqual([
      'keyword def | record A | keyword string | field s | invalid "open',
      "",
      "keyword def | record B",
    ]);
  });

  test("come for the lines asked for, as far as the file goes", () => {
    const { ask } = open("def A;\n// two\ndef C;");
    expect(ask("sourceColours", { file: "main.td", line: 2, count: 1 })).toEqual([[[0, 6, "comment"]]]);
    expect(ask("sourceColours", { file: "main.td", line: 9, count: 5 })).toEqual([]);
    expect(open("").ask("sourceColours", { file: "main.td", line: 1 })).toEqual([[]]);
  });

  test("of IR", () => {
    expect(colours({ "main.ll": '!0 = !{!"é", i32 7} ; note' })).toEqual([
      'record !0 | string !"é" | keyword i32 | number 7 | comment ; note',
    ]);
  });
});

describe("the include tree", () => {
  const tree = () =>
    open(
      {
        "main.td": 'include "a.td"\ninclude "b.td"\ninclude "c.td"\n',
        "a.td": 'include "base.td"',
        "b.td": '// b\ninclude "base.td"\n',
        "base.td": "#ifndef BASE\n#define BASE\n#endif\n",
        "c.td": "def X : Missing;",
      },
      { errors: 1 },
    ).ask("includeTree");

  test("has each reading under its includer", () => {
    expect(
      tree().map((row) => [row.file, row.depth, row.lines, row.includedAt?.line, row.isRepeat, row.errors]),
    ).toEqual([
      ["main.td", 0, 3, undefined, false, 0],
      ["a.td", 1, 1, 1, false, 0],
      ["base.td", 2, 3, 1, false, 0],
      ["b.td", 1, 2, 2, false, 0],
      ["base.td", 2, 3, 2, true, 0],
      ["c.td", 1, 1, 3, false, 1],
    ]);
  });

  test("closes rows, and filters down to the way to a file", () => {
    const rows = (state) => fileRows(tree(), { filter: "", closed: new Set(), showsRepeats: false, ...state });
    const names = (state) => rows(state).map(({ file }) => file);
    const closed = new Set([rows({})[1].key]);
    expect(names({})).toEqual(["main.td", "a.td", "base.td", "b.td", "c.td"]);
    expect(names({ closed, showsRepeats: true })).toEqual(["main.td", "a.td", "b.td", "base.td", "c.td"]);
    expect(names({ closed, filter: "BASE" })).toEqual(["main.td", "a.td", "base.td"]);
    expect(names({ filter: "none" })).toEqual([]);
  });
});

test("a search takes its text literally", () => {
  const find = (text, options = {}) =>
    matchesIn("add(a.b) ADD addi aXb", { text, matchesCase: false, wholeWord: false, ...options });
  expect(find("add")).toEqual([0, 9, 13]);
  expect(find("add", { matchesCase: true })).toEqual([0, 13]);
  expect(find("add", { wholeWord: true })).toEqual([0, 9]);
  expect(find("(a.b)", { wholeWord: true })).toEqual([3]);
  expect(find("a.b")).toEqual([4]);
  expect(find("")).toEqual([]);
});

test("a search finds the match after the cursor, however many come before it", () => {
  const starts = matchesIn("e ".repeat(300_000), { text: "e", matchesCase: true, wholeWord: false });
  expect([0, 1, 500_000, 599_999].map((offset) => countBefore(starts, offset))).toEqual([0, 1, 250_000, 300_000]);
});
