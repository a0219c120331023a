import type { LimitName } from "../../../engine/context/limits.ts";

const repeat = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");

/** Sixty variables, each of which mentions the one before it twice. */
const doubling = (first: string, twice: (name: string) => string) =>
  `defvar v0 = ${first};\n${repeat(60, (index) => `defvar v${index + 1} = ${twice(`v${index}`)};`)}\n`;

const HUGE_DAG = doubling("(? 1)", (name) => `(? ${name}, ${name})`);
const FOREVER = "foreach i = 0...999 in foreach j = 0...999 in foreach k = 0...999 in foreach l = 0...999 in";

export interface Runaway {
  readonly title: string;
  readonly limit: LimitName;
  readonly source: string;
  readonly files?: Record<string, string>;
}

/** Inputs that go past the default limits, most of them by many orders of magnitude. */
export const RUNAWAYS: readonly Runaway[] = [
  {
    title: "a chain of includes",
    limit: "includeDepth",
    source: 'include "0.td"',
    files: Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`${index}.td`, `include "${index + 1}.td"`])),
  },
  {
    title: "files that include the next one twice",
    limit: "includes",
    source: 'include "40.td"',
    files: Object.fromEntries(
      Array.from({ length: 41 }, (_, index) => [`${index}.td`, `include "${index - 1}.td"\n`.repeat(index && 2)]),
    ),
  },
  { title: "nested values", limit: "nestingDepth", source: `dump ${"(? 0, ".repeat(20_000)}` },
  { title: "nested types", limit: "nestingDepth", source: `deftype T = ${"list<".repeat(20_000)}` },
  { title: "nested statements", limit: "nestingDepth", source: "let x = 1 in ".repeat(20_000) },
  {
    title: "an endless recursion",
    limit: "recursionDepth",
    source: "class A<int n> { dag d = (? A<!add(n, 1)>); } def : A<0>;",
  },
  {
    title: "a recursion that branches",
    limit: "instances",
    source: `class A<int depth, int n> { dag d = !if(!eq(depth, 0), (? 0), (? A<!sub(depth, 1), !mul(n, 2)>, A<!sub(depth, 1), !add(!mul(n, 2), 1)>)); } def : A<60, 0>;`,
  },
  {
    title: "a dag that !foldl nests",
    limit: "valueDepth",
    source: "def a { dag d = !foldl((? 0), !range(3000000), d0, i, (? d0)); }",
  },
  {
    title: "loops that make wide bits",
    limit: "rounds",
    source: `${FOREVER} def { bits<65536> b = !add(!mul(k, 1000), l); }`,
  },
  {
    title: "loops that go through wide bits",
    limit: "rounds",
    source: `${FOREVER} def { bits<65536> open; bits<65536> b = open; }`,
  },
  {
    title: "loops that make strings",
    limit: "values",
    source: `${FOREVER} assert !ne(i # "_" # j # "_" # k # "_" # l # "a" # "b" # i # "c" # j, ""), "";`,
  },
  { title: "a huge !range", limit: "listLength", source: "defvar l = !range(0x7fffffffffffffff);" },
  { title: "a huge loop", limit: "listLength", source: "foreach i = 0...9999999999 in def;" },
  { title: "a doubling list", limit: "listLength", source: doubling("[1]", (name) => `${name} # ${name}`) },
  {
    title: "a doubling string",
    limit: "stringBytes",
    source: doubling('"a"', (name) => `!strconcat(${name}, ${name})`),
  },
  { title: "!repr of a doubling dag", limit: "stringBytes", source: `${HUGE_DAG}dump !repr(v60);` },
  { title: "a doubling dag in a def", limit: "printedBytes", source: `${HUGE_DAG}def a { dag d = v60; }` },
  { title: "a doubling dag in a class", limit: "printedBytes", source: `${HUGE_DAG}class A { dag d = v60; }` },
  { title: "a doubling dag as a default", limit: "printedBytes", source: `${HUGE_DAG}class A<dag d = v60>;` },
  { title: "a wide type", limit: "bitWidth", source: "def a { bits<4000000000> b; }" },
  { title: "a wide slice", limit: "bitWidth", source: "def a { bit b = 1{0...99999}; }" },
  { title: "many fields", limit: "members", source: `def a {${repeat(30_000, (index) => `int f${index};`)}}` },
  {
    title: "stacked diamonds",
    limit: "superclasses",
    source: `class T0;\n${repeat(60, (n) => `class L${n} : T${n}; class R${n} : T${n}; class T${n + 1} : L${n}, R${n};`)}`,
  },
  { title: "loops that make defs", limit: "records", source: `${FOREVER} def;` },
  { title: "empty loops", limit: "rounds", source: `${FOREVER} {}` },
  { title: "!foreach over a doubling dag", limit: "rounds", source: `${HUGE_DAG}defvar d = !foreach(x, v60, x);` },
  {
    title: "a lookup that a doubling expression repeats",
    limit: "rounds",
    source: `class A;\n${doubling('!exists<A>("x")', (name) => `!add(${name}, ${name})`)}def a { int x = v60; }`,
  },
  {
    title: "doubling multiclasses",
    limit: "rounds",
    source: `multiclass M0 { assert 1, ""; }\n${repeat(60, (n) => `multiclass M${n + 1} : M${n}, M${n};`)}`,
  },
  {
    title: "a quadratic !listremove",
    limit: "rounds",
    source: "defvar l = !range(50000); defvar m = !listremove(l, l);",
  },
  {
    title: "a regular expression with very many states",
    limit: "regexSteps",
    source: `defvar b = !match("${"a".repeat(100_000)}", "(a{1,200}){1,200}[bc]");`,
  },
  { title: "failing asserts", limit: "errors", source: `${FOREVER} assert 0, "no";` },
  { title: "dumps", limit: "dumps", source: `${FOREVER} dump "again";` },
];
