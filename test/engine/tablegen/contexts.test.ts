import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { OPERATORS } from "../../../engine/tablegen/operators/index.ts";
import { casesIn } from "./cases.ts";
import { jsonOf, load, recordsOf } from "./evaluate.ts";
import { generateProgram } from "./generator/index.ts";
import { seeds } from "./random.ts";

const SOURCE = `class A<int n> { list<int> l = [n, 1]; string s = NAME # "x"; dag d = (? n:$a); bits<2> b = n; }
multiclass M { def x : A<1>; def : A<2> { A other = A<3>; } }
defm m : M;`;

function reachableFrom(root: object) {
  const found = new Set<object>([root]);
  for (const each of found) {
    if (ArrayBuffer.isView(each)) continue;
    const parts = each instanceof Map ? [...each].flat() : each instanceof Set ? [...each] : Object.values(each);
    for (const part of parts) if (typeof part === "object" && part !== null) found.add(part);
  }
  return found;
}

test("two live contexts share only frozen operators and empty arrays", () => {
  const [first, second] = [load(SOURCE), load(SOURCE)].map(reachableFrom);
  expect(first.size).toBeGreaterThan(200);
  const shared = [...first].filter((each) => second.has(each));
  const isConstant = (each: object) => (Array.isArray(each) ? each.length === 0 : Object.isFrozen(each));
  expect(shared.filter((each) => !isConstant(each))).toEqual([]);
  expect([...OPERATORS.values()].every(Object.isFrozen)).toBe(true);
});

test("a context refuses the values and types of another", () => {
  const [own, other] = [load(SOURCE), load(SOURCE)];
  expect(own.values.list([own.values.int(1)], own.types.int)).toBe(own.values.list([own.values.int(1)], own.types.int));
  // The two have the same ids, and `[1, 1]` is in both pools already.
  const one = other.values.int(1);
  expect(() => own.values.list([one, one], own.types.int)).toThrow("another context");
  expect(() => own.values.list([other.values.int(77)], own.types.int)).toThrow("another context");
  expect(() => own.values.list([], other.types.int)).toThrow("another context");
});

test("a load in the middle of another changes neither", () => {
  const alone = recordsOf(load(SOURCE));
  const inner: string[] = [];
  const outer = load(`def before;\ninclude "part.td"`, {
    files: { "part.td": SOURCE },
    onProgress: () => inner.push(recordsOf(load(SOURCE))),
  });
  expect(inner).toEqual([alone, alone]);
  expect(recordsOf(outer).replace("def before {\n}\n", "")).toBe(alone);
});

test("a dropped context is collected, with its values and records", async () => {
  const watch = (source: string) => {
    const context = load(source);
    jsonOf(context);
    return [context, context.values.int(1), context.types.int, ...context.defs].map((each) => new WeakRef(each));
  };
  const watched = [SOURCE, ...casesIn("accept").map(({ source }) => source), "def a : Missing;"].flatMap(watch);
  await setImmediate();
  gc!();
  expect(watched.filter((reference) => reference.deref() !== undefined)).toHaveLength(0);
});

test("generated programs give the same output without shortcuts", () => {
  for (const seed of seeds(100)) {
    const [fast, plain] = [true, false].map((shortcuts) => load(generateProgram(seed), { shortcuts }));
    expect(recordsOf(plain), `seed ${seed}`).toBe(recordsOf(fast));
    expect(plain.diagnostics.all, `seed ${seed}`).toEqual(fast.diagnostics.all);
  }
});
