import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compareNames } from "../../../engine/inspect/query/def-list.ts";
import { parseQuery } from "../../../engine/inspect/query/parse.ts";
import { quote } from "../../../engine/inspect/query/syntax.ts";
import { CASES } from "../tablegen/cases.ts";
import { ask, databaseOf, MODULE, namesIn, TARGET } from "./databases.ts";
import { expectExactTerms } from "./printed-values.ts";

const target = await databaseOf(TARGET);

/** The query with the problem's range in «», then the message. */
function problemOf(query: string, kind: "error" | "hint", database = target) {
  const { start, end, message } = ask(database, "defPage", { view: { query } })[kind]!;
  return `${query.slice(0, start)}«${query.slice(start, end)}»${query.slice(end)} ${message}`;
}

test.each([
  ["add", "ADD8 ADD16 VADD"],
  ['"or"', "OR"],
  ["OR", "OR"],
  ["/^ADD\\d$/", "ADD8"],
  ["/^add/", ""],
  ["/^add/i", "ADD8 ADD16"],
  ["/[/ ]|(EV)+EX/", "EVEX"],
  ["is:Inst", "ADD8 ADD16 OR VADD"],
  ["is:/^P/", "HasAVX HasAVX512 anonymous_1"],
  ["is:anonymous", "anonymous_0 anonymous_1"],
  ["Size=2", "ADD16"],
  ["Size == 0b110", "VADD"],
  ["Size=-4", "OR"],
  ["Size!=2", "ADD8 OR VADD"],
  ["Size>2", "VADD"],
  ["Size >= 2", "ADD16 VADD"],
  ["Size<1", "OR"],
  ["Size<=1", "ADD8 OR"],
  ["Code=0x10", "ADD8"],
  ["Code>0", "ADD8 ADD16"],
  ["Code=?", "VADD"],
  ["Code:?", "OR VADD"],
  ["Code:rd", "OR"],
  ["mayLoad=?", "ADD16 OR"],
  ["mayLoad=true", "VADD"],
  ["mayLoad!=1", "ADD8 ADD16 OR"],
  ["Enc=EVEX", "VADD"],
  ["Enc=/^Leg/", "ADD8 ADD16 OR"],
  ["Enc.Value!=0", "VADD"],
  ["Asm=vadd", "VADD"],
  ['Asm="add $dst"', "ADD8 ADD16"],
  ['Asm:"add"', "ADD8 ADD16 VADD"],
  ['Asm:"ADD"', ""],
  ["Asm:/^add/", "ADD8 ADD16"],
  ["Predicates=[]", "ADD8 OR"],
  ["Predicates=[HasAVX512,HasAVX]", "VADD"],
  ["Predicates:HasAVX512", "VADD"],
  ["Predicates:EVEX", ""],
  ['Predicates:"512"', "VADD"],
  ["Predicates.Name=avx", "ADD16 VADD"],
  ["Predicates.Name!=avx512", "ADD16"],
  ["Ops:GR64", "ADD16"],
  ["Ops:GR32", "ADD8 OR"],
  ["Ops:$dst", "ADD8 ADD16"],
  ["has:rd", "OR"],
  ["has:Predicates.Name", "ADD16 VADD"],
  ["uses:GR32", "ADD8 OR anonymous_0"],
  ["uses:/^GR/", "ADD8 ADD16 OR anonymous_0"],
  ["uses:VADD", "anonymous_1"],
  ["uses:Xa", ""],
  ["file:more.td", "Xa Xb"],
  ["file:/target/more.td", "Xa Xb"],
  ["file:MOR", "Xa Xb"],
  ["file:include/base.td is:Regs", "Xa Xb"],
  ["add Size>1", "ADD16 VADD"],
  ["is:Inst -add", "OR"],
  ["--vadd", "VADD"],
  ["add Size=1 or evex", "ADD8 EVEX"],
  ["add (Size=1 or evex)", "ADD8"],
  ["is:Inst -(Size=1 or Size=2)", "OR VADD"],
  ["-Size=1 gr", "GR32 GR64"],
])("%s", (query, names) => expect(namesIn(target, { query })).toBe(names));

test("an empty query matches every def", () => {
  expect(ask(target, "defPage", { view: { query: "  " } }).total).toBe(target.model.defs.length);
});

