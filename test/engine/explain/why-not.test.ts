import { describe, expect, test } from "vitest";
import { finish } from "../../../engine/inspect/database.ts";
import { missedLets } from "../../../engine/tablegen/inspect/why-not/missed-lets.ts";
import { nearMisses } from "../../../engine/tablegen/inspect/why-not/missing-name.ts";
import { runCli } from "../cli/run-cli.ts";
import { def, open } from "./ask.ts";

const BASE = "class I { int Size = 0; int Cost = 0; } ";
const reasons = (text: string, name: string) =>
  missedLets(open(BASE + text), def(name), "Size").map(({ location, reason }) => `${location.line}: ${reason}`);

describe("lets that do not reach a record", () => {
  test.each([
    [
      "one without braces",
      "let Size = 1 in\ndef A : I;\ndef R : I;",
      "1: It has no braces, so it covers one statement, which ends at line 2, before this def at line 3.",
    ],
    [
      "one over a loop, an if and its else",
      "let Size = 1 in foreach i = {0-1} in\nif i then def A : I { bits<2> b = {0, 1}; } // ;\nelse def B : I;\ndef R : I;",
      "1: It has no braces, so it covers one statement, which ends at line 3, before this def at line 4.",
    ],
    [
      "a long block that has just ended",
      `let Size = 1 in {${"\n".repeat(50)}def A : I { let Cost = 1; }\n}\ndef R : I;`,
      "1: Its block ends at line 52, before this def at line 53.",
    ],
    [
      "a later one",
      "def R : I;\nlet Size = 1 in def A : I;",
      "2: It comes after this def at line 1, and is around def A.",
    ],
    [
      "another def's",
      "def A : I { let Size = 1; }\ndef R : I;",
      "1: It is in the body of def A, and applies to that alone.",
    ],
    [
      "that of a distant class which the def beside it has",
      `class Big { int Size = 0; let Size = 8; }${"\n".repeat(50)}def A : I, Big;\ndef R : I;`,
      "1: It is in class Big, which this record does not inherit from.",
    ],
    [
      "that of a class which was only declared",
      "class Late;\ndef R : I, Late;\nclass Late { int Size; let Size = 1; }",
      "3: It is in class Late, but had not been read yet when this record inherited from that class.",
    ],
    [
      "one in the other branch",
      "if 0 then {\nlet Size = 1 in def R : I;\n} else\ndef R : I;",
      "2: It is in the other branch of the if at line 1: this record comes from the else branch.",
    ],
    [
      "one around a multiclass that inherits the def",
      'multiclass P { def "" : I; }\nlet Size = 1 in multiclass M : P { def x : I; }\ndefm R : M;',
      "2: A let around multiclass M reaches the defs in its body, not those that it inherits from P.",
    ],
    [
      "one around another defm",
      `multiclass M { def "" : I; }${"\n".repeat(50)}let Size = 1 in defm A : M;\ndefm R : M;`,
      "51: It has no braces, so it covers one statement, which ends at line 51, before defm R at line 52.",
    ],
  ])("%s", (_, text, reason) => {
    expect(reasons(text, "R")).toEqual([reason]);
    expect(reasons(text.replaceAll("\n", "\r\n"), "R")).toEqual([reason]);
  });

  test("an instance gets no let from around its statement", () => {
    expect(reasons("let Size = 1 in def A : I { I inner = I<>; }", "anonymous_0")).toEqual([
      "1: This record is made by Class<args> in a value, and no let around a statement applies to such a record.",
    ]);
  });

  test("leaves out the lets that reach it, those of other fields, and distant ones", () => {
    const text = `let Size = 9 in def Far : I;${"\n".repeat(50)}let Cost = 1 in def A : I;\nlet Size = 2 in def R : I { let Size = 3; }`;
    expect(reasons(text, "R")).toEqual([]);
  });
});

const MAKERS = `class Width<string s, bit wide> { string Suffix = s; bit Wide = wide; }
def B : Width<"b", 0>; def H : Width<"h", 0>; def W : Width<"w", 1>;
multiclass Forms<Width w, bit masked = 0> {
  def rr;
  if w.Wide then def rm;
  else def ri;
  if masked then def rk;
}
multiclass Widths<list<Width> ws> { foreach w = ws in defm "_" # w.Suffix : Forms<w>; }
multiclass Child : Widths<[B, W]>;
defm ADD : Child;
defm NONE : Widths<[]>;
foreach i = 0...31 in def X#i;
multiclass Renamed { if 0 then def !subst("Old", "New", NAME); }
defm OldOne : Renamed;
#ifdef EXTRA
def Extra;
#endif
if !exists<Width>("Later") then def Early;
def Later : Width<"l", 0>;
foreach w = [B, H] in foreach e = [16] in def V # !if(e, w.Suffix # "_E" # e, w.Suffix);
`;

