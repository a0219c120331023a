import { describe, expect, test } from "vitest";
import { definitionAt, referencesAt } from "../../../engine/inspect/source/names.ts";
import { open } from "./open.ts";

const PROGRAM = `
class Later;
class Base<int size, int extra = 0> { int Size = size; Later Next = ?; }
class Other<int size> { int Size = size; }
class Later { int Own = 1; }
deftype Count = int;
defvar scale = 2;
multiclass Pair<Count size> {
  defvar scale = 3;
  def _a : Base<!mul(size, scale)>;
  def NAME#_b : Base<size, extra = 1> { let Size = 9; }
}
defm X : Pair<scale>;
defm Y : Pair<1>;
defset list<Base> All = {
  foreach i = [1, 2] in def N#i : Base<i>;
}
let Size = X_a.Size in def Z : Other<!size(!foreach(i, All, i))>;
def Users { list<Base> l = [X_a, Y_a]; }
`;

function navigate(files: Parameters<typeof open>[0], options?) {
  const { source, database, at, show } = open(files, options);
  return {
    definition(piece, file?) {
      const found = definitionAt(source, database, at(piece, file));
      return found && `${found.kind}: ${show(found.definition)}`;
    },
    references: (piece, file?) => referencesAt(source, database, at(piece, file)).map(show),
  };
}

describe("go to definition", () => {
  test.each([
    ["def Z : Ot^her", "class: class «Other»<int size> { int Size = size; }"],
    ["^Later Next", "class: class «Later» { int Own = 1; }"],
    ["defm Y : Pair^<", "multiclass: multiclass «Pair»<Count size> {"],
    ["[^X_a, ", "def: def «_a» : Base<!mul(size, scale)>;"],
    ["let ^Size = 9", "field: class Base<int size, int extra = 0> { int «Size» = size; Later Next = ?; }"],
    ["X_a.^Size", "field: class Base<int size, int extra = 0> { int «Size» = size; Later Next = ?; }"],
    ["let ^Size = X_a", "field: class Other<int size> { int «Size» = size; }"],
    ["!mul(^size", "argument: multiclass Pair<Count «size»> {"],
    ["^extra = 1", "argument: class Base<int size, int «extra» = 0> { int Size = size; Later Next = ?; }"],
    ["size, ^scale", "defvar: defvar «scale» = 3;"],
    ["Pair<^scale", "defvar: defvar «scale» = 2;"],
    ["i, ^All", "defset: defset list<Base> «All» = {"],
    ["N#^i", "iterator: foreach «i» = [1, 2] in def N#i : Base<i>;"],
    ["All, ^i", "iterator: let Size = X_a.Size in def Z : Other<!size(!foreach(«i», All, i))>;"],
    ["<^Count", "type: deftype «Count» = int;"],
    ["^NAME", "NAME: multiclass «Pair»<Count size> {"],
    ["^defm X", undefined],
    ["Size = ^9", undefined],
  ])("%s", (piece, expected) => {
    expect(navigate(PROGRAM).definition(piece)).toBe(expected);
  });

  test("counts characters as an editor does", () => {
    const { definition } = navigate("/* é𝄞 */ class A; class B;\r\n/* 𝄞𝄞𝄞 */ def D : A,B;\r\n");
    expect(definition(": ^A,B")).toBe("class: /* é𝄞 */ class «A»; class B;");
    expect(definition("A,^B")).toBe("class: /* é𝄞 */ class A; class «B»;");
  });

  test("finds nothing past the end of a line or of the file", () => {
    const { source, database } = open("class A;\ndef D : A;");
    expect(definitionAt(source, database, { file: "main.td", line: 1, character: 13 })).toBeUndefined();
    expect(definitionAt(source, database, { file: "main.td", line: 3, character: 0 })).toBeUndefined();
  });

  test("works in the part before an error", () => {
    expect(navigate("class A;\ndef D : A;\ndef E : Nope;", { errors: 1 }).definition("D : ^A")).toBe(
      "class: class «A»;",
    );
  });
});

describe("find references", () => {
  const { references } = navigate(PROGRAM);

  test("keeps apart fields and arguments that share a name", () => {
    expect(references("Other<int size> { int ^Size")).toEqual([
      "class Other<int size> { int «Size» = size; }",
      "let «Size» = X_a.Size in def Z : Other<!size(!foreach(i, All, i))>;",
    ]);
    expect(references("Count ^size")).toEqual([
      "multiclass Pair<Count «size»> {",
      "def _a : Base<!mul(«size», scale)>;",
      "def NAME#_b : Base<«size», extra = 1> { let Size = 9; }",
    ]);
  });

  test("joins a class's declaration and definition", () => {
    expect(references("class ^Later;")).toEqual([
      "class «Later»;",
      "class Base<int size, int extra = 0> { int Size = size; «Later» Next = ?; }",
      "class «Later» { int Own = 1; }",
    ]);
  });

  test("at a use means that def, and at a def statement all that it made", () => {
    expect(references("^Y_a")).toEqual([
      "def «_a» : Base<!mul(size, scale)>;",
      "def Users { list<Base> l = [X_a, «Y_a»]; }",
    ]);
    expect(references("def ^_a")).toHaveLength(4);
  });

  test("gives each place once in a file that is read twice", () => {
    const { references, definition } = navigate({
      "main.td": 'class A;\ninclude "t.td"\n#define TWO\ninclude "t.td" // again\ndef Last : Second;\n',
      "t.td": "def : A;\n#ifdef TWO\nclass Second;\n#endif\n",
    });
    expect(references("class ^A")).toEqual(["class «A»;", "def : «A»;"]);
    expect(references("class ^Second", "t.td")).toEqual(["def Last : «Second»;", "class «Second»;"]);
    expect(definition('"t^.td" // again')).toBe("file: «»def : A;");
    expect(references('"t^.td"')).toEqual(['include «"t.td"»', 'include «"t.td"» // again']);
  });

  test("in IR", () => {
    const { references, definition } = navigate({ "main.ll": "!n = !{!0, !1}\n!0 = !{!1}\n!1 = !{i32 1}\n" });
    expect(definition("!0 = !{!^1}")).toBe("node: «!1» = !{i32 1}");
    expect(references("^!1 =")).toEqual(["!n = !{!0, «!1»}", "!0 = !{«!1»}", "«!1» = !{i32 1}"]);
  });

  test("come in pages, under their files, and can be filtered", () => {
    const { ask, at } = open({
      "main.td": 'class A;\ninclude "b.td"',
      "b.td": "def One : A;\n  def TheSecondOfTwoWithALongName  :  A;",
    });
    const rows = (args) =>
      ask("referencePage", { at: at("class ^A"), ...args }).rows.map((row) =>
        row.kind === "file" ? `${row.file} ${row.count}` : `${row.kind} ${row.before}«${row.name}»${row.after}`,
      );
    expect(rows({})).toEqual([
      "main.td 1",
      "definition class «A»;",
      "b.td 2",
      "use def One : «A»;",
      "use …ithALongName : «A»;",
    ]);
    expect(rows({ start: 3, count: 1 })).toEqual(["use def One : «A»;"]);
    expect(rows({ filter: "one" })).toEqual(["b.td 1", "use def One : «A»;"]);
    expect(ask("referencePage", { at: at("class ^A"), count: 0 })).toMatchObject({ uses: 2, total: 5 });
    expect(() => ask("referencePage", { at: at("^class") })).toThrow("there is no name at that place");
  });
});
