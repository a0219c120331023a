import { expect, test, vi } from "vitest";
import * as messages from "../../../engine/tablegen/messages.ts";
import { load, report, reportOf, type Options } from "./evaluate.ts";

vi.mock("../../../engine/tablegen/messages.ts", { spy: true });

type Name = keyof typeof messages;

const TAKES_N = "class A<int n> { int x = n; }\n";

/** For each message, a program that gives it first, and how it reads. */
const EXAMPLES: Record<Name, [source: string, line: string, options?: Options]> = {
  fileMissing: [
    "",
    "error: cannot open '<stdin>': there is no such file",
    { reader: { read: () => ({ kind: "missing" }), identify: String } },
  ],
  includeMissing: ['include "x.td"', "1:9: error: could not find the included file 'x.td'"],
  includeCycle: ['include "<stdin>"', "1:9: error: '<stdin>' includes itself without end; guard it with #ifndef"],
  strayCharacter: ["def a; @", "1:8: error: unexpected character '@'"],
  nameMissing: ["#define 1", "1:9: error: a macro's name must come straight after #define"],
  unterminated: ["/* a", "1:1: error: this comment has no closing */"],
  codeEndsInBraces: [
    "dump [{{}}];",
    "1:6: error: this code block has no closing }], since }}] does not close one; write } }]",
  ],
  invalidEscape: [
    'dump "\\r";',
    String.raw`1:8: error: invalid escape in a string; the escapes are \\ \' \" \t and \n`,
  ],
  nulInside: ["/* \0 */", "1:1: error: this comment holds a NUL byte"],
  numberOutOfRange: ["dump 0x10000000000000000;", "1:6: error: this number does not fit in 64 bits"],
  unknownOperator: ["dump !strconct", "1:6: error: unknown operator '!strconct'; did you mean '!strconcat'?"],
  renamedOperator: [
    "dump !getop",
    "1:6: error: unknown operator '!getop': it is spelled '!getdagop' since LLVM 22 (for older files, pass --llvm 21)",
  ],
  textAfterDirective: ["#define A 1", "1:11: error: only a comment may follow #define on its line"],
  unmatchedDirective: ["#else\n", "1:2: error: #else has no #ifdef or #ifndef before it"],
  secondElse: ["#ifdef A\n#else\n#else\n", "3:2: error: this conditional already has an #else"],
  missingEndif: ["#ifdef A\n", "2:1: error: the file ends before the #endif"],
  macroRedefined: ["#define A\n#define A\n", "2:9: warning: the macro 'A' is already defined"],
  directiveAtEnd: ["#ifdef A\n#endif", "2:1: warning: llvm-tblgen needs a newline after this last #endif"],
  expected: ["class def", "1:7: error: expected a name after 'class', but found the keyword 'def'"],
  neverClosed: ["multiclass M {\n  def a;\ndef b { int i = ; }\nclass C;", "1:14: error: this '{' is never closed"],
  misplaced: ["if 1 then class A;", "1:11: error: a class cannot stand inside a 'foreach' or an 'if'"],
  semicolonAfterBody: ["def a {};", "1:9: error: a body in braces must not be followed by a semicolon"],
  emptyMulticlass: ["multiclass M {}", "1:15: error: the body of a multiclass must not be empty"],
  negativeWidth: ["class A<bits<-1> b>;", "1:14: error: the width of a bits type cannot be negative, but is -1"],
  negativeRange: ["foreach i = 0...-1 in def;", "1:20: error: a range cannot have a negative end"],
  codeTypeArgument: ["dump !cast<code>(1);", "1:12: error: an operator cannot take the type 'code'; use 'string'"],
  aliasOfClass: ["class A; deftype T = A;", "1:22: error: deftype cannot name the class type 'A'"],
  undefinedName: ["class Shape; def a : Shpe;", "1:22: error: the class 'Shpe' is not defined; did you mean 'Shape'?"],
  alreadyDefined: ["class A { int x; } class A;", "1:26: error: there is already a class named 'A'"],
  includedTwice: [
    'include "x.td"\ninclude "x.td"',
    "x.td:1:5: error: 'x.td' is included twice, so there is already a def named 'a'; drop one include, or guard the file with #ifndef",
    { files: { "x.td": "def a;" } },
  ],
  foreignDirective: [
    "#define A\n#undef A",
    "2:1: error: TableGen has no #undef; its directives are #define, #ifdef, #ifndef, #else and #endif",
  ],
  spacedDirective: ["# define A", "1:1: error: TableGen allows no space after the # of a directive; write #define"],
  angledLetRange: [
    "let a<0> = 1 in def;",
    "1:6: error: since LLVM 23, the bits of a let stand in braces, as in {3...0} (for older files, pass --llvm 22)",
    { llvmVersion: 23 },
  ],
  switchNeedsCase: [
    "defvar v = !switch(1, 2);",
    "1:24: error: !switch must have at least one case before its default value",
  ],
  argumentTooNarrow: [
    "multiclass A<bits<2> x> { def a { bits<2> b = x; } }\nmulticlass B : A<{1}>;",
    "2:18: error: the template argument 'A::x' has type bits<2>, but is given { 1 } of type bits<1>, which has no bit 1; arguments to a parent multiclass are not converted",
  ],
  variableTaken: [
    "def a { int i = !filter(i, [1], 1); }",
    "1:26: error: there is already a field or an operator's variable named 'i'",
  ],
  reservedName: ["def a { int NAME; }", "1:13: error: the name 'NAME' is reserved"],
  nameNotString: ["def 1;", "1:1: error: the name of a record must be a string, but is 1 of type int"],
  nameUnresolved: ["def !tolower(?);", "1:1: error: the record's name could not be fully resolved: !tolower(?)"],
  ownSuperclass: ["class A : A;", "1:11: error: the class 'A' cannot be its own superclass"],
  alreadyInherited: ["class A; def a : A, A;", "1:21: error: this record is already a subclass of 'A'"],
  tooManyArguments: [`${TAKES_N}def a : A<1, 2>;`, "2:14: error: too many template arguments: 'A' takes 1"],
  unknownArgument: [`${TAKES_N}def a : A<N = 1>;`, "2:11: error: 'A' has no template argument 'N'; did you mean 'n'?"],
  positionalAfterNamed: [
    "multiclass M<int n, int k> { def a # n # k; }\ndefm : M<n = 1, 2>;",
    "2:17: error: a positional argument cannot follow a named one",
  ],
  namedArgumentUnset: [`${TAKES_N}def a : A<n = ?>;`, "2:15: error: a named argument cannot be ?"],
  argumentRepeated: [
    "multiclass M<int n, int k> { def a # n # k; }\ndefm : M<1, n = 2>;",
    "2:8: error: the template argument 'M::n' is given twice",
  ],
  argumentMissing: [
    "class A<int n = ?> { int x = n; }\ndef a : A;",
    "2:9: error: no value is given for the template argument 'A:n', and a default that holds ? does not count",
  ],
  argumentMismatch: [
    `${TAKES_N}def a : A<"s">;`,
    `2:11: error: the template argument 'A:n' has type int, but is given "s" of type string`,
  ],
  unusedArgument: ["class A<int n>;", "1:13: warning: unused template argument: A:n"],
  unknownField: ["def a { int Size; let size = 1; }", "1:23: error: 'a' has no field 'size'; did you mean 'Size'?"],
  noSuchFieldInType: ["class A; class B<A a> { int x = a.y; }", "1:35: error: B:a of type A has no field 'y'"],
  fieldRedeclared: [
    "class A { int x = 1; } class B { dag x = (?); }\ndef a : A, B;",
    "2:12: error: the field 'x' is declared as dag, but already has type int",
  ],
  fieldMismatch: ["def a { dag x = 1; }", "1:17: error: the field 'x' has type dag, and cannot hold 1 of type int"],
  selfAssignment: ["def a { int x = x; }", "1:17: error: the field 'x' cannot be set to itself"],
  notBits: [
    "def a { int x; let x{0} = 1; }",
    "1:20: error: the field 'x' is not of a bits type, so it has no bits to set",
  ],
  sliceMismatch: [
    "def a { bits<2> x; let x{0} = 0b11; }",
    "1:24: error: a slice of 1 bit cannot hold { 1, 1 } of type bits<2>",
  ],
  bitOutOfRange: ["def a { bits<2> x; let x{2} = 1; }", "1:24: error: the field 'x' has 2 bits, so there is no bit 2"],
  bitSetTwice: ["def a { bits<2> x; let x{1, 1} = 1; }", "1:24: error: this sets bit 1 of 'x' twice"],
  cannotJoin: [
    "def a { int x = 0; let append x = 1; }",
    "1:31: error: cannot append to the field 'x' of type int: it must be a list, a string or a dag",
  ],
  joinedSlice: ["let prepend x{0} = 1 in {}", "1:14: error: cannot prepend to a slice of bits"],
  notFullyResolved: [
    "def a { int x; int y = x; }",
    "1:5: error: the value of 'y' in 'a' could not be fully resolved: x",
  ],
  readsOwnField: [
    "class A { int x = 1; } def a : A { int y = a.x; }",
    "1:28: error: 'a' cannot read its own field 'x' through its name; write the field's name alone",
  ],
  wrongValue: ["dump 1[0];", "1:6: error: expected a list before '[', but found 1 of type int"],
  badBitRange: ["dump 0b10{2...0};", "1:10: error: { 1, 0 } of type bits<2> has no bit 2"],
  cannotSlice: [
    "class A<int n> { bit b = n{0}; }",
    "1:27: error: only bits and constant ints can be sliced, not A:n of type int",
  ],
  listItemsDiffer: ['dump [1, "s"];', "1:14: error: one list cannot hold both int and string"],
  untypedList: ["dump [];", "1:8: error: this list's type is not known; give it, as in []<int>"],
  wrongOperand: ['dump !add(1, "s");', '1:14: error: !add needs int here, but is given "s" of type string'],
  wrongResult: ["def !add(1, 2);", "1:5: error: !add gives int, but string is needed here"],
  operandCount: ["dump !sub(1, 2, 3);", "1:6: error: !sub takes two operands, but is given 3"],
  untypedBranches: [
    "dump !if(1, ?, ?);",
    "1:18: error: the type of this !if is not known, since all its branches are ?",
  ],
  branchTypesDiffer: [
    'dump !if(1, 1, "s");',
    "1:20: error: the branches of this !if have the unrelated types int and string",
  ],
  switchNeedsDefault: ["dump !switch(1, 1: 2);", "1:21: error: !switch must end with a default value"],
  noTrueCondition: ["dump !cond(0: 1);", "1:6: error: no condition is true in !cond(0: 1)"],
  divisionByZero: ["dump !div(7, 0);", "1:6: error: division by zero in !div(7, 0)"],
  divisionOverflows: [
    "dump !div(0x8000000000000000, -1);",
    "1:6: error: the smallest int divided by -1 does not fit in 64 bits",
  ],
  shiftOutOfRange: ["dump !shl(1, 64);", "1:6: error: !shl shifts by 0 to 63 bits, not by 64"],
  logarithmUndefined: ["dump !logtwo(0);", "1:6: error: !logtwo needs a positive number, but is given 0"],
  startOutOfRange: [
    'dump !find("a", "a", -1);',
    "1:6: error: the start of !find, -1, is before the beginning of a string of 1 byte",
  ],
  negativeAmount: ["dump !listsplat(0, -2);", "1:6: error: the count of !listsplat cannot be negative, but is -2"],
  zeroStep: ["dump !range(0, 1, 0);", "1:6: error: the step of !range cannot be 0"],
  emptyPattern: ['dump !subst("", "a", "b");', "1:6: error: the pattern of !subst is empty"],
  invalidRegex: ['dump !match("a", "(");', "1:6: error: invalid regular expression '(': a '(' is never closed"],
  dagOperatorsDiffer: [
    "def a; def b; dump !con((a), (b));",
    "1:20: error: !con needs dags with the same operator, but is given (a) and (b)",
  ],
  dagIndexOutOfRange: [
    "dump !getdagname((? 1), 1);",
    "1:6: error: the index of !getdagname, 1, is out of range: the dag has 1 argument",
  ],
  dagNameMissing: ['dump !getdagarg<int>((? 1), "x");', "1:6: error: !getdagarg finds no argument named 'x' in (? 1)"],
  wrongRecordType: [
    'class A; class B; def a : A; dump !cast<B>("a");',
    "1:35: error: !cast is to give B, but finds a of type A",
  ],
  undefinedRecord: [
    'class A; def york : A; dump !cast<A>("yrk");',
    "1:29: error: !cast finds no record named 'yrk' among those defined so far; did you mean 'york'?",
  ],
  runawayRecursion: [
    "class A<int n> { dag d = (? A<!add(n, 1)>); } def a : A<0>;",
    "1:29: error: runaway recursion: 'A' is instantiated inside other instances, past the limit of 5 levels",
    { limits: { recursionDepth: 5 } },
  ],
  stackExhausted: [
    `dump ${"[".repeat(100_000)}`,
    "1:1: error: this nests or recurses too deeply for the stack",
    { limits: { nestingDepth: Infinity } },
  ],
  loopOverNonList: [
    "foreach i = !if(?, [1], [2]) # [3] in def;",
    "1:1: error: this loop's list is still not known when it must run: !listconcat(!if(?, [1], [2]), [3])",
  ],
  undecidedCondition: ["if ? then def;", "1:1: error: this condition is still not known when it must be decided: ?"],
  wrongTypeForDefset: [
    "class A; class B; defset list<A> s = { def b : B; }",
    "1:44: error: b of type B cannot join a defset of A",
  ],
  assertUndecided: [
    'assert "s", "m";',
    '1:8: error: the condition of an assert must come to a bit, bits or an int, but is "s"',
  ],
  assertFailed: ['assert 0, "too " # 2;', "1:8: error: assertion failed: too 2"],
  dumpNotString: ["dump 1;", "1:1: error: dump needs a string, but is given 1 of type int"],
  dumped: ['dump "caf\xc3\xa9";', "1:1: note: café"],
};

