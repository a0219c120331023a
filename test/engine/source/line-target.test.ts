import { expect, test } from "vitest";
import { open } from "./open.ts";

/** Each line, and what it stands for. A `+` says that the statement made more defs than that one. */
const LINES = [
  ["// é def NotThis;", ""],
  ["class C<bits<2> b = {0, 1}> {", "class C"],
  ["  bits<2> B = b;", "class C.B"],
  ["  int N = 0; // let B", "class C.N"],
  ["}", "class C"],
  ["", ""],
  ["def A : C<{1,", "def A"],
  ["           0}> {", "def A"],
  ["  let N = 1;", "def A.N"],
  ["}", "def A"],
  ["defvar v = {1, 0};", ""],
  ["multiclass M {", "def Xa+"],
  ["  def a : C;", "def Xa"],
  ["  let B{1-0} = 3 in", "def Xb.B"],
  ["  def b : C;", "def Xb"],
  ["}", "def Xa+"],
  ["multiclass Unused { def c; }", "multiclass Unused"],
  ["defm X :", "def Xa+"],
  ["  M;", "def Xa+"],
  ["foreach i = {0-2} in {", "def Even0+"],
  ["  if !eq(i, 1) then", "def Even0+"],
  ["    def Odd#i;", "def Odd1"],
  ["  else // the others", "def Even0+"],
  ["    def Even#i;", "def Even0+"],
  ["}", "def Even0+"],
  ["if 0 then def Never;", ""],
  ["defset list<C> All = {", "defset All"],
  ["  def InSet : C; def Second : C;", "def InSet"],
  ["}", "defset All"],
];

function madeOn({ ask, root }: ReturnType<typeof open>, line: number) {
  const { made } = ask("lineTarget", { file: root, line, withMade: true });
  if (!made) return "";
  return `${made.subject.kind} ${made.subject.name}${made.field ? `.${made.field}` : ""}${made.statement ? "+" : ""}`;
}

test.each(["\n", "\r\n"])("every line leads to what its statement made, with lines that end in %j", (end) => {
  const opened = open(LINES.map(([text]) => text).join(end));
  expect(LINES.map(([text], index) => [text, madeOn(opened, index + 1)])).toEqual(LINES);
  expect(() => madeOn(opened, LINES.length + 1)).toThrow("main.td ends before line 30");
});

test("a line of IR leads to the record that is written there", () => {
  const text = ["define void @f() {", "  ret void, !note !1", "}", "!0 = !{}", "!1 = !{!0}"].join("\n");
  const opened = open({ "a.ll": text });
  expect([1, 2, 4, 5].map((line) => madeOn(opened, line))).toEqual(["def @f", "def @f#1", "def !0", "def !1"]);
});
