import { describe, expect, test } from "vitest";
import { evaluatedField } from "../../../engine/tablegen/inspect/expression/field.ts";
import { valuesInSource } from "../../../engine/tablegen/inspect/expression/source-values.ts";
import { def, open, textAt } from "./ask.ts";

const runText = ({ text, role }) => (role === "value" ? `‹${text}›` : role === "untaken" ? `⟦${text}⟧` : text);

function linesOf({ name, lines, remark }): string[] {
  return [
    ...lines.flatMap(({ runs, opened }, index) => [
      `${index === 0 && name ? `${name} ` : ""}${runs.map(runText).join("")}`,
      ...opened.flatMap(linesOf).map((line) => `| ${line}`),
    ]),
    ...(remark ? [remark] : []),
  ];
}

const runsOf = ({ lines }) => lines.flatMap(({ runs, opened }) => [...runs, ...opened.flatMap(runsOf)]);

/** After a click on the last closed name with each of these texts, in turn. */
function evaluated(source: string, subject: string, ...clicks: string[]) {
  const database = open(source);
  expect(database.context.diagnostics.errorCount).toBe(0);
  const [name, field] = subject.split(".");
  const keys: string[] = [];
  const ask = () => evaluatedField(database, def(name), { field, open: keys }).expressions;
  for (const click of clicks)
    keys.push(
      ask()
        .flatMap(runsOf)
        .findLast(({ text, opens }) => text === click && opens && !keys.includes(opens)).opens,
    );
  return ask().flatMap(linesOf);
}

/** For each supplier: its text and line, and then its conditions. */
function why(source: string, part: string, field = "v") {
  const database = open(source);
  expect(database.context.diagnostics.errorCount).toBe(0);
  return evaluatedField(database, def("d"), { field, part }).causes.map(({ supplier: { location }, conditions }) =>
    [
      `${textAt(database, location)}@${location.line}`,
      ...conditions.map(
        ({ expression, verdict, cause }) => `${linesOf(expression)} ${verdict}${cause ? ` from ${cause.name}` : ""}`,
      ),
    ].join("; "),
  );
}

