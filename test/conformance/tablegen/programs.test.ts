import { expect, test } from "vitest";
import { generateProgram } from "../../engine/tablegen/generator/index.ts";
import { mutant } from "../../engine/tablegen/mutate.ts";
import { probeFiles, readProbes } from "../../engine/tablegen/probes.ts";
import { seeds } from "../../engine/tablegen/random.ts";
import { compare } from "./compare.ts";
import { operandProgram } from "./operand-matrix.ts";

/** The most programs that may go uncompared, because the reference crashes or a difference is known. */
const MOST_EXCUSED = 0.1;

/** The shares that are asked for keep a generator from passing by writing only nonsense. */
function expectAgreement(sources: string[], least: { accepted: number; rejected?: number }) {
  const results = sources.map((source) => compare(source, { json: true }));
  expect(results.filter(({ kind }) => kind === "different").slice(0, 5)).toEqual([]);
  const share = (wanted: string) => results.filter(({ kind }) => kind === wanted).length / results.length;
  for (const [kind, wanted] of Object.entries(least)) expect(share(kind), kind).toBeGreaterThanOrEqual(wanted);
  expect(share("crashed") + share("known")).toBeLessThanOrEqual(MOST_EXCUSED);
}

// A longer search has no deadline.
const options = process.env.TDSCOPE_ROUNDS ? { timeout: 0 } : {};

test("well-typed programs", options, () => {
  expectAgreement(seeds(200).map(generateProgram), { accepted: 0.9 });
});

test("operators with operands of any type", options, () => {
  expectAgreement(seeds(600).map(operandProgram), { accepted: 0.25, rejected: 0.4 });
});

test("mutated cases", options, () => {
  expectAgreement(seeds(500).map(mutant), { accepted: 0.1, rejected: 0.5 });
});

test("the probes that load, as JSON too", () => {
  const loading = probeFiles()
    .flatMap(readProbes)
    .filter(({ reference, ours }) => ours.length === 0 && !reference.at(-1)?.endsWith(": error"));
  expectAgreement(
    loading.map(({ source }) => source),
    { accepted: 0.99 },
  );
});
