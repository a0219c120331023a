import { expect, test } from "vitest";
import { runCli } from "../cli/run-cli.ts";
import { reportOf } from "../tablegen/evaluate.ts";
import { Random, seeds } from "../tablegen/random.ts";
import { ask, def, open, stepsOf } from "./ask.ts";

const SHARED = `class Width<int n> { int bytes = !div(n, 8); }
class Load<Width w> { int size = w.bytes; Width kept = w; }
def First : Load<Width<32>>;
def Second : Load<Width<32>>;
def Third : Load<Width<
  32>>;
class Sized<int bits_> { int size = Width<bits_>.bytes; }
def Fourth : Sized<32>;
`;

const explain = async (...args) => (await runCli(["explain", "-", ...args], SHARED)).stdout;

test("an argument of a shared instance is passed where this record passed it", async () => {
  const text = await explain("Second.size", "Second.kept", "--all");
  expect(text).toMatch(/n = 32, passed to Width {2}\(\S+:4\)/);
  expect(text).toMatch(/Second.kept = Width<32> \(anonymous_0\), at \S+:4/);
  expect(text).not.toMatch(/:3\b/);
  expect(await explain("Second.size", "--json")).not.toMatch(/"line": ?3\b/);
});

test("the line is that of the argument, not of the class's name", async () => {
  expect(await explain("Third.size")).toMatch(/n = 32, passed to Width {2}\(\S+:6\)/);
});

test("an argument that a class hands to an instance is followed out to the record", async () => {
  expect(await explain("Fourth.size")).toMatch(/n = 32, passed to Width {2}\(\S+:7\)\n +32 comes from {2}\(\S+:8\)/);
});

test("the instance alone, or by a way that a reload has cut, is explained by its first use", () => {
  const [, { field }] = ask(open(SHARED), "fieldInputs", { record: def("Second"), field: "size" }).inputs;
  const lineIn = (text, record) => ask(open(text), "recordOrigin", { record }).entries[0].location.line;
  expect(lineIn(SHARED, field.record)).toBe(4);
  expect(lineIn(SHARED.replace("def Second", "\ndef Second"), field.record)).toBe(5);
  expect(lineIn(SHARED, def("anonymous_0"))).toBe(3);
  expect(lineIn(SHARED.replace("Second", "Renamed"), field.record)).toBe(3);
  expect(lineIn(SHARED, { ...field.record, via: "[nonsense" })).toBe(3);
});

const LIBRARY = [
  "def op;",
  "class Width<int n> { int bytes = !div(n, 8); }",
  "class Box<Width w> { Width held = w; list<Width> all = [w]; int bytes = w.bytes; int again = held.bytes; }",
  "class Maker<int n, Width w = Width<n>> { Width made = w; Width twice = Box<Width<n>>.held; }",
  "class Load<Width w> { int size = w.bytes; }",
  "multiclass Loads<Width w> { def NAME : Load<w>; }",
  "multiclass Sizes<int n> { def NAME : Load<Width<n>>; }",
  "multiclass Each<list<Width> ws> { foreach w = ws in def NAME : Load<w>; }",
  "multiclass Heir<Width w> : Loads<w>;",
];