describe("the evaluated expression", () => {
  test("has the value of each name and part, and dims what is not taken", () => {
    const source = `class A<int n> { int w = 8; int v = !if(!gt(n, 2), !mul(n, w, 2), !div(1, !sub(n, n))); }
      def d : A<3> { let w = 5; }`;
    expect(evaluated(source, "d.v")).toEqual([
      "v = !if(!gt(n‹3›, 2)‹1›, !mul(n‹3›, w‹5›, 2)‹30›, ⟦!div(1, !sub(n, n))⟧)‹30›",
    ]);
  });

  test("of !cond and !switch dims the other arms, and the conditions after the true one", () => {
    const source = `class A<int n> {
      string c = !cond(!lt(n, 0): "a", !eq(n, 1): "b", true: "c");
      string s = !switch(n, 0: "a", 1: "b", "c"); }
      def d : A<1>;`;
    expect(evaluated(source, "d.c")).toEqual([
      'c = !cond(!lt(n‹1›, 0)‹0›: ⟦"a"⟧, !eq(n‹1›, 1)‹1›: "b", ⟦true⟧: ⟦"c"⟧)‹"b"›',
    ]);
    expect(evaluated(source, "d.s")).toEqual(['s = !switch(n‹1›, 0: ⟦"a"⟧, 1: "b", ⟦"c"⟧)‹"b"›']);
  });

  test("keeps its lines and comments, also with CR LF and other scripts, and folds a long branch", () => {
    const source =
      'class A<bit b> {\r\n  string v = !if(b, // größe\r\n      "é" # b,\r\n      "x" #\r\n      "y" #\r\n      "z");\r\n}\r\ndef d : A<1>;';
    expect(evaluated(source, "d.v")).toEqual([
      "v = !if(b‹1›, // größe",
      '  "é" # b‹1›‹"é1"›,',
      '  ⟦"x" # … 2 lines⟧)‹"é1"›',
    ]);
  });

  test("opens arguments, defaults, defvars, loop variables and NAME", () => {
    const source = `defvar k = !add(1, 1);
      class A<int n, int m = !add(n, k)> { string v = NAME # m; }
      multiclass M<int p> { foreach i = [p, 7] in def _#i : A<!mul(i, 10)>; }
      defm x : M<4>;`;
    expect(evaluated(source, "x_4.v", "m", "k", "n", "i", "p")).toEqual([
      'v = NAME‹"x_4"› # m‹42›‹"x_442"›',
      "| m = !add(n‹40›, k‹2›)‹42›",
      "| | n = !mul(i‹4›, 10)‹40›",
      "| | | i in [p‹4›, 7]",
      "| | | | p = 4",
      "| | k = !add(1, 1)‹2›",
    ]);
    expect(evaluated(source, "x_7.v", "NAME")[1]).toBe('| NAME = _#i‹7›‹"x_7"›');
  });

  test("follows Class<args>.field into the class, and its arguments back to this use and not the first", () => {
    const source = `class Twice<int n> { int ret = !add(n, n); }
      def first { int v = Twice<!add(1, 2)>.ret; }
      class A<int own> { int v = Twice<!sub(own, 1)>.ret; }
      def d : A<4>;`;
    expect(evaluated(source, "d.v", "n")).toEqual([
      "v = Twice<!sub(own‹4›, 1)‹3›>.ret",
      "Twice<…>.ret = !add(n‹3›, n‹3›)‹6›",
      "| n = !sub(own‹4›, 1)‹3›",
    ]);
  });

  test("opens the rounds of a fold that change something", () => {
    const source = `class A<string s> { string v = !foldl(s, ["a", "q", "b"], acc, x, !subst(x, "", acc)); } def d : A<"abc">;`;
    expect(evaluated(source, "d.v", "!foldl")).toEqual([
      'v = !foldl(s‹"abc"›, ["a", "q", "b"], acc, x, !subst(x, "", acc))‹"c"›',
      '| !subst(x‹"a"›, "", acc‹"abc"›)‹"bc"›',
      '| !subst(x‹"b"›, "", acc‹"bc"›)‹"c"›',
      "| 1 other round changes nothing",
    ]);
  });

  test("does not count a def among the records that it sees", () => {
    const source = "class T { int v = !size(!instances<T>()); } def a : T; def d : T; def later : T;";
    expect(evaluated(source, "d.v")).toEqual(["v = !size(!instances<T>()‹[a]›)‹1›"]);
  });

  test("is left out for a plain literal", () => {
    expect(evaluatedField(open("def d { list<int> v = [1, 2]; }"), def("d"), { field: "v" })).toEqual({
      pieces: [],
      expressions: [],
      causes: [],
    });
  });
});

