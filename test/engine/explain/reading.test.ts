import { describe, expect, test } from "vitest";
import { ask, def, marked, open, stepsOf } from "./ask.ts";

/** As the window lists them: spelled for reading, and without those that are hidden. */
function shownSteps(database, name, field, path = []) {
  const steps = stepsOf(database, def(name), field, path, "short");
  return steps.map((step, index) => ({ ...step, path: [...path, index] })).filter(({ matters }) => matters);
}

const rowsOf = (database, field, choice = {}) =>
  ask(database, "stepRows", { record: def("a"), field, open: [], all: false, whole: false, ...choice });

describe("steps for reading", () => {
  test("bits go by slices, and only the written slice is marked", () => {
    const database = open("def a { bits<3> rd; bits<8> I; let I{7...5} = rd; let I{1...0} = 2; bits<8> H = 88; }");
    const last = shownSteps(database, "a", "I").findLast(({ kind }) => kind === "let");
    expect(marked(last.before)).toBe("{ rd{2-0}, 3 × ?, «2 × ?» }");
    expect(marked(last.after)).toBe("{ rd{2-0}, 3 × ?, «0b10» }");
    expect(marked(shownSteps(database, "a", "H").at(-1).after)).toBe("«0x58»");
  });

  test("arguments, pastes and instances read as they are written", () => {
    const database = open(`class F<string s, int n = 0> { string R = s; }
class C<string x> { string S = F<x # "b" # x, n = 1>.R; }
def a : C<"a">;`);
    const inherit = shownSteps(database, "a", "S").at(-1);
    expect(marked(inherit.before)).toBe('«F<x # "b" # x, n = 1>.R»');
  });

  test("an argument that is only handed on is hidden, and its last step leads through every level", () => {
    const database = open(`class A<int n> { int N = n; }
class B<int n> : A<n>;
multiclass M<int n> { def "" : B<n>; }
defm a : M<7>;`);
    const steps = shownSteps(database, "a", "N");
    expect(steps.map(({ kind }) => kind)).toEqual(["declare", "substitute"]);
    const [argument] = shownSteps(database, "a", "N", steps[1].path);
    expect(argument.links.map(({ location }) => location.line)).toEqual([2, 3, 4]);
  });

  test("a pass that hands an argument on is shown if something in it has to wait", () => {
    const database = open(`class R;
class A<int n> { list<R> L = [!cast<R>("late"), !cast<R>("r" # n)]; }
class B<int n> : A<n>;
def r1 : R; def late : R;
def a : B<1>;`);
    const inside = shownSteps(database, "a", "L").flatMap(({ path }) => shownSteps(database, "a", "L", path));
    expect(inside.filter(({ kind }) => kind === "waiting").map(({ title }) => title)).toContain("no record late yet");
  });

  test("a field of Class<args> opens into its own steps, where a !subst that does nothing is hidden", () => {
    const database = open(`class Strip<string s> { string R = !foldl(s, ["x", "y", "z"], t, cut, !subst(cut, "", t)); }
def a { string S = Strip<"axb">.R; }`);
    const inside = (step) => shownSteps(database, "a", "S", step.path);
    const call = inside(shownSteps(database, "a", "S").at(-1)).at(-1);
    expect(call.links[0]).toMatchObject({ kind: "field", field: "R", record: { anonymous: true } });
    const folds = inside(inside(call).at(-1)).filter(({ kind }) => kind === "fold");
    expect(folds.map(({ title }) => title)).toEqual(['!subst gives "ab"']);
  });

  test("a round that extends a long list shows its end", () => {
    const database = open("def a { int N = 200; list<int> L = !foldl([]<int>, !range(N), all, i, all # [i]); }");
    const inside = (step) => shownSteps(database, "a", "L", step.path);
    const round = inside(inside(shownSteps(database, "a", "L").at(-1)).at(-1)).at(-1);
    expect(marked(round.before)).toMatch(/^\[0, 1, .*….* 197, 198\]$/);
    expect(marked(round.after)).toMatch(/^\[0, 1, .*….* 198, «199»\]$/);
  });

  test.each([
    [58, false],
    [59, true],
  ])("a title ends in … only if something is left out: %i characters", (length, isCut) => {
    const text = "é".repeat(length);
    const database = open(`class C<string s> { string S = s; }\ndef a : C<"${text}">;`);
    const [{ title }] = shownSteps(database, "a", "S", shownSteps(database, "a", "S").at(-1).path);
    expect(title).toBe(`s = "${text}${isCut ? "…" : '"'}`);
  });

  test("the steps of an overridden write say so", () => {
    const database = open("class C<int n> { int N = n; }\ndef a : C<1> { let N = 2; }");
    const steps = shownSteps(database, "a", "N");
    expect(steps.map(({ kind, isOverridden }) => [kind, isOverridden])).toEqual([
      ["declare", true],
      ["inherit", true],
      ["let", false],
    ]);
  });
});

test("inputs are what the winning write took in, each at the line that gave it", () => {
  const database = open(`defvar Base = 100;
def other { int V = 20; }
class C<int used, int lost> { int Late = 0; int N = lost;
  let N = !add(Base, other.V, used, Late, Late); }
def a : C<3,
          9> {
  let Late = 4;
}`);
  const { inputs } = ask(database, "fieldInputs", { record: def("a"), field: "N" });
  expect(inputs.map(({ name, value, location, field }) => [name, value, location.line, field?.record.name])).toEqual([
    ["Base", "100", 1, undefined],
    ["other.V", "20", 2, "other"],
    ["used", "3", 5, undefined],
    ["Late", "4", 7, "a"],
  ]);
});

describe("the rows of the stepper", () => {
  const database = open("def a { int N = 100; list<int> L = !foreach(i, !range(N), !mul(i, 2)); }");
  const finish = rowsOf(database, "L").rows.at(-1);
  const fold = rowsOf(database, "L", { open: [finish.key] }).rows.at(-1);

  test("open only on request, and step into the first step that changes something", () => {
    expect(finish).toMatchObject({ kind: "finish", depth: 0, expanded: false });
    // The first round turns 0 into 0.
    expect(fold).toMatchObject({ depth: 1, hidden: 1, firstNested: { key: `${fold.key}.1` } });
  });

  test("list one page of a long fold, around the selected round", () => {
    const { rows, selected } = rowsOf(database, "L", { selected: `${fold.key}.50` });
    const rounds = rows.filter(({ kind }) => kind === "round");
    expect(selected.title).toBe("51 of 100: i = 50");
    expect(rounds.map(({ standsFor }) => standsFor ?? 1).reduce((sum, count) => sum + count)).toBe(99);
    expect([rounds[0].standsFor, rounds.at(-1).standsFor]).toEqual([40, 19]);
  });

  test("select nothing if the step is gone after an edit", () => {
    const { rows, selected } = rowsOf(database, "L", { selected: "77.1", open: ["77"] });
    expect([rows.length > 0, selected]).toEqual([true, undefined]);
  });
});

test("inputs say so when there are too many steps to search", () => {
  const inputsOf = (count) => {
    const database = open(`def a { int n = ${count}; list<int> v = !foreach(i, !range(n), !add(i, 1)); }`);
    return ask(database, "fieldInputs", { record: def("a"), field: "v" });
  };
  expect(inputsOf(10).isCut).toBe(false);
  expect(inputsOf(5000).isCut).toBe(true);
});