describe("a name that does not exist", () => {
  const database = open(MAKERS);
  const told = (name: string) =>
    finish(nearMisses(database, name)).map((miss) =>
      miss.map(({ location, text, obstacle }) => `${location.line} ${text}${obstacle ? ` ^ ${obstacle}` : ""}`),
    );

  test("lists every statement on the way, outermost first", () => {
    expect(told("ADD_brm")).toEqual([
      [
        "11 defm ADD : Child",
        "10 parent multiclass Widths<[B, W]>",
        "9 foreach w = B",
        '9 defm "_" # w.Suffix : Forms<w>',
        "5 if w.Wide ^ The condition is false: w.Wide = 0.",
        "5 def rm",
      ],
    ]);
  });

  test.each([
    ["ADD_wri", "5 else of if w.Wide ^ The condition is true, so the else is skipped: w.Wide = 1."],
    ["ADD_wrk", "7 if masked ^ The condition is false: masked = 0."],
    ["ADD_hrr", '9 foreach w = ws ^ The name needs w.Suffix to be "h", but w takes only B, W.'],
    ["NONE_brr", "9 foreach w = ws ^ Its list is empty."],
    ["X32", "13 foreach i = 0...31 ^ The name needs i to be 32, but i takes only 0, 1, 2, 3, 4, 5, 6, …, 31."],
    ["ADD_wxx", '9 defm "_" # w.Suffix : Forms<w> ^ NAME is "ADD_w" here, but no def in Forms gets this name.'],
    ["Vh_E8", "21 foreach e = [16] ^ The name needs e to be 8, but e takes only 16."],
    ["NewOne", "14 if 0 ^ The condition is false."],
    ["Extra", "17 def Extra ^ An #ifdef or #ifndef around it switches it off."],
    ["Early", '19 if !exists<Width>("Later") ^ The condition is false.'],
  ])("%s", (name, obstacle) => {
    expect(told(name).map((miss) => miss.filter((line) => line.includes(" ^ ")))).toEqual([[obstacle]]);
  });

  test.each(["ADD_wrm", "Xy", "Unrelated", ""])("blames nothing for '%s'", (name) => expect(told(name)).toEqual([]));
});

describe("tdscope explain", () => {
  const SOURCE = `${BASE}\nlet Size = 1 in\ndef A : I { let Cost = 2; }\nlet Cost = 3 in def R : I;`;
  const explain = (...words: string[]) => runCli(["explain", "-", ...words], SOURCE);

  test("lists the lets that miss a default, and those of another field when asked", async () => {
    expect((await explain("R.Size")).stdout).toMatch(
      /do not reach it\n {2}misses {2}\S+:2 {2}let Size = 1\n.*It reaches A\./,
    );
    expect((await explain("R.Cost")).stdout).not.toContain("misses");
    const [{ lets }] = JSON.parse((await explain("R.Cost", "--why-not", "--json")).stdout);
    expect(lets).toMatchObject([{ fate: "misses", line: 3, text: "let Cost = 2", neighbour: "A" }]);
  });

  test("--let says what the lets of one line do in the record", async () => {
    expect((await explain("A", "--let", "<stdin>:2")).stdout).toMatch(/wins +\S+:2 {2}let Size = 1/);
    expect((await explain("R", "--let", "<stdin>:2")).stdout).toContain("It has no braces");
    expect(await explain("R.Cost", "--let", "<stdin>:2")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("there is no let of 'Cost' at <stdin>:2"),
    });
    expect((await explain("R", "--let", "2")).code).toBe(2);
  });

  test("fails on a missing name, and prints what came nearest", async () => {
    const { code, stdout, stderr } = await runCli(["explain", "-", "ADD_brm.Size"], MAKERS);
    expect(code).toBe(1);
    expect(stderr).toContain("there is no def or class named 'ADD_brm'");
    expect(stdout).toMatch(/:5 +if w.Wide\n +\^ The condition is false: w.Wide = 0\./);
  });
});