test.each([
  ["(add", "«(»add this '(' is never closed"],
  ["add)", "add«)» this ')' closes nothing"],
  ["add ()", "add («)» expected a term here"],
  ["add or", `add «or» 'or' needs a term on each side; to look for it in names, write "or"`],
  ["or add", `«or» add 'or' needs a term on each side; to look for it in names, write "or"`],
  ["add -", "add «-» expected a term to leave out after '-'"],
  ["is:", "«is:» expected a class after 'is:'"],
  ["Size>", "«Size>» expected a value after 'Size>'"],
  ["=4", "«=»4 expected a field's name right before '='"],
  ["Size>big", "Size>«big» '>' needs a whole number"],
  ['Asm:"add', `Asm:«"add» this text has no closing '"'`],
  ["/add", "«/add» this regular expression has no closing '/', or leaves a '[' open"],
  ["/a(/", "«/a(/» this regular expression is not valid: unterminated group"],
  ["/a/g", "/a/«g» the only flag is 'i', for any case"],
  ["is:Isnt", "is:«Isnt» there is no class named 'Isnt'; did you mean 'Inst'?"],
  ["uses:HasAVY", "uses:«HasAVY» there is no def named 'HasAVY'; did you mean 'HasAVX'?"],
  ["uses:Inst", "uses:«Inst» there is no def named 'Inst'; for the defs of that class, write is:Inst"],
  ["add mayload=1", "add «mayload»=1 no def has a field named 'mayload'; did you mean 'mayLoad'?"],
  ["Enc.Valu=1", "Enc.«Valu»=1 'Enc' leads to no record with a field named 'Valu'; did you mean 'Value'?"],
  ["Enc.=1", "Enc«.»=1 expected a field's name after '.'"],
  ["file:bases.td", "file:«bases.td» no file named 'bases.td' was read; did you mean 'base.td'?"],
  ["add and gr", `add «and» gr a space is and, 'or' is or, and '-' is not; to look for 'and' in names, write "and"`],
  ["add && gr", "add «&&» gr '&&' is no term; a space is and, 'or' is or, and '-' is not"],
  ['Asm="a"b', `Asm="a"«b» expected a space after 'Asm="a"'`],
  ["Predicates:HasAVY", "Predicates:«HasAVY» there is no def named 'HasAVY'; did you mean 'HasAVX'?"],
  ["Enc!=Legcy", "Enc!=«Legcy» there is no def named 'Legcy'; did you mean 'Legacy'?"],
  [
    "Predicates=[HasAVX, HasAVY]",
    "Predicates=[HasAVX, «HasAVY»] there is no def named 'HasAVY'; did you mean 'HasAVX'?",
  ],
  [
    "Predicates=HasAVX",
    "Predicates=«HasAVX» 'Predicates' is of type list<Predicate>, so it never equals this; to look inside the value, write ':' for '='",
  ],
  ["Enc=GR32", "Enc=«GR32» 'Enc' is of type Encoding, so it never equals this"],
  ["Asm>3", "Asm>«3» '>' compares numbers, but 'Asm' is of type string"],
  ["Code{8}=1", "Code«{8}»=1 'Code' has no bit 8: it is of type bits<8>"],
  ["Code{7-}=1", "Code«{7-}»=1 expected bits as in {7}, {31-24} or {31...24, 0}"],
  ["Size*=1", "«Size*»=1 '*' repeats a step from def to def, but 'Size' is of type int"],
  ["Predicates=[HasAVX", "Predicates=«[»HasAVX this '[' is never closed"],
])("the error in %s", (query, expected) => expect(problemOf(query, "error")).toBe(expected));

test.each([
  ["add Predicates:Xa", "add «Predicates:Xa» no def matches 'Predicates:Xa'"],
  ["Inst", "«Inst» no def matches 'Inst'; for the defs of that class, write is:Inst"],
  ["add Size=9", "add «Size=9» no def matches 'Size=9'"],
])("the hint for %s", (query, expected) => expect(problemOf(query, "hint")).toBe(expected));