test.for(Object.keys(messages) as Name[])("%s", (name) => {
  const [source, line, options] = EXAMPLES[name];
  vi.clearAllMocks();
  // That error is only given after another.
  expect(report(source, options)[name === "neverClosed" ? 1 : 0]).toBe(line);
  expect(messages[name]).toHaveBeenCalled();
});

test("an error leads from the field through each instance, loop and defm", () => {
  const source = `class Half<int n> { int r = !div(8, n); }
multiclass M<int n> { foreach i = [1, 0] in def _#i { int x = Half<!mul(n, i)>.r; } }
defm m : M<1>;`;
  expect(report(source)).toEqual([
    "2:63: error: division by zero in !div(8, 0)",
    "1:25: note: while resolving the field 'r'",
    "2:63: note: in the instance Half<0>",
    "2:49: note: in the record 'm_0'",
    "2:23: note: in the round where i is 0",
    "3:1: note: instantiated from the multiclass 'M'",
  ]);
});

test("a failed assert names its record, and later ones still run", () => {
  const context = load('class A<int n> { assert n, "zero"; }\ndef a : A<0>;\ndef b : A<0>;');
  expect(reportOf(context)).toEqual([
    "1:25: error: assertion failed: zero",
    "2:5: note: in the record 'a'",
    "1:25: error: assertion failed: zero",
    "3:5: note: in the record 'b'",
  ]);
});

