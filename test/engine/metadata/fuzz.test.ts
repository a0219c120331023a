import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { explainNode } from "../../../engine/metadata/inspect/explain.ts";
import { neighbourhood } from "../../../engine/metadata/inspect/neighbourhood.ts";
import { moduleUses } from "../../../engine/metadata/inspect/uses.ts";
import type { MetadataContext } from "../../../engine/metadata/index.ts";
import { Random, randomGraph } from "./generate.ts";
import { CASES, load, open, printed } from "./load.ts";

const RUNS = Number(process.env.TDSCOPE_FUZZ_RUNS ?? 3_000);
const SEED = Number(process.env.TDSCOPE_SEED ?? 22);

const SAMPLES = readdirSync(CASES).map((name) => readFileSync(join(CASES, name), "latin1"));
const TOKEN = /"[^"\n]*"|[!%@#]?[-\w.]+:?|[^]/g;
const ODD = [
  "\0",
  "\xff",
  "-1",
  "99999999999999999999999",
  "u0x",
  "!DINew(",
  "extra:",
  "distinct",
  "null",
  "/*",
  "|",
  "*",
];

function mutate(random: Random) {
  const sample = random.below(4) === 0 ? randomGraph(random.below(1e6)) : random.pick(SAMPLES);
  const tokens: string[] = sample.match(TOKEN)!;
  for (let edits = 1 + random.below(3); edits > 0; edits--) {
    const at = random.below(tokens.length);
    const other = random.below(tokens.length);
    const alike = tokens.filter((token) => token[0] === tokens[at][0]);
    random.pick([
      () => tokens.splice(at, 1 + random.below(3), " "),
      () => tokens.splice(at, 0, ...tokens.slice(other, other + 1 + random.below(20))),
      () => tokens.splice(at, random.below(2), random.pick(ODD)),
      () => tokens.splice(at, 1, random.pick(alike)),
      () => tokens.splice(at, 1, random.pick(alike)),
      () => tokens.splice(at + 1),
    ])();
  }
  return Buffer.from(tokens.join(""), "latin1");
}

/** Returns whether it loaded without an error. */
function exercise(input: Buffer, random: Random) {
  const database = open(input);
  const { model } = database;
  const context = database.context as MetadataContext;
  for (const { position } of context.sources.files.length > 0 ? context.diagnostics.all : []) {
    if (!(position >= 1 && position <= context.sources.totalBytes)) throw new Error(`an error is at ${position}`);
  }
  for (const def of model.defs) {
    model.labelOf(def);
    for (const value of model.valuesOf(def)) model.shapeOf(value);
  }
  for (const pool of context.pools) pool.describe(0, 3);
  if (model.defs.length > 0) {
    const name = model.nameOf(random.pick(model.defs));
    explainNode(database, name);
    neighbourhood(database, { name, isWide: true });
    moduleUses(database, { name, start: 0, count: 5 });
  }
  if (context.diagnostics.errorCount > 0) return false;
  expect(load(printed(context)).diagnostics.all.filter(({ severity }) => severity === "error")).toEqual([]);
  return true;
}

test("every mutated module ends in nodes or a located diagnostic, and can be browsed", { timeout: RUNS * 50 }, () => {
  let accepted = 0;
  for (let run = 0; run < RUNS; run++) {
    const random = new Random(SEED * 1_000_003 + run);
    const input = mutate(random);
    try {
      accepted += Number(exercise(input, random));
    } catch (cause) {
      throw new Error(`run ${run} of seed ${SEED} failed on:\n${input.toString("latin1")}`, { cause });
    }
  }
  // Mutations that are all rejected, or all harmless, would test little.
  expect(accepted).toBeGreaterThan(RUNS * 0.2);
  expect(accepted).toBeLessThan(RUNS * 0.8);
});