test.each(
  String.raw`ADD* · !add · add,gr · add | gr · add || gr · add OR gr · not add · ^ADD · 'add' · [add] · add(gr) · Enc.Value
  Code{7-0} · Code{7-0=1 · Code[0]=1 · Size~4 · Size=~4 · Size=>4 · Size===4 · Size<>4 · Size=1,2 · Size=1..4 · Size=1.5 · Size=0xZ
  Size=four · Size="four" · Size=null · Size=[1] · Size=0x10000000000000000 · Size:big · Size:"4" · Size:/4/ · Size>? · Size>/4/
  mayLoad=2 · mayLoad=yes · mayLoad=-2 · Code=0x100 · Code={1,0} · Code={1,0,1,0,1,0,1,2} · Code{3-0}=0x10 · Code:rs · Code{0}.x=1
  Asm='vadd' · Asm=v* · Asm:'add' · Asm{0}=1 · Enc=4 · Enc="Legcy" · Enc=(Legacy or EVEX) · Enc=Legacy|EVEX · Enc=Encoding · Enc>1
  Enc**=EVEX · Enc*x=1 · Enc..Value=1 · Predicates=[1] · Predicates=[[HasAVX]] · Predicates=[HasAVX HasAVX512] · Predicates=[,]
  Predicates:HasAV · Predicates:HasAVX,EVEX · Predicates.Name>1 · Ops=outs · Ops=() · Ops=(outs GR33) · Ops:GR33 · Ops:GR33:$dst
  Ops:(outs GR33) · has:Size{64} · has:Sise* · has:/S/ · kind:Inst · is=Inst · is:Inst,Pat · -Size=four · vadd or Size=four`.split(
    / · |\n +/,
  ),
)("%s is not understood", (query) => {
  const { error } = ask(target, "defPage", { view: { query } });
  expect(error && query.slice(error.start, error.end)).toBeTruthy();
});

test.each(
  String.raw`nothing · "a*" · Size=9 · Size=? · Size>99 · Size:9 · Size=/x/ · Code=0xff · Code=-1 · Code={1,1,1,1,?,?,?,?} · Asm=mul
  Asm:mul · Asm=4 · Asm="a*" · Enc=? · Predicates=[HasAVX512] · Ops=(outs GR64) · Ops:$other · Ops:EVEX · Ops:7 · add "and" gr`.split(
    / · |\n +/,
  ),
)("%s is understood, and finds nothing", (query) => expect(namesIn(target, { query })).toBe(""));

describe("values", async () => {
  const database = await databaseOf(readFileSync(join(CASES, "query/values.td"), "utf8"));
  test.each([
    ['ls=["ab"]', "b"],
    ['ls=["a b"]', "a"],
    ['ls=[ "a","b" ]', "c"],
    ['ls=["a, b"]', "e"],
    ['ls!=["ab"]', "=evil() a c d e f"],
    ["ll=[[1],[2,0x3]]", "e"],
    ["ll:[2, 3]", "e"],
    ["l=[?, 1]", "d"],
    ["i=0xffffffffffffffff", "c e"],
    ["i=0x8000000000000000", "b"],
    ["i=9007199254740993", "d"],
    ["b=-1", "a"],
    ["b:-1", "a"],
    ["p={1,?,0b00}", "b"],
    ["d=(op 0b1:$a,X:$b)", "d"],
    ["d:X:$b", "d"],
    ["d:X:$a", ""],
    ['s="?"', "c"],
  ])("%s", (query, names) => expect(namesIn(database, { query })).toBe(names));
});

