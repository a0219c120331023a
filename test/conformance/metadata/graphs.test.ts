import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fieldPairs, isNewer, randomGraph } from "../../engine/metadata/generate.ts";
import { CASES, moduleOf, records, rootsOf } from "../../engine/metadata/load.ts";
import { freesTooEarly } from "./reference-faults.ts";
import { countNodes, expectAgreement, roundTrip, SEED } from "./reference.ts";

const BATCHES = Number(process.env.TDSCOPE_GRAPH_BATCHES ?? 20);
const GRAPHS_IN_A_BATCH = 100;

/** Random fields make no sense as debug information, which has no bearing on uniquing. */
const UNVERIFIED = ["-disable-verify"];

test.each(readdirSync(CASES).filter((name) => name.endsWith(".ll")))("%s", (name) => {
  expectAgreement(readFileSync(join(CASES, name), "utf8"));
});

test.each(Array.from({ length: BATCHES }, (_, batch) => (SEED * 1000 + batch) * GRAPHS_IN_A_BATCH))(
  "random graphs from seed %i",
  (seed) => {
    const graphs = Array.from({ length: GRAPHS_IN_A_BATCH }, (_, index) => randomGraph(seed + index, index * 100));
    const module = graphs.filter((graph) => !freesTooEarly(graph));
    expect(module.length).toBeGreaterThan(GRAPHS_IN_A_BATCH * 0.9);
    const { ours } = expectAgreement(module.join(""), UNVERIFIED);
    expect(countNodes(ours)).toBeLessThan(countNodes(module.join("")));
  },
);

const pairs = fieldPairs().filter(({ kind, field }) => !isNewer(kind, field));

test.each([...new Set(pairs.map(({ kind }) => kind.name))])("%s: pairs that differ in one field", (name) => {
  const nodes = pairs.filter(({ kind }) => kind.name === name).flatMap(({ without, pair }) => [without, ...pair]);
  const module = moduleOf(nodes);
  const twinsIn = (text: string) => rootsOf(text).map((root, _, roots) => nodes[roots.indexOf(root)]);
  expect(twinsIn(records(module))).toEqual(twinsIn(roundTrip(module, UNVERIFIED)));
  expectAgreement(module, UNVERIFIED);
});
