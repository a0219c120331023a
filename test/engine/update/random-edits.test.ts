import { expect, test } from "vitest";
import { markState, takeSnapshot, type EarlierState, type Snapshot } from "../../../engine/inspect/compare/index.ts";
import type { TableGenContext } from "../../../engine/tablegen/index.ts";
import { finish, type Database } from "../../../engine/inspect/database.ts";
import { casesIn } from "../tablegen/cases.ts";
import { generateProgram } from "../tablegen/generator/index.ts";
import { Random, seeds } from "../tablegen/random.ts";
import { EditedLoad, type Texts } from "./edited-load.ts";
import { edited } from "./edits.ts";
import { observe, observeChanges } from "./observe.ts";
import { TANGLE_START, tangledStatement } from "./tangle.ts";

const options = process.env.TDSCOPE_ROUNDS ? { timeout: 0 } : {};
// An edit can make a recursion endless, and how far that gets depends on the stack.
const limits = { recursionDepth: 50, rounds: 200_000 };

/** One whose name a def has taken. It is no def, the reference crashes on it, and no list of changes is the right one. */
function hasHiddenInstance({ context, model }: Database) {
  return [...(context as TableGenContext).instances.values()].some((instance) => !model.defs.includes(instance));
}

/** The tally keeps the test from passing by loading afresh, or by only ever seeing broken files. */
function followEdits(
  count: number,
  start: (random: Random) => Texts,
  newLine: (random: Random, lines: string[]) => string,
) {
  const tally = { updates: 0, freshLoads: 0, withoutErrors: 0, withHiddenInstance: 0, statements: 0, evaluated: 0 };
  for (const seed of seeds(count)) {
    const random = new Random(seed);
    const history = [start(random)];
    const load = new EditedLoad("main.td", history[0], { limits });
    const states: [EarlierState, Snapshot][] = [];
    let fresh = load.fresh();
    let hidesInstance = hasHiddenInstance(fresh);
    for (let step = 0; step < 8; step++) {
      history.push(edited(history, random, (lines) => newLine(random, lines)));
      states.push([markState(load.database), finish(takeSnapshot(fresh))]);
      const counts = load.update(history.at(-1));
      fresh = load.fresh();
      const observing = { seed: seed + step, explanations: 3 };
      const story = `seed ${seed}, from\n${Object.entries(history.at(-2)).join("\n")}\nto\n${Object.entries(load.files).join("\n")}`;
      const seen = observe(load.database, observing);
      expect(seen, story).toEqual({ ...observe(fresh, observing), mismatches: [] });
      const [earlier, snapshot] = random.chance(50) ? states.at(-1) : random.pick(states);
      const since = `${story}\nsince step ${states.findIndex(([each]) => each === earlier)}`;
      hidesInstance ||= hasHiddenInstance(fresh);
      if (hidesInstance) tally.withHiddenInstance++;
      else expect(observeChanges(earlier, load.database), since).toEqual(observeChanges(snapshot, fresh));
      tally.updates++;
      if (!counts) tally.freshLoads++;
      if (load.database.context.diagnostics.errorCount === 0) tally.withoutErrors++;
      tally.statements += counts?.statements ?? 0;
      tally.evaluated += counts?.evaluated ?? 0;
    }
  }
  expect(tally.freshLoads / tally.updates).toBeLessThan(0.02);
  expect(tally.evaluated / tally.statements).toBeLessThan(0.6);
  expect(tally.withHiddenInstance / tally.updates).toBeLessThan(0.2);
  return tally.withoutErrors / tally.updates;
}

const copyOfLine = (random: Random, lines: string[]) => random.pick(lines).replace(/^(def \w+)/, "$1_copy");

test("edits of the cases", options, () => {
  const cases = casesIn("accept");
  const good = followEdits(60, (random) => ({ "main.td": random.pick(cases).source }), copyOfLine);
  expect(good).toBeGreaterThan(0.2);
});

test("edits of generated programs", options, () => {
  const good = followEdits(25, (random) => ({ "main.td": generateProgram(random.below(1e6)) }), copyOfLine);
  expect(good).toBeGreaterThan(0.15);
});

function tangle(random: Random) {
  const files = { "main.td": `${TANGLE_START.join("\n")}\n`, "part.td": `${tangledStatement(random)}\n` };
  // Most statements are kept only if they load, or few programs would get far.
  for (let tries = 0; tries < 40; tries++) {
    const longer = { ...files, "main.td": `${files["main.td"]}${tangledStatement(random)}\n` };
    const { diagnostics } = new EditedLoad("main.td", longer, { limits }).database.context;
    if (diagnostics.errorCount === 0) Object.assign(files, longer);
  }
  return files;
}

test("edits of statements that depend on each other in every way", options, () => {
  expect(followEdits(100, tangle, tangledStatement)).toBeGreaterThan(0.2);
});

test("edits of files that include one another between their statements", options, () => {
  const start = (random: Random) => {
    const files: Texts = tangle(random);
    for (let part = 0; part < 5; part++) {
      const path = random.pick(Object.keys(files));
      const lines = files[path].split("\n");
      const taken = lines.splice(random.below(lines.length), random.between(2, 12), `include "inner${part}.td"`);
      Object.assign(files, { [path]: lines.join("\n"), [`inner${part}.td`]: `${taken.join("\n")}\n` });
    }
    return files;
  };
  expect(followEdits(30, start, tangledStatement)).toBeGreaterThan(0.2);
});