test.for([
  [
    "def a { int u; int x = !add(u, 1); }",
    ["1:13: note: 'u' is stuck: the field is unset (?), so references to it stay as they are"],
  ],
  ["def a { int x = 1; let x = !add(x, 1); }", ["1:24: note: 'x' is stuck: its value depends on itself"]],
  ["def a { int x; int y = x; let x = y; }", [expect.stringMatching(/is stuck: its value depends on itself$/)]],
  ["def a { bit x = 2; }", ["note: !cast<bit>(2) is stuck: the value does not fit in bit"]],
  [
    "defvar l = [1]; def a { int x = l[1]; }",
    ["note: [1][1] is stuck: the index is outside the list, which has 1 item"],
  ],
  ["def a { int x = {1, ?}; }", ["note: !cast<int>({ 1, ? }) is stuck: some of its bits are unset (?)"]],
  [
    'def a { string x = !interleave(["a", ?], ""); }',
    ['note: !interleave(["a", ?], "") is stuck: an operand is or holds an unset value (?)'],
  ],
  [
    "class A { string s = NAME; } def a { string x = A<>.s; }",
    [
      "1:18: note: 's' of 'anonymous_0' is stuck: its own value is A:NAME",
      "note: 'A:NAME' of 'anonymous_0' is stuck: NAME has no value in a Class<args> instance",
    ],
  ],
] as const)("says what is stuck in %s", ([source, notes]) => {
  const lines = report(source);
  expect(lines[0]).toContain("could not be fully resolved");
  expect(lines.slice(1, notes.length + 1)).toEqual(notes);
});