describe("why this part", () => {
  const PRELUDE = "def op; def a; def b;\n";

  test("an operand leads to its text, and its condition to the field of another record", () => {
    const source = `${PRELUDE}class Type<bit fp> { bit isFP = fp; } def f32 : Type<1>;
      class Ins<bit mod> { dag ret = !con((op a:$x), !if(mod, (op b:$mod), (op))); }
      class I<Type t> { bit hasMod = t.isFP; dag v = Ins<hasMod>.ret; }
      def d : I<f32>;`;
    expect(why(source, "$mod")).toEqual(["b:$mod@3; mod is true from f32.isFP"]);
    expect(why(source, "$x")).toEqual(["a:$x@3"]);
    for (const part of ["[1]", "b", "b:$mod", "mod"]) expect(why(source, part)).toEqual(why(source, "$mod"));
  });

  // The item that is asked about is always the 5 on the third line, and there are others on the second.
  test.each([
    ["!listconcat(l, [x])", "[2]"],
    ["l # [x] # l", "[2]"],
    ["!tail([0, x])", "[0]"],
    ["[!head([x, 5])]", "[0]"],
    ["!foreach(i, [[5, x]]<list<int>>, i[1])", "[0]"],
    ["[5, x, 5][2, 1]", "[1]"],
    ["!listremove([6, x], [6])", "[0]"],
    ["!listflatten([l, [x]])", "[2]"],
    ["!listsplat(x, 3)", "[2]"],
    ["!foreach(i, [5, x], i)", "[1]"],
    ["!sort(i, [5, x, 1], i)", "[2]"],
    ["!foldl(l, [x, 9], all, i, all # [i])", "[2]"],
    ['[!getdagarg<int>((op 5, x:$k), "k")]', "[0]"],
    ["[!getdagarg<int>(!setdagarg((op 5, 5), 1, x), 1)]", "[0]"],
    ["[!getdagarg<int>(!dag(op, [5, x], ?), 1)]", "[0]"],
  ])("an item of %s", (expression, part) => {
    const source = `${PRELUDE}class A<int x, list<int> l = [5, 5]> { list<int> v = ${expression}; }\ndef d : A<5>;`;
    expect(why(source, part)).toEqual(["5@3"]);
  });

  test("an item that a filter kept has the filter's condition", () => {
    expect(why("class A<list<int> l> { list<int> v = !filter(i, l, !gt(i, 1)); }\ndef d : A<[1, 2]>;", "2")).toEqual([
      "2@2; !gt(i‹2›, 1) is true",
    ]);
  });

  test("an item of a list that lets append to, and equal items, each lead to their own text", () => {
    const source =
      "class A { list<int> v = [1]; }\ndef d : A { let append v = [2];\nlet prepend v = [1];\nlet append v = [3]; }";
    expect(why(source, "1")).toEqual(["1@3", "1@1"]);
    expect(why(source, "3")).toEqual(["3@4"]);
  });

  test("a string falls into the pieces that its texts gave", () => {
    const source = `class A<string m, int n> { string v = !subst("_", ".", m) # n # " " # !interleave(["é", "b"], ", "); }\ndef d : A<"ad_d", 32>;`;
    const { pieces } = evaluatedField(open(source), def("d"), { field: "v" });
    expect(pieces.map(({ text }) => text)).toEqual(['"', "ad", ".", "d", "32", " ", "é", ", ", "b", '"']);
    expect(why(source, "d32")).toEqual(['"ad_d"@2', "32@2"]);
    expect(why(source, "é")).toEqual(['"é"@1']);
  });

  test("a bit leads through slices and braces, and an operand's bits to where it is named", () => {
    const source = `class A<bits<4> opc, bit s> { bits<2> rd; bits<8> v = 0;
      let v{7-5} = {s, opc{0-1}};
      let v{1-0} = rd; }
      def d : A<{0, 0,
        !eq(1, 1),
        !eq(1, 0)},
        1>;`;
    expect(why(source, "{7-5}")).toEqual(["1@7", "!eq(1, 0)@6", "!eq(1, 1)@5"]);
    expect(why(source, "4-2")).toEqual(["0@1"]);
    expect(why(source, "rd")).toEqual(["rd@3"]);
  });

  test.each(["[2]", "{0}", "[0][0]", "[0:1]", "7", "$x", "[op]"])("there is no part %s", (part) => {
    expect(why("def d { list<int> v = [1] # [2]; }", part)).toEqual([]);
  });
});

test("the source has the values of the classes and multiclasses that made the record, and of no other", () => {
  const database = open(`class A<int n> { int v = !if(n, n, 9); int lost = n; }
    class Other<int n> { int v = n; }
    multiclass M<int p> { defvar q = !add(p, 1); def _x : A<q> { let lost = 0; } }
    defm d : M<1>; defm e : M<-1>;`);
  const shown = (name: string) => {
    const { values, untaken } = valuesInSource(database, def(name), "main.td");
    return [
      ...values.map(({ location, text }) => `${textAt(database, location)}=${text}`),
      ...untaken.map((each) => textAt(database, each)),
    ];
  };
  expect(shown("d_x")).toEqual(["n=2", "n=2", "!if(n, n, 9)=2", "p=1", "!add(p, 1)=2", '_x="d_x"', "q=2", "9"]);
  expect(shown("e_x")).toEqual(["n=0", "!if(n, n, 9)=9", "p=-1", "!add(p, 1)=0", '_x="e_x"', "q=0", "n"]);
});
