import { describe, expect, test } from "vitest";
import { diffSnapshots } from "../../../engine/inspect/compare/diff.ts";
import { finish } from "../../../engine/inspect/database.ts";
import { diff, linesOf, NO_OPTIONS, snapshotOf } from "../../engine/compare/diff.ts";
import { randomGraph, withClones } from "../../engine/metadata/generate.ts";
import { Random, seeds } from "../../engine/tablegen/random.ts";
import { clang, roundTrip } from "../metadata/reference.ts";
import { C_SOURCE } from "../metadata/sources.ts";

/** Each is made at one of the places where its pattern matches. */
const MUTATIONS: [RegExp, string][] = [
  [/,? ![\w.]+ !\d+/g, ""],
  [/(![\w.]+ )(!\d+)(.*\n.*?\1)(!\d+)/g, "$1$4$3$2"],
  [/(?<=[ {(]!\d*)\d(?=[,)}\n])/g, "3"],
  [/(?<=#dbg_\w+\(\w+ )%\d+/g, "poison"],
  [/(?<=DIArgList\()(.*?), (.*?)\)/g, "$2, $1)"],
  [/!DIExpression\(\)/g, "!DIExpression(DW_OP_deref)"],
  [/^ +#dbg_.*\n/gm, ""],
  [/^( +#dbg_.*\n)( .*\n)/gm, "$2$1"],
  [/(?<== )distinct /g, ""],
  [/(?<=^!\d+ = )!/gm, "distinct !"],
  [/(?<=\{)(!\d+), (!\d+)/g, "$2, $1"],
  [/(?<=line: |column: |size: |align |i32 )\d+/g, "2"],
  [/(?<=: |!)"\w/g, '"\\FE'],
  [/^![a-z].*\n/gm, ""],
  [/ (nsw|nounwind|noundef|inbounds)\b/g, ""],
  [/(?<=ptr )%\d+(?=,)/g, "%0"],
];

/** `llvm-dis` numbers everything afresh. Nothing if the reference refuses the module. */
function referenceView(module: string) {
  try {
    return roundTrip(module, ["-disable-verify"]).replace(/ *; preds = .*/g, "");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") throw error;
    return undefined;
  }
}

const files = (module: string) => ({ "/m.ll": module });

function mutate(module: string, random: Random, [pattern, replacement] = random.pick(MUTATIONS)) {
  const places = [...module.matchAll(pattern)];
  const once = new RegExp(pattern, "my");
  once.lastIndex = places.length > 0 ? random.pick(places).index : 0;
  return module.replace(once, replacement);
}

/** Other numbers for nodes and attribute groups, and other comments and spaces. */
function respelled(module: string, random: Random) {
  const shift = random.between(1, 9);
  return module.replace(/"[^"]*"|;.*|([!#])(\d+)|(,)/gm, (text, sigil, number, comma) => {
    if (comma) return random.pick([",", ",", " , ", ",\n", ", ; !0 = !{\n"]);
    if (sigil === "!") return `!${(Number(number) * 7919 + shift) % 100_003}`;
    return sigil === "#" ? `#${Number(number) + shift}` : text;
  });
}

describe.each(["-O0", "-O2"])("Clang's output at %s", async (level) => {
  const module = clang(C_SOURCE, "-xc", level);
  const view = referenceView(module);
  const before = await snapshotOf(files(module));
  const changes = async (edited: string) =>
    linesOf(finish(diffSnapshots(before, await snapshotOf(files(edited)), NO_OPTIONS)));

  test("whenever a mutation changes the reference's output, diff says something", async () => {
    let differing = 0;
    for (const seed of seeds(4 * MUTATIONS.length)) {
      const mutant = mutate(module, new Random(seed), MUTATIONS[seed % MUTATIONS.length]);
      const mutantView = referenceView(mutant);
      if (mutantView === undefined || mutantView === view) continue;
      differing++;
      expect(await changes(mutant), `seed ${seed}`).not.toEqual([]);
    }
    expect(differing).toBeGreaterThan(2 * MUTATIONS.length);
  });

  test("what the reference reads as the same module is no change", async () => {
    for (const seed of seeds(4)) {
      const edited = respelled(seed % 2 === 0 ? module : withClones(module, seed), new Random(seed));
      expect(referenceView(edited) === view, `seed ${seed}`).toBe(true);
      expect(await changes(edited), `seed ${seed}`).toEqual([]);
    }
    expect(await changes(view!)).toEqual([]);
  });

  test("one more instruction is one change, though the reference renumbers all after it", async () => {
    const start = module.search(/^define .*@walk\(/m);
    const end = module.indexOf("\n}", start);
    const code = module.slice(start, end);
    for (const seed of seeds(4)) {
      const [, digits] = new Random(seed).pick([...code.matchAll(/%(\d+) = (?:load|add|call) /g)]);
      const number = Number(digits);
      const shift = (text: string) =>
        text.replace(/(?<=%)\d+|^\d+(?=:)/gm, (other) => String(Number(other) + (Number(other) >= number ? 1 : 0)));
      const shifted =
        module.slice(0, start).replace(/blockaddress\(.*?\)/g, shift) +
        shift(code).replace(`%${number + 1} =`, `%${number} = add i32 1, 2\n$&`) +
        module.slice(end);
      expect(referenceView(shifted), `seed ${seed}`).toBeDefined();
      expect(await changes(shifted), `seed ${seed}`).toEqual([expect.stringMatching(/^added instruction/)]);
    }
  });
});

test("in graphs with twins and cycles, diff says something whenever the reference's output changes", async () => {
  let differing = 0;
  for (const seed of seeds(60)) {
    const module = randomGraph(seed);
    const random = new Random(seed);
    const mutant = mutate(module, random, MUTATIONS[random.pick([2, 2, 8, 9, 10])]);
    const [view, mutantView] = [module, mutant].map(referenceView);
    if (view === undefined || mutantView === undefined || view === mutantView) continue;
    differing++;
    expect(await diff(files(module), files(mutant)), `seed ${seed}`).not.toEqual([]);
  }
  expect(differing).toBeGreaterThan(20);
});