test.for([
  ["\xc2\xa0", "invisible character U+00A0"],
  ["\xe2\x80\x9c", "character '\u201c' (U+201C)"],
  ["\xe9 ", "byte 0xe9"],
  ["\f", "byte 0x0c"],
])("names the stray bytes %j", ([bytes, name]) => {
  expect(report(`def ${bytes}a;`)).toEqual([`1:5: error: unexpected ${name}`]);
});

test.for([
  "def a;",
  "class A { int x; }",
  "multiclass N { def a; }",
  "defvar v = 1;",
  "defset list<int> s = {}",
  "deftype T = int;",
  "defm m : M;",
  "foreach i = [1] in defm m#i : M;",
])("a file with %s that is included twice is named, with both chains", (text) => {
  const files = { "base.td": text, "left.td": 'include "base.td"' };
  const lines = report('multiclass M { def a; }\ninclude "left.td"\ninclude "base.td"', { files });
  expect(lines.slice(0, 4)).toEqual([
    expect.stringContaining("error: 'base.td' is included twice"),
    "left.td:1:9: note: it is first included here",
    "2:9: note: from a file that is included here",
    "3:9: note: it is included again here",
  ]);
});

test.for([
  ["two files with the same text", 'include "x.td"\ninclude "copy.td"'],
  ["two rounds of a loop", "foreach i = [1, 2] in def a;"],
  ["another statement, after a second include", 'include "empty.td"\ninclude "empty.td"\ndef a; def a;'],
])("a clash between %s is not blamed on an include", ([, source]) => {
  const [error, note] = report(source, { files: { "x.td": "def a;", "copy.td": "def a;", "empty.td": "" } });
  expect(error).toMatch(/error: there is already a def named 'a'$/);
  expect(note).toContain("it was first defined here");
});

