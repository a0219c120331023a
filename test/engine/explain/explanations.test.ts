import { describe, expect, test } from "vitest";
import { recordSummary } from "../../../engine/inspect/browse/record-page.ts";
import { ask, def, marked, open, plain, stepsOf, textAt } from "./ask.ts";

/** The innermost steps, in order. */
function rewrites(database, record, field, path = []) {
  return stepsOf(database, record, field, path).flatMap((step, index) =>
    step.nestedCount > 0 ? rewrites(database, record, field, [...path, index]) : path.length > 0 ? [step] : [],
  );
}

const writes = (database, name, field) => ask(database, "fieldWrites", { record: def(name), field });

describe("steps", () => {
  test("go from the text as written, one rewrite at a time", () => {
    const database = open(
      "defvar two = 2;\nclass A<int n> { int base = 1; int v = !add(base, !mul(n, !sub(two, 1))); }\ndef a : A<5> { let base = 10; }",
    );
    expect(plain(stepsOf(database, def("a"), "v")[0].after)).toBe("!add(base, !mul(n, !sub(two, 1)))");
    const steps = rewrites(database, def("a"), "v").filter(({ matters }) => matters);
    expect(steps.map((step) => [step.kind, textAt(database, step.location), marked(step.after)])).toEqual([
      ["defvar", "two", "!add(base, !mul(n, !sub(«2», 1)))"],
      ["fold", "!sub(two, 1)", "!add(base, !mul(n, «1»))"],
      ["argument", "n", "!add(base, !mul(«5», 1))"],
      ["fold", "!mul(n, !sub(two, 1))", "!add(base, «5»)"],
      ["field", "base", "!add(«10», 5)"],
      ["fold", "!add(base, !mul(n, !sub(two, 1)))", "«15»"],
    ]);
  });

  test("stand in their own file when two files have the same expression", () => {
    const body = "{ int n = 1; int v = !add(n, n); }";
    const database = open(`include "other.td"\ndef here ${body}`, { "other.td": `\n\n  def there ${body}` });
    const places = (name) =>
      rewrites(database, def(name), "v").map(({ location: { file, line, column } }) => `${file}:${line}:${column}`);
    expect(places("here")).toEqual(["main.td:2:36", "main.td:2:39", "main.td:2:31"]);
    expect(places("there")).toEqual(["other.td:3:39", "other.td:3:42", "other.td:3:34"]);
  });

  test("take one branch of an !if, and open a fold into rounds", () => {
    const database = open(
      "class A<list<int> l> { int v = !if(!empty(l), !div(1, !size(l)), !foldl(0, l, sum, x, !add(sum, x))); }\ndef a : A<[3, 0, 4]>;",
    );
    const pass = stepsOf(database, def("a"), "v").findIndex(({ kind }) => kind === "inherit");
    const inside = stepsOf(database, def("a"), "v", [pass]);
    expect(inside.map(({ kind }) => kind)).toEqual(["argument", "fold", "branch", "argument", "fold"]);
    const rounds = stepsOf(database, def("a"), "v", [pass, 4]);
    expect(rounds.map(({ after, matters }) => [plain(after), matters])).toEqual([
      ["3", true],
      ["3", false],
      ["7", true],
    ]);
  });

  test.each([
    ["an unset bit", "def a { bits<1> rd; bits<1> v = rd; }", "rd"],
    ["a cycle", "def a { field int w; field int v = w; let w = v; }", "v"],
    [
      "a record that does not exist yet",
      'class N; multiclass M { def x : N; def "" { N v = !cast<N>(NAME # "x"); } } defm a : M;',
      '!cast<N>(NAME # "x")',
    ],
  ])("say that something waits for %s", (_, source, text) => {
    const database = open(source);
    const waiting = rewrites(database, def("a"), "v").filter(({ kind }) => kind === "waiting");
    expect(waiting.map(({ location }) => textAt(database, location))).toContain(text);
  });

  test("lead to where an argument was passed, through every level", () => {
    const database = open(
      "class A<int x> { int v = x; }\nmulticlass M<int y> {\n def _d : A<y>; }\nmulticlass N<int z> {\n defm _m : M<!add(z, 1)>; }\ndefm a : N<41>;",
    );
    const [first] = rewrites(database, def("a_m_d"), "v");
    expect(first.links.map(({ location }) => [location.line, textAt(database, location)])).toEqual([
      [3, "y"],
      [5, "!add(z, 1)"],
      [6, "41"],
    ]);
  });

  test.each([
    ["a syntax error", "def a : A<3> {\n  let v = ;\n}", def("a"), [3, 11], /expected a value/i],
    ["an unknown name", "def a : A<3> {\n  let v = nobody;\n}", def("a"), [3, 11], /nobody/],
    ["an unknown parent", "def a : A<3>,\n  Nobody;", def("a"), [3, 3], /Nobody/],
    ["a fault in a class", "class B : A<3> {\n  int ;\n}", { kind: "class", name: "B" }, [3, 7], /expected a name/i],
  ])("end at %s that cut the record short", (_, text, record, [line, column], why) => {
    const database = open(`class A<int n> { int v = !add(n, 1); }\n${text}`);
    const location = { line, column };
    const last = stepsOf(database, record, "v").at(-1);
    expect(last).toMatchObject({ kind: "error", location, why: expect.stringMatching(why) });
    expect(plain(last.after)).toBe("4");
    const { events } = ask(database, "recordTimeline", { record });
    expect(events.map(({ kind }) => kind)).toEqual(["begin", "inherit", "error"]);
    expect(events[2]).toMatchObject({ location, error: expect.stringMatching(why) });
    expect(ask(database, "recordSnapshot", { record, event: 2 }).fields).toMatchObject([{ name: "v", change: "none" }]);
    expect(recordSummary(database, record).notMade).toMatchObject({ location });
    const parent = { kind: "class", name: "A" };
    expect(stepsOf(database, parent, "v").map(({ kind }) => kind)).not.toContain("error");
    expect(recordSummary(database, parent).stop).toBeUndefined();
  });

  test("end at the failing operator in a record that was cut short", () => {
    const database = open("class A<int n> { int v = !add(1, !div(6, n)); }\ndef a : A<0>;");
    expect(stepsOf(database, def("a"), "v").at(-1)).toMatchObject({
      kind: "error",
      why: expect.stringMatching(/division by zero/i),
    });
    const failing = rewrites(database, def("a"), "v").at(-1);
    expect([failing.kind, textAt(database, failing.location), marked(failing.before)]).toEqual([
      "error",
      "!div(6, n)",
      "!add(1, «!div(6, 0)»)",
    ]);
  });
});

