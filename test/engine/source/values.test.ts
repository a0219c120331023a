import { expect, test } from "vitest";
import { plainText } from "../../../engine/inspect/browse/value-text.ts";
import { open } from "./open.ts";

const PROGRAM = `
class Unit<int cost> { int Cost = cost; }
def Fast : Unit<1>;
def Slow : Unit<7>;
// What runs.
class Base<int size, int twice = !mul(size, 2)> {
  // In bytes.
  int Size = size;
  int Twice = twice;
  int Cost = 100;
  string Label = NAME;
}
class Wide<int lanes, Unit unit> : Base<!mul(lanes, 4)> {
  defvar total = !add(lanes, unit.Cost);
  int Total = total;
  list<int> Costs = !foreach(i, [Fast], i.Cost);
}
multiclass Inner<int n, Unit u> {
  foreach i = [1, 2] in {
    defvar sum = !add(n, i);
    def NAME#_#i : Wide<sum, u>;
  }
}
multiclass Outer<int base> {
  foreach i = [10, 20] in
    defm x#i : Inner<!add(base, i), Slow>;
}
defm A : Outer<100>;
def Plain : Base<3, 5>;
def Holder { Base b = Base<6>; int k = Fast.Cost; }
foreach i = 5...6 in def Loop#i;
defvar global = [Fast, Slow];
deftype Sizes = list<int>;
`;

const { ask, at, database } = open(PROGRAM);
const info = (piece, name?, kind = "def") => ask("nameInfo", { at: at(piece), record: name && { kind, name } });
const facts = (piece, name?, kind?) =>
  info(piece, name, kind).facts.map(({ label, value }) => `${label}: ${plainText(value)}`);

// Ax20_2 is Outer<100> with i = 20, then Inner<120, Slow> with i = 2, so Wide<122, Slow> and Base<488>.
test.each([
  ["!add(^base, i)", ["in Ax20_2: 100"]],
  ["!add(base, ^i)", ["in Ax20_2: 20", "goes over: [10, 20]"]],
  ["!add(^n, i)", ["in Ax20_2: 120"]],
  ["!add(n, ^i)", ["in Ax20_2: 2", "goes over: [1, 2]"]],
  ["def ^NAME#", ['in Ax20_2: "Ax20"']],
  ["Wide<^sum", ["in Ax20_2: 122", "written as: !add(n, i)"]],
  ["Wide<int ^lanes", ["in Ax20_2: 122"]],
  ["Total = ^total", ["in Ax20_2: 129", "written as: !add(lanes, unit.Cost)"]],
  ["Size = ^size", ["in Ax20_2: 488"]],
  ["Twice = ^twice", ["in Ax20_2: 976", "default: !mul(Base:size, 2)"]],
  ["Label = ^NAME", ['in Ax20_2: "Ax20_2"']],
  ["int ^Size", ["in Ax20_2: 488", "in Base: Base:size"]],
])("%s in the selected def", (piece, expected) => {
  expect(facts(piece, "Ax20_2")).toEqual(expected);
});

test("a field after a dot is read from the record before the dot, not from the selected one", () => {
  expect(facts("unit.^Cost", "Ax20_2")).toEqual(["in Slow: 7", "in Unit: Unit:cost"]);
  expect(facts("Fast.^Cost", "Slow")).toEqual(["in Fast: 1", "in Unit: Unit:cost"]);
  expect(facts("unit.^Cost", "Slow")).toEqual(["in Unit: Unit:cost"]);
  expect(facts("i.^Cost", "Ax20_2")).toEqual(["in Unit: Unit:cost"]);
});

test("a record that does not come through a place has no value there", () => {
  expect(info("!add(^n, i)", "Plain")).toMatchObject({
    facts: [],
    hint: "Select a def that Inner made to see its value there.",
  });
  expect(facts("Loop#^i", "Ax20_2")).toEqual(["goes over: 5...6"]);
  expect(facts("Wide<^sum", "Loop5")).toEqual(["written as: !add(n, i)"]);
  expect(facts("{ int ^Cost", "Plain")).toEqual(["in Unit: Unit:cost"]);
  expect(facts("[Fast], ^i", "Ax20_2")).toEqual([]);
  expect(facts("Size = ^size", "NoSuchDef")).toEqual([]);
});

test("arguments have values in instances and in subclasses too", () => {
  const instance = database.model.defs.find((def) => database.model.isAnonymous(def));
  const name = database.model.nameOf(instance);
  expect(facts("Twice = ^twice", name)[0]).toBe(`in ${name}: 12`);
  expect(facts("Size = ^size", "Wide", "class")).toEqual(["in Wide: !mul(Wide:lanes, 4)"]);
});

test("a def shows its parents and the fields that differ from their defaults", () => {
  expect(facts("def ^Plain")).toEqual(["is a: Base", "Size: 3", "Twice: 5", 'Label: "Plain"']);
  expect(facts("def ^Loop#i", "Loop6")).toEqual(["as: Loop6", "made at: main.td:31"]);
  expect(info("def ^Loop#i").opens).toBeUndefined();
});

test("a name has its type, its comment and a place to open", () => {
  expect(info("Plain : ^Base")).toMatchObject({
    comment: "What runs.",
    opens: { subject: { kind: "class", name: "Base" } },
  });
  expect(facts("Plain : ^Base")).toEqual(["size: int", "twice: int = !mul(Base:size, 2)"]);
  expect(info("int ^Size", "Plain")).toMatchObject({
    type: "int",
    owner: "Base",
    comment: "In bytes.",
    opens: { subject: { name: "Plain" }, field: "Size" },
  });
  expect(info("^global")).toMatchObject({
    type: "list<Unit>",
    opens: { subject: { kind: "variable", name: "global" } },
  });
  expect(facts("^global")).toEqual(["value: [Fast, Slow]"]);
  expect(info("Wide<^sum").opens).toBeUndefined();
  expect(facts("^Sizes")).toEqual(["stands for: list<int>"]);
});

test("looking up values adds nothing to the context", () => {
  const { database, ask, linesOf } = open(PROGRAM);
  const sizes = () => [database.model.defs.length, ...database.context.pools.map((pool) => pool.size)];
  const before = sizes();
  const answers = linesOf("main.td").flatMap((text, index) =>
    [...text.matchAll(/\w+/g)].map((word) =>
      ask("nameInfo", {
        at: { file: "main.td", line: index + 1, character: word.index },
        record: { kind: "def", name: "Ax10_1" },
      }),
    ),
  );
  expect(answers.filter(Boolean).length).toBeGreaterThan(70);
  expect(sizes()).toEqual(before);
});
