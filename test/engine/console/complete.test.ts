import { expect, test } from "vitest";
import { completeExpression } from "../../../engine/tablegen/inspect/console/complete.ts";
import { EditedLoad } from "../update/edited-load.ts";

const { database } = new EditedLoad("main.td", {
  "main.td": `class Reg<int number, string alias = "r"> { int Num = number; string Alias = alias; }
class Pair<Reg low> { Reg Low = low; }
deftype Regs = list<Reg>;
defset list<Reg> Registers = { def R0 : Reg<0> { int Own = 1; } }
def P : Pair<Reg<7>>;
`,
});

/** The bar is the cursor. */
function complete(text: string, name?: string) {
  return completeExpression(database, text.replace("|", ""), text.indexOf("|"), name && { kind: "def", name });
}

test.each([
  ["!listc|", ["!listconcat("]],
  ["!ca|", ["!cast<", "!listconcat(", "!strconcat("]],
  ["!listc|(", ["!listconcat"]],
  ["R|", ["Registers", "Reg<", "R0", "Pair<"]],
  ["!cast<Re|", ["Regs", "Reg"]],
  ["R0.|", ["Num", "Alias", "Own"]],
  ['!add(1, !cast<Reg>("R" # 0).O|)', ["Own"]],
  ["(P P.Low.|", ["Num", "Alias"]],
  ["Pair<Reg<1>>.|", ["Low"]],
  ["Registers[0].N|", ["Num", "Own"]],
  ["!foreach(each, Registers, ea|", ["each"]],
  ['(P "é", !foreach(each, Registers, each.|', ["Num", "Alias"]],
  ["nothing.|", []],
  [".|", []],
  ['"R|', []],
  ["1 // R|", []],
  ["(P 1:$R|", []],
])("%s", (text, wanted) => {
  expect(
    complete(text)
      .suggestions.map((each) => each.text)
      .toSorted(),
  ).toEqual(wanted.toSorted());
});

test("inside a record: its fields, its arguments and NAME, the likeliest first", () => {
  expect(complete("N|", "R0").suggestions).toEqual([
    { text: "Num", detail: "field, int" },
    { text: "NAME", detail: "in scope" },
    { text: "number", detail: "in scope" },
    { text: "Own", detail: "field, int" },
  ]);
  expect(complete("low.A|", "P").suggestions).toEqual([{ text: "Alias", detail: "string" }]);
});

test("a class shows its arguments, also while they are typed", () => {
  expect(complete("Pai|r", undefined)).toEqual({
    start: 0,
    end: 4,
    suggestions: [{ text: "Pair<", detail: "class <Reg low>" }],
  });
  expect(complete("Pair<Reg<1, |").signature).toBe('Reg<int number, string alias = "r">');
  expect(complete("Pair<Reg<1>|").signature).toBe("Pair<Reg low>");
});
