import { describe, expect, test } from "vitest";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { loadDatabase } from "../../../engine/load.ts";
import { causesBetween, causesOf, sidesOf } from "./causes.ts";

/** An edit that has a change of its own, so that no other is blamed for being the only one. */
const OTHER = `- def Other { int n = 1; }
  + def Other { int n = 2; }
  def Separator;
`;
const found = (patch: string) => causesOf(...sidesOf(OTHER + patch));
const both = (old: string, current: string) => [`+ ${current}`, `- ${old}`];

describe("what no data leads to is found by evaluating", () => {
  test("a deftype, also beside another cause", async () => {
    const { causes, idle } = await found(`
      - deftype T = int;
      + deftype T = bit;
      deftype U = list<T>;
      def D { U V = [1]; }
      - def E { T V = 1; }
      + def E { T V = 0; }`);
    const alias = both("deftype T = int;", "deftype T = bit;");
    expect(causes["D.V"]).toEqual(alias);
    expect(causes["E.V"]).toEqual([...both("def E { T V = 1; }", "def E { T V = 0; }"), ...alias]);
    expect(idle).toEqual([]);
  });

  test.each(["!size(!instances<A>())", '!exists<A>("New")'])("a def that %s finds", async (lookUp) => {
    const { causes } = await found(`
      class A;
      + def New : A;
      def Alone { int V = ${lookUp}; }
      - defvar More = 10;
      + defvar More = 20;
      def Sum { int V = !add(More, ${lookUp}); }`);
    expect(causes["Alone.V"]).toEqual(["+ def New : A;"]);
    expect(causes["Sum.V"]).toEqual([...both("defvar More = 10;", "defvar More = 20;"), "+ def New : A;"]);
  });

  test("a member of a defset that a multiclass makes", async () => {
    const { causes } = await found(`
      class A;
      multiclass M {
      def a : A;
      + def b : A;
      }
      defset list<A> All = { defm X : M; }
      - def D { int V = !add(1, !size(All)); }
      + def D { int V = !add(5, !size(All)); }`);
    expect(causes["D.V"]).toContain("+ def b : A;");
  });

  test("what was taken out of a field or a variable that only the new side reads", async () => {
    const { causes } = await found(`
      class C { int A = 1;
      - let A = 2;
      }
      def D : C { int V = A;
      - let V = 7;
      }`);
    expect(causes["D.V"]).toEqual(["- let V = 7;", "- let A = 2;"]);
    const other = await found(`
      defvar All = [1,
      - 2,
      3];
      def D { int V = !size(All);
      - let V = 7;
      }`);
    expect(other.causes["D.V"]).toEqual(["- let V = 7;", "- 2,"]);
  });

  test("the ends of a comment, which are no code", async () => {
    const { causes, idle } = await found("+ /*\n\ndef Gone;\n\n+ */\ndef Last;");
    expect(causes["removed Gone"]).toEqual(["- def Gone;", "+ /*", "+ */"]);
    expect(idle).toEqual([]);
  });
});

test("a multiclass's outer names change with the text that names one", async () => {
  const { causes } = await found(`
    defvar Dropped = 1;
    - defvar Kept = 1;
    + defvar Kept = 2;
    multiclass M {
    - def a { int V = Dropped; }
    def b { int V = Kept; }
    }`);
  expect(causes["M.(outer names)"]).toEqual([
    ...both("defvar Kept = 1;", "defvar Kept = 2;"),
    "- def a { int V = Dropped; }",
  ]);
});

describe("an edit changes no record", () => {
  const RENAMED = `- defvar A = 1;
    + defvar B = 1;
    def Between;
    - def D { int V = A; }
    + def D { int V = B; }`;

  test("together with the other half of a renaming, also beside a hidden cause", async () => {
    expect(await found(RENAMED)).toMatchObject({ idle: ["main.td:3", "main.td:5"], needed: [] });
    const hidden = "\ndef Apart;\n- deftype T = int;\n+ deftype T = bit;\ndef E { T V = 1; }";
    expect(await found(RENAMED + hidden)).toMatchObject({ idle: ["main.td:3", "main.td:5"], needed: [] });
  });

  test("not if it makes up for another edit", async () => {
    const result = await found(`- defvar Base = 1;
      + defvar Base = 2;
      def First { int V = Base; }
      - def Second { int V = !add(Base, 1); }
      + def Second { int V = Base; }`);
    expect(result).toMatchObject({ idle: [], needed: ["main.td:5"] });
  });

  test("not if the files do not load without it", async () => {
    const result = await found(`- assert !eq(Other.n, 1), "";\n+ assert !eq(Other.n, 2), "";
      def Between;
      - defvar Name = 1;
      + defvar Renamed = 1;
      def Again;
      - def D { int V = Name; int W = 1; }
      + def D { int V = Renamed; int W = 2; }`);
    expect(result).toMatchObject({ idle: [], needed: ["main.td:5"] });
  });

  test("not while the new side has errors", async () => {
    const [old, current] = sidesOf(`${OTHER}- defvar A = 1;\n+ defvar A = 2;\ndef Broken : Missing;`).map((text) =>
      loadDatabase({ path: "/main.td" }, { reader: new MemoryReader({ "/main.td": text }) }),
    );
    const result = causesBetween((await old).database, (await current).database);
    expect(result).toMatchObject({ idle: [], unknown: ["main.td:3"] });
  });

  test("if the whole diff is empty, though each alone would", async () => {
    const patch = "- defvar A = 1;\n+ defvar A = 2;\n\n- def D { int V = !add(A, 1); }\n+ def D { int V = A; }";
    expect(await causesOf(...sidesOf(patch))).toMatchObject({ causes: {}, idle: ["main.td:1", "main.td:3"] });
  });

  test("in a file without its last line end, and with a file that is no longer included", async () => {
    const result = await causesOf(
      {
        "/target/main.td": 'include "a.td"\ndef K;\ndef D { int V = 1; }\ndef L;\ndefvar X = 1;',
        "/target/a.td": "defvar Y = 1;",
      },
      { "/target/main.td": "def K;\ndef D { int V = 2; }\ndef L;" },
    );
    expect(result.idle).toEqual(["main.td:1 (removed)", "main.td:5 (removed)", "a.td:1 (removed)"]);
  });
});

test("past the limit of work, evaluation takes over, and what is left says that it was not traced", async () => {
  const defs = "\ndef Between;\n- def Z { int V = 1; }\n+ def Z { int V = 2; }";
  const few = await causesOf(...sidesOf(OTHER + defs), { mostWork: 0 });
  expect(few.causes["Z.V"]).toEqual(both("def Z { int V = 1; }", "def Z { int V = 2; }"));

  const patch = Array.from({ length: 300 }, (_, at) => `- def D${at} { int V = 1; }\n+ def D${at} { int V = 2; }\n`);
  const many = await causesOf(...sidesOf(patch.join("\n")), { mostWork: 0 });
  expect(many).toMatchObject({ causes: { "D299.V": [] }, idle: [], untraced: expect.stringContaining("Too many") });
  expect(many.causes["D0.V"]).toHaveLength(2);
  expect(many.json.isCutShort).toBe(true);
  expect(many.unknown).toHaveLength(299);
});