test.for([
  ['#include "x.td"', '1:1: error: TableGen has no #include; write include "file", without the #'],
  ["#ifndef A\n#elif B\n#endif\n", "2:1: error: TableGen has no #elif; put an #ifdef inside an #else"],
  ["def a {\n  # pragma once\n}", "2:3: error: TableGen has no #pragma;"],
  ['defvar v = ["a"\n#if 0\n];', "2:1: error: TableGen has no #if;"],
  ['defvar v = "a"\n  # line 5;', "2:10: error: expected ';'"],
])("names the directive of C, if any, in %j", ([source, start]) => {
  expect(report(source)[0].slice(0, start.length)).toBe(start);
});

test("a paste that looks like a directive of C stays valid", () => {
  expect(report("def a\n#undef;\ndump !cast<string>(aundef);")).toEqual(["3:1: note: aundef"]);
});

test.for([
  ["a field", "bits<8>", "def a { bits<8> k = x; }", "bits<3>", "5"],
  ["a slice", "bits<8>", "def a { bit k = x{3}; }", "bits<3>", "5"],
  ["an item", "list<bits<8>>", "def a { bits<8> k = x[0]; }", "list<bits<3>>", "[5]"],
  ["an instance", "bits<8>", "def a { int k = K<x>.b; }", "bits<3>", "5"],
  ["a condition", "bits<8>", "if x{7} then def a;", "bits<3>", "5"],
  ["an assert", "bits<8>", 'assert x{7}, "";', "bits<3>", "5"],
])(
  "a missing bit that %s reads is an error at the argument of the parent multiclass",
  ([, wanted, body, given, value]) => {
    const source = `class K<bits<8> n> { bits<8> b = n; }
multiclass Cell<bits<3> fine, ${wanted} x> { ${body} defvar used = fine; }
multiclass Small<${given} y> :
Cell<{0, 0, 0}, y>;
defm s : Small<${value}>;`;
    expect(report(source)[0]).toMatch(/^4:17: error: the template argument 'Cell::x' .* which has no bit [37];/);
  },
);