describe("writes", () => {
  test("come latest first, in the order of who wins", () => {
    const database = open(
      [
        "class A { int v = 1; }",
        "class B { int v = 2; }",
        "class C { int v = 5; }",
        "multiclass M {",
        "let v = 3 in",
        "def x : A, B { let v = 4; } }",
        "let v = 6 in",
        "defm a : M, C;",
      ].join("\n"),
    );
    expect(writes(database, "ax", "v").map(({ text, location, wins }) => [text, location.line, wins])).toEqual([
      ["6", 7, true],
      ["5", 3, false],
      ["4", 6, false],
      ["3", 5, false],
      ["2", 2, false],
      ["1", 1, false],
    ]);
  });

  test("win bit by bit", () => {
    const database = open("def a { bits<4> v = 0; let v{1} = 1; let v{2-1} = 3; let v{3-2} = 0; }");
    expect(writes(database, "a", "v").map(({ bits, winningBits, wins }) => [bits, winningBits, wins])).toEqual([
      [[3, 2], [3, 2], true],
      [[2, 1], [1], true],
      [[1], [], false],
      [undefined, [0], true],
    ]);
  });

  test("still win under a let append", () => {
    const database = open("def a { list<int> v = [0]; let v = [1]; let append v = [2]; }");
    expect(writes(database, "a", "v").map(({ kind, wins }) => [kind, wins])).toEqual([
      ["append", true],
      ["let", true],
      ["declaration", false],
    ]);
  });
});

test("an origin nests as the source does, even where a loop runs late", () => {
  const database = open(
    [
      "multiclass Base { def _b; }",
      "multiclass Mid : Base;",
      "multiclass Inner<list<int> l> {",
      "foreach i = l in",
      "if i then",
      "defm _ # i : Mid; }",
      "multiclass Outer<list<int> l> {",
      "defm _in : Inner<l>; }",
      "defm top : Outer<[0, 7]>;",
    ].join("\n"),
  );
  const { entries, namePieces } = ask(database, "recordOrigin", { record: def("top_in_7_b") });
  expect(entries.map(({ kind, location }) => `${kind} ${location.line}`)).toEqual([
    "defm 9",
    "defm 8",
    "foreach 4",
    "if 5",
    "defm 6",
    "multiclass 2",
    "def 1",
  ]);
  expect(namePieces.map(({ text, location }) => `${text} ${location.line}`)).toEqual([
    "top 9",
    "_in 8",
    "_ 6",
    "7 4",
    "_b 1",
  ]);
});

test("a timeline gives the order in which fields resolved, and the record after each event", () => {
  const database = open(
    "class A<int n> { int c = n; int b = 0; int a = 0; }\ndef d : A<1> { let c = !add(b, 1); let b = !add(a, 1); }",
  );
  const { events, finalPass } = ask(database, "recordTimeline", { record: def("d") });
  expect(events.map(({ kind, changeCount }) => [kind, changeCount])).toEqual([
    ["begin", 0],
    ["inherit", 3],
    ["let", 1],
    ["let", 1],
    ["finish", 2],
  ]);
  expect(finalPass.map(({ field, needs }) => [field, needs])).toEqual([
    ["b", ["a"]],
    ["c", ["b"]],
  ]);
  const { fields } = ask(database, "recordSnapshot", { record: def("d"), event: 2 });
  expect(fields.map(({ value, change }) => [plain(value), change])).toEqual([
    ["!add(b, 1)", "changed"],
    ["0", "none"],
    ["0", "none"],
  ]);
});

test("lets are counted in defs, and those that never win are told apart", () => {
  const database = open(
    [
      "class A { int v = 0; list<int> l = []; }",
      "class Same<int n> : A { let v = !add(n, 1); }",
      "class Other : A { let v = 9; }",
      "class Unused : A { let v = 8; }",
      "let v = 2 in { def a : Same<1>; def b : Other; def c : A { let v = 3; } }",
      "def d : A { let l = [1]; let append l = [2]; }",
    ].join("\n"),
  );
  expect(ask(database, "letSummaries", {}).map(({ location, wins, loses }) => [location.line, wins, loses])).toEqual([
    [2, 0, 1],
    [3, 0, 1],
    [4, 0, 0],
    [5, 2, 1],
    [5, 1, 0],
    [6, 1, 0],
    [6, 1, 0],
  ]);
  expect(ask(database, "neverWinningLets", {}).map(({ verdict }) => verdict)).toEqual([
    "equal",
    "overridden",
    "unused",
  ]);
  expect(ask(database, "letOutcomes", { id: 3 }).beatenBy).toMatchObject([{ text: "3", defs: 1 }]);
  expect(
    ask(database, "letDefs", { id: 3, outcome: "wins", start: 0, count: 9 }).rows.map(({ record }) => record.name),
  ).toEqual(["a", "b"]);
});