describe("slices and stars", async () => {
  const database = await databaseOf(`
    class F<list<F> implies = []> { list<F> Implies = implies; }
    def Neon : F; def SVE : F<[Neon]>; def SVE2 : F<[SVE]>; def Loop : F { let Implies = [Loop]; }
    class P<list<F> features> { list<F> Features = features; }
    def Big : P<[SVE2]>; def Mid : P<[SVE, Neon]>; def Small : P<[Neon]>;
    def A { bits<8> rd; bits<32> Inst; let Inst{31...24} = 0x91; let Inst{7...0} = rd; }
    def B { bits<32> Inst = 0x89000001; } def C { bits<16> Inst = 0x91; } def D { int Inst = -1; }`);
  test.each([
    ["Inst{31-24}=0x91", "A"],
    ["Inst{31...24}!=0x91", "B D"],
    ["Inst{24-31}=0x91", "B"],
    ["Inst{31, 1-0}=0b101", "B"],
    ["Inst{0}=1", "B C D"],
    ["Inst{31-24}>0x90", "A D"],
    ["Inst{23-8}=?", "A"],
    ["Inst{7-0}:rd", "A"],
    ["Inst{3-0}={rd{3-0}}", "A"],
    ["has:Inst{16}", "A B D"],
    ["Features.Implies*:SVE", "Big Mid"],
    ["Features.Implies*=Neon", "Big Mid Small"],
    ["Features.Implies*!=SVE", "Small"],
    ["Implies*:SVE", "SVE SVE2"],
    ["Implies.Implies*:Neon", "SVE SVE2"],
    ["Implies*.Implies=[]", "Neon SVE SVE2"],
    ["Implies*:Loop", "Loop"],
  ])("%s", (query, names) => expect(namesIn(database, { query })).toBe(names));

  test("are columns", () => {
    const view = { query: "/^(A|B|C|Big)$/", sort: { column: "Inst{31-24}" } };
    expect(ask(database, "exportDefs", { view, columns: ["Inst{31-24}", "Features.Implies*"], format: "csv" })).toBe(
      'name,Inst{31-24},Features.Implies*\nB,137,\nA,145,\nBig,,"[SVE2, SVE, Neon]"\nC,,\n',
    );
    for (const column of ["Inst{7-0}", "Inst{31, 0}", "Implies*", "Features.Implies*"])
      expectExactTerms(database, column);
  });

  test.each([
    ["Implies", ["Implies:", "Implies*:"]],
    ["Features.Implies*", ["Features.Implies*:"]],
    ["Features.Implies*:s", ["SVE", "SVE2"]],
    ["Implies*.Im", ["Implies*.Implies:"]],
    ["Inst{31", ["Inst{31}=", "Inst{31-0}=", "Inst{31-24}="]],
    ["Inst{31-24}=", ["137", "145", "255"]],
  ])("complete %s", (query, expected) => {
    const { suggestions } = ask(database, "completeQuery", { query, cursor: query.length });
    expect(suggestions.map(({ text }) => text)).toEqual(expected);
  });
});

describe("values of IR", async () => {
  const database = await databaseOf({
    "/target/a.ll": `${readFileSync(join(CASES, "query/array-without-base.ll"), "utf8")}
      !more = !{!7, !8, !9}
      !7 = !DITemplateValueParameter(value: i8 -1)
      !8 = !DIBasicType(name: "x", flags: DIFlagBigEndian | DIFlagArtificial)
      !9 = !DIFile(filename: "k.c", directory: "/")`,
  });
  test.each([
    ["baseType=null", "!4"],
    ["baseType!=null", "!5"],
    ["value=i8 -1 is:DINode", "!7"],
    ["value=i8 0xff", "!7"],
    ["value=i16 -1", ""],
    ["operands:i32 3", "!0"],
    ['operands=!{i32 2, !"Debug Info Version", i32 3}', "!0"],
    ["flags=DIFlagBigEndian | DIFlagArtificial", "!8"],
    ["flags=DIFlagArtificial|DIFlagBigEndian", "!8"],
    ["file=!9", "!1"],
    ["tag=DW_TAG_union_type", ""],
    ["flags:DIFlagVector", ""],
  ])("%s", (query, names) => expect(namesIn(database, { query })).toBe(names));

  test.each(["tag=DW_TAG_membr", "flags:DIFlagArtifical", "baseType=!99", "baseType=char", "tag=null", "name>1"])(
    "%s is not understood",
    (query) => expect(ask(database, "defPage", { view: { query } }).error).toBeDefined(),
  );
});

test("deep nesting is refused", () => {
  expect(ask(target, "defPage", { view: { query: "(".repeat(50_000) } }).error?.message).toMatch(/100 levels/);
});

test("a regular expression that never ends is stopped, and the next query works", async () => {
  const database = await databaseOf(`def ${"a".repeat(80)}b;`);
  expect(problemOf("/(a+)+$/", "error", database)).toMatch(/^«\/\(a\+\)\+\$\/» this regular expression takes too long/);
  expect(namesIn(database, { query: "/b$/" })).toMatch(/ab$/);
});

