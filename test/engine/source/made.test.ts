import { describe, expect, test } from "vitest";
import { plainText } from "../../../engine/inspect/browse/value-text.ts";
import { open } from "./open.ts";

const PROGRAM = `class C<int n = 0> { int N = n; }
// Two forms.
multiclass Two<int n, bits<2> mode = {0, 1}> {
  def _a : C<n> { let N = 1; }
  if !gt(n, 1) then
    def "_b" : C<n>;
}
multiclass Three<int n> : Two<!add(n, 1)> { def _c : C; }
multiclass Unused { def _d : C; }
defm X : Two<1>;
foreach i = [1, 2] in defm Y#i : Three<i>;
def Plain : C<C<5>.N>;
def : C;
#ifdef OFF
def Hidden;
#endif
// All of them.
defset list<C> Set = { defm Z : Two<2>; }
defvar Sizes = !foreach(c, Set, !add(c.N, 1));
defvar Count = !size(Sizes);
`;
const { ask, at } = open(PROGRAM);

function notes(ask, file = "main.td") {
  return ask("sourceNotes", { file }).map((note) =>
    `${note.location.line} ${note.keyword ?? note.kind} ${note.only?.name ?? note.count ?? note.severity ?? ""}`.trim(),
  );
}

describe("notes", () => {
  test("come for the lines asked for, and tell how each let fares", () => {
    const text = "class C { int N = 0; }\nlet N = 1 in\nforeach i = [1, 2] in def A#i : C;\ndef B : C { let N = 2; }\n";
    const notesOf = (line: number, count: number) => open(text).ask("sourceNotes", { file: "main.td", line, count });
    expect(notesOf(1, 1)).toEqual([]);
    expect(notesOf(2, 1)).toMatchObject([{ kind: "let", target: "N", wins: 2, loses: 0 }]);
    expect(notesOf(3, 1)).toMatchObject([{ keyword: "foreach" }, { keyword: "def" }]);
    expect(notesOf(4, 50)).toMatchObject([{ kind: "let", wins: 1, location: { line: 4 } }]);
    expect(notesOf(40, 50)).toEqual([]);
  });

  test("count what each statement made, and skip a def that only makes its own name", () => {
    expect(notes(ask).filter((note) => !/problem|let/.test(note))).toEqual([
      "3 multiclass 7",
      "4 def 4",
      "5 if 3",
      "6 def 3",
      "8 multiclass 6",
      "8 def 2",
      "9 multiclass 0",
      "9 def 0",
      "10 defm X_a",
      "11 foreach 6",
      "11 defm 6",
      "13 def anonymous_1",
      "14 off",
      "18 defm 2",
    ]);
  });

  test("add up over the readings of a file", () => {
    const { ask } = open({ "main.td": 'include "a.td"\ninclude "a.td"', "a.td": "def;" });
    expect(notes(ask, "a.td")).toEqual(["1 def 2"]);
  });

  test("show errors, and do not call a statement idle that the load never reached", () => {
    expect(notes(open("def;\ndef A : Nope;\ndef B;", { errors: 1 }).ask)).toEqual([
      "1 def anonymous_0",
      "2 problem error",
    ]);
  });
});

test("a statement's defs come in pages, and can be filtered", () => {
  const names = (piece, args = {}) => ask("madeDefs", { at: at(piece), ...args }).rows.map(({ name }) => name);
  expect(names("^foreach i")).toEqual(["Y1_a", "Y1_b", "Y1_c", "Y2_a", "Y2_b", "Y2_c"]);
  expect(names("^foreach i", { start: 2, count: 2 })).toEqual(["Y1_c", "Y2_a"]);
  expect(names('^def "_b"', { filter: "y" })).toEqual(["Y1_b", "Y2_b"]);
  expect(() => names("^class C")).toThrow("no statement that makes defs starts at that place");
});

describe("pages", () => {
  const members = (list) =>
    list.map(({ name, type, value, isDefault }) => [type, name, value && plainText(value), isDefault]);
  const uses = (page) => page.uses.map(({ location }) => location.line);

  test("of a multiclass", () => {
    const page = ask("symbolPage", { kind: "multiclass", name: "Two" });
    expect(page).toMatchObject({ comment: "Two forms.", location: { line: 3 }, defCount: 7, parents: [] });
    expect(members(page.templateArguments)).toEqual([
      ["int", "n", undefined, undefined],
      ["bits<2>", "mode", "1", undefined],
    ]);
    expect(page.statements.map(({ text, defs }) => [text, defs])).toEqual([
      ["def _a : C<n>", 4],
      ['def "_b" : C<n>', 3],
    ]);
    expect(uses(page)).toEqual([8, 10, 18]);
    expect(ask("madeDefs", { at: page.statement }).rows).toEqual(page.firstDefs);
  });

  test("of a multiclass with a parent", () => {
    const [parent] = ask("symbolPage", { kind: "multiclass", name: "Three" }).parents;
    expect(parent.name).toBe("Two");
    expect(members(parent.arguments)).toEqual([
      ["int", "n", "!add(Three::n, 1)", false],
      ["bits<2>", "mode", "1", true],
    ]);
  });

  test("of a defset and of defvars", () => {
    const set = ask("symbolPage", { kind: "defset", name: "Set" });
    expect([set.comment, set.type, set.items.first.map(plainText), uses(set)]).toEqual([
      "All of them.",
      "list<C>",
      ["Z_a", "Z_b"],
      [19],
    ]);
    const count = ask("symbolPage", { kind: "variable", name: "Count" });
    expect([count.written, plainText(count.value), count.items, uses(count)]).toEqual([
      "!size(Sizes)",
      "2",
      undefined,
      [],
    ]);
  });

  test("are listed for the palette, and a wrong name gets the nearest", () => {
    expect(ask("symbolNames").map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      "multiclass Two",
      "multiclass Three",
      "multiclass Unused",
      "defset Set",
      "variable Sizes",
      "variable Count",
    ]);
    expect(() => ask("symbolPage", { kind: "multiclass", name: "Thre" })).toThrow(/no multiclass named 'Thre'.*Three/);
    expect(open({ "main.ll": "!0 = !{}" }).ask("symbolNames")).toEqual([]);
  });
});