/** Lines that end in the def `name`. One seed gives every name the same instances. */
function userOf(seed: number, name: string) {
  const random = new Random(seed);
  const lines: string[] = [];
  const declare = (statement: (fresh: string) => string) => {
    const fresh = `${name}${lines.length}`;
    lines.push(statement(fresh));
    return fresh;
  };
  const defvar = (value: string) => declare((fresh) => `defvar ${fresh} = ${value};`);
  const width = (depth: number): string => {
    if (depth === 0) return random.pick(["Width<32>", "Width<n = 32>", "Maker<32>.made", "Maker<32>.twice"]);
    const inner = width(depth - 1);
    return random.oneOf(
      () => `Box<${inner}>.held`,
      () => `Box<${inner}>.all[0]`,
      () => `!head(!listconcat([${inner}], []<Width>))`,
      () => `!if(1, ${inner}, ?)`,
      () => `!cond(0: ?, 1: ${inner})`,
      () => `!getdagarg<Width>(!con((op), (op ${inner})), 0)`,
      () => `${defvar(`!foreach(v, [${inner}], Box<v>.held)`)}[0]`,
      () => `${defvar(`!filter(v, [${inner}], v.bytes)`)}[0]`,
      () => `!cast<Width>(${inner})`,
      () => `Maker<8, ${inner}>.made`,
      () => `Width<!mul(Box<${inner}>.again, 8)>`,
      () => defvar(inner),
      () => `${declare((fresh) => `def ${fresh} : Box<${inner}>;`)}.held`,
      () => `${declare((fresh) => `def ${fresh} { list<list<Width>> l = [[${inner}]]; }`)}.l[0][0]`,
      () => `${declare((fresh) => `class ${fresh}<Width w = ${inner}> : Box<w>;`)}<>.held`,
    );
  };
  const value = width(random.between(0, 3));
  const last = random.pick([
    `def ${name} : Load<${value}>;`,
    `def ${name} { int size = Box<${value}>.held.bytes; }`,
    `def ${name} { Width w; int size = w.bytes; let w = ${value}; }`,
    `let held = ${value} in def ${name} : Box<Width<8>> { int size = held.bytes; }`,
    `defm ${name} : Loads<${value}>;`,
    `defm ${name} : Heir<${value}>;`,
    `defm ${name} : Each<[${value}]>;`,
    `defm ${name} : Sizes<!mul(Box<${value}>.bytes, 8)>;`,
    `foreach w = [${value}] in def ${name} : Load<w>;`,
    `foreach i = [32] in foreach w = [Width<i>] in def ${name} : Load<w>;`,
    `foreach l = [[${value}]] in foreach w = l in def ${name} : Load<w>;`,
    `foreach i = [32] in def ${name} : Load<Width<i>>;`,
  ]);
  return [...lines, last];
}

/** Every line that an explanation names, also in those that its links lead to. */
function linesFrom(database, record, field, hops, found = { lines: new Set<number>(), passed: 0 }) {
  const links = new Map();
  const collect = (answer) =>
    JSON.stringify(answer, (key, value) => {
      if (key === "line") found.lines.add(value);
      if (value?.anonymous) found.lines.add(Number(/:(\d+)$/.exec(value.label)[1]));
      if (value?.anonymous) links.set(value.via, [value, database.model.fieldsOf(database.model.findDef(value.name))]);
      if (key === "label" && /^n = \d+, passed to Width/.test(value)) found.passed++;
      return value;
    });
  for (const question of ["fieldWrites", "fieldInputs", "recordOrigin", "recordTimeline"])
    collect(ask(database, question, { record, field }));
  const { events } = ask(database, "recordTimeline", { record });
  collect(ask(database, "recordSnapshot", { record, event: events.length - 1 }));
  const paths = [[]];
  for (const path of paths) {
    const steps = stepsOf(database, record, field, path, "short");
    collect(steps);
    steps.forEach((step, index) => step.nestedCount > 0 && paths.push([...path, index]));
  }
  // The first and the last are enough to try each kind of link over all the seeds.
  const followed = hops > 0 ? [...links.values()].filter((_, index) => index % (links.size - 1 || 1) === 0) : [];
  for (const [instance, fields] of followed) linesFrom(database, instance, fields[0].name, hops - 1, found);
  return found;
}

test("no explanation leads to a line of another record that uses the same instances", () => {
  for (const seed of seeds(80)) {
    const [first, second] = [userOf(seed, "First"), userOf(seed, "Second")];
    const text = [...LIBRARY, ...first, ...second].join("\n");
    const database = open(text);
    expect(reportOf(database.context), text).toEqual([]);
    const { lines, passed } = linesFrom(database, def("Second"), "size", 2);
    const isOfFirst = (line) => line > LIBRARY.length && line <= LIBRARY.length + first.length;
    expect([...lines].filter(isOfFirst), text).toEqual([]);
    expect(passed, text).toBeGreaterThan(0);
  }
});
