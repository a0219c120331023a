import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { placeOf } from "../../engine/tablegen/evaluate.ts";
import { Random, SEED, seeds } from "../../engine/tablegen/random.ts";
import { runReference } from "../tablegen/reference.ts";
import { chosenRoots, type Root } from "../tablegen/roots.ts";
import { SlippedRoot } from "./slipped-root.ts";
import { SLIP_KINDS, type Slip } from "./slips.ts";

const SMALL_ROOTS = /Sparc\.td$|ArithOps\.td$/;
/** The text may still parse after these, and then says something else. */
const MOVES_A_BLOCKS_END = /^(missing|extra) (\{|\}|\}\])$/;
const FAR_APART = 3_000;

const scratch = mkdtempSync(join(tmpdir(), "tdscope-slips-"));
afterAll(() => rmSync(scratch, { recursive: true }));

/** As `File.td:line:column`. The reference reads copies of the root's own files, which hide the others. */
function firstErrorOfReference({ tree, path, includeDirs }: Root, texts: Record<string, string>) {
  for (const [name, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(scratch, relative(tree, name))), { recursive: true });
    writeFileSync(join(scratch, relative(tree, name)), text, "latin1");
  }
  const folders = [scratch, tree].flatMap((top) => includeDirs.map((folder) => `-I${join(top, folder)}`));
  const { stderr } = runReference([...folders, "--null-backend", join(scratch, path)], { timeout: 120_000 });
  return /([^/\n]+:\d+:\d+): error: /.exec(stderr)?.[1];
}

const roots = chosenRoots();
const small = roots.filter(({ name }) => SMALL_ROOTS.test(name));

describe.for(small.length > 0 ? small : roots.slice(0, 1))("slips in $name", (root) => {
  const load = new SlippedRoot(root);
  const byKind = SLIP_KINDS.map((kind) => load.slips.filter((slip) => slip.kind === kind)).filter(
    (all) => all.length > 0,
  );
  const sample = seeds(2).flatMap((seed) => byKind.map((all, index) => new Random(seed * 100 + index).pick(all)));
  const placesWith = (...slips: Slip[]) =>
    load.make(...slips).map(({ position }) => basename(placeOf(load.context, position)));

  test("one gives at most one error, costs only what that accounts for, and changes no def that is made", () => {
    let failedCount = 0;
    for (const slip of sample) {
      const places = placesWith(slip);
      if (places.length === 0) continue;
      failedCount++;
      const strange = MOVES_A_BLOCKS_END.test(slip.kind) ? [] : load.strangeDefs();
      const found = { further: places.slice(1), strange, unexplained: load.unexplainedDefs() };
      expect.soft(found, load.describe(slip)).toEqual({ further: [], strange: [], unexplained: [] });
    }
    expect(failedCount).toBeGreaterThan(0.8 * sample.length);
  });

  test("the error is at the reference's place", () => {
    for (const slip of sample.filter((_, index) => index % 5 === 0))
      expect.soft(placesWith(slip)[0], load.describe(slip)).toBe(firstErrorOfReference(root, load.textsWith([slip])));
  });

  test("three in statements that nothing needs give each its own", () => {
    const random = new Random(SEED);
    const alone = sample.flatMap((slip) => {
      const [place] = placesWith(slip);
      const { statements, lostText } = load.context.failures;
      const isLocal = statements.length === 1 && !lostText && !MOVES_A_BLOCKS_END.test(slip.kind);
      return isLocal ? [{ slip, place }] : [];
    });
    expect(alone.length).toBeGreaterThan(10);
    for (let round = 0; round < sample.length / 5; round++) {
      const chosen = [random.pick(alone), random.pick(alone), random.pick(alone)].filter(({ slip }, index, all) =>
        all
          .slice(0, index)
          .every(({ slip: other }) => other.path !== slip.path || Math.abs(other.start - slip.start) > FAR_APART),
      );
      const slips = chosen.map(({ slip }) => slip);
      expect
        .soft(placesWith(...slips).sort(), slips.map((slip) => load.describe(slip)).join(", "))
        .toEqual(chosen.map(({ place }) => place).sort());
    }
  });
});