test("any text ends in rows or in an error inside it", () => {
  const pieces = ["(", ")", "-", " ", " or ", '"', "/", "\\", "[", "]", ":", "=", "!=", "<", ".", "?", "is:", "uses:"];
  const words = ["file:", "has:", "Size", "Enc", "Ops", "add", "4", "GR32", "{", "}", "*", ",", "Code"];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces, ...words), { maxLength: 8 }), (parts) => {
      const query = parts.join("");
      const { error } = ask(target, "defPage", { view: { query } });
      if (error) expect(0 <= error.start && error.start < error.end && error.end <= query.length).toBe(true);
      const { start, end } = ask(target, "completeQuery", { query, cursor: query.length });
      expect(0 <= start && start <= end && end <= query.length).toBe(true);
    }),
    { seed: 5, numRuns: 2_000 },
  );
});

test("quoted text reads back as itself", () => {
  const text = fc.string({ unit: fc.constantFrom('"', "\\", "n", "\n", "\t", "\r", " ", "é", ")") });
  fc.assert(
    fc.property(text, (text) => void expect(parseQuery(quote(text))).toMatchObject({ operand: { text } })),
    { seed: 5 },
  );
});

test("names sort with their numbers as numbers, in a consistent order", () => {
  expect(["X10", "X2a", "X", "X2", "Xa", "X1_0"].sort(compareNames)).toEqual(["X", "X1_0", "X2", "X2a", "X10", "Xa"]);
  const name = fc.string({ unit: fc.constantFrom("0", "1", "9", "a", "_", "!"), maxLength: 4 });
  fc.assert(
    fc.property(fc.uniqueArray(name), (names) => {
      names.sort(compareNames);
      return names.every((left, at) => names.slice(at + 1).every((right) => compareNames(left, right) < 0));
    }),
    { seed: 5, numRuns: 500 },
  );
});

describe("completion", () => {
  /** `|` is the cursor. Gives the query after each suggestion. */
  const complete = (typed: string) => {
    const query = typed.replace("|", "");
    const { start, end, suggestions } = ask(target, "completeQuery", { query, cursor: typed.indexOf("|") });
    return suggestions.map(({ text }) => query.slice(0, start) + text + query.slice(end));
  };

  test.each([
    ["i|", ["is:"]],
    ["add -pre|", ["add -Predicates:"]],
    ["(si|", ["(Size="]],
    ["is:p|", ["is:Predicate", "is:Pat"]],
    ["is:In|st add", ["is:Inst add", "is:Encoding add"]],
    ["uses:gr|", ["uses:GR32", "uses:GR64"]],
    ["file:mo|", ["file:more.td"]],
    ["Enc.|", ["Enc.Value="]],
    ["Enc=|", ["Enc=Legacy", "Enc=EVEX"]],
    ['Asm:"a b" Predicates:|', ['Asm:"a b" Predicates:HasAVX', 'Asm:"a b" Predicates:HasAVX512']],
    ['Asm:"a si|', []],
    ["Nothing=|", []],
  ])("%s", (typed, expected) => expect(complete(typed)).toEqual(expected));

  test("counts the defs", () => {
    const { suggestions } = ask(target, "completeQuery", { query: "mayLoad=", cursor: 8 });
    expect(suggestions.map(({ text, count }) => `${text} ${count}`)).toEqual(["? 2", "0 1", "1 1"]);
  });
});

test.each([
  ["a target", TARGET],
  ["metadata", MODULE],
])("every example for %s matches something", async (_, files) => {
  const database = await databaseOf(files);
  const examples = ask(database, "queryExamples", {});
  expect(examples.length).toBeGreaterThan(3);
  for (const { query } of examples) expect(namesIn(database, { query }), query).not.toBe("");
});

test("a file without defs has no examples", async () => {
  expect(ask(await databaseOf("class A;"), "queryExamples", {})).toEqual([]);
});

describe("metadata", async () => {
  const database = await databaseOf(MODULE);
  test.each([
    ["/^!1/", "!1 !10"],
    ["long", "!3"],
    ["is:DIType", "!2 !3 !10"],
    ["tag=DW_TAG_typedef", "!2"],
    ["tag=22", "!2"],
    ["baseType=!2", "!10"],
    ["baseType.baseType.name=long", "!10"],
    [".file:!1", "!2"],
    ['file.filename:"main"', "!2"],
    ["uses:!3", "!2"],
    ["baseType:!3", "!2"],
  ])("%s", (query, names) => expect(namesIn(database, { query })).toBe(names));
});
