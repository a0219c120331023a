import { inspect } from "node:util";
import { expect, test } from "vitest";
import type { Database } from "../../../engine/inspect/database.ts";
import type { TableGenContext } from "../../../engine/tablegen/index.ts";
import { describeCalculation } from "../../../engine/tablegen/inspect/console/answer.ts";
import { calculate } from "../../../engine/tablegen/inspect/console/calculate.ts";
import { completeExpression } from "../../../engine/tablegen/inspect/console/complete.ts";
import { Random, seeds } from "../tablegen/random.ts";
import { EditedLoad } from "../update/edited-load.ts";
import { edited } from "../update/edits.ts";
import { observe } from "../update/observe.ts";
import { TANGLE_START, tangledStatement } from "../update/tangle.ts";

const options = process.env.TDSCOPE_ROUNDS ? { timeout: 0 } : {};
const limits = { recursionDepth: 50, rounds: 200_000 };

/** Over the names of the tangle, so that it forms the very values that later edits do. */
function tangledExpression(random: Random): string {
  const def = () => random.pick(["a", "a", "b", "m_x", `r${random.below(40)}`, `anonymous_${random.below(6)}`]);
  const int = (): string =>
    random.oneOf(
      () => `${random.below(9)}`,
      () => random.pick(["g", "v", "n"]),
      () => `${def()}.v`,
      () => `W<${int()}>.v`,
      () => `H<W<n = ${int()}>>.held.v`,
      () => `!exists<A>("${def()}")`,
      () => `!size(!instances<${random.pick(["W", "A", "H"])}>())`,
      () => `!foldl(0, [1, 2], sum, fresh${random.below(3)}, !add(sum, W<sum>.v))`,
      () => `!div(1, ${int()})`,
    );
  return random.oneOf(
    int,
    () => `H<W<${int()}>>`,
    () => `C${random.below(9)}<${int()}>`,
    () => `[[!cast<bits<${random.between(5, 9)}>>(${int()})]]`,
    () => `(a ${def()}:$new, !instances<B>(), [K<>, Late<>])`,
    () => `!add(${int()},`,
  );
}

/** What no output shows, but a later update or question could stumble on. */
function innards({ context }: Database) {
  const { pools, clock, numbers, instances, expressions, symbols, sources, rounds, defs, failures } =
    context as TableGenContext;
  return {
    pools: pools.map(({ name, size, requests }) => [name, size, requests]),
    counts: [clock.now, clock.moment, numbers.count, instances.size, expressions.length, symbols.length, rounds],
    sources: [sources.files.length, sources.totalBytes],
    failures: [failures.records.size, failures.statements.length, failures.suspect],
    // These are copied part by part, so a new kind of part would be shared.
    copied: [{ ...numbers, values: undefined }, (context as TableGenContext).forms, failures, sources].map((each) =>
      inspect(each, { depth: 1, maxArrayLength: 0 }),
    ),
    references: defs.map(({ reference }) => reference?.id),
  };
}

function answerOf(database: Database, expression: string, name: string | undefined) {
  const inside = name === undefined ? undefined : ({ kind: name === "H" ? "class" : "def", name } as const);
  try {
    completeExpression(database, expression, expression.length, inside);
    return calculate(database, expression, inside, (each) => ({ ...describeCalculation(each), steps: each.steps(3) }));
  } catch (error) {
    if (error.constructor.name !== "QuestionError") throw error;
    return { result: undefined, added: [], refusal: error.message };
  }
}

test("expressions between edits change nothing, and give what they give on a fresh load", options, () => {
  const tally = { expressions: 0, values: 0, withInstances: 0, inPlace: 0, updates: 0 };
  for (const seed of seeds(40)) {
    const random = new Random(seed);
    const history = [{ "main.td": `${TANGLE_START.join("\n")}\ndefm m : M<1>;\ndef : H<W<2>>;\n`, "part.td": "" }];
    const load = new EditedLoad("main.td", history[0], { limits });
    for (let step = 0; step < 6; step++) {
      const fresh = load.fresh();
      const story = `seed ${seed}, step ${step}\n${load.files["main.td"]}`;
      const before = innards(load.database);
      for (const expression of random.several(4, 4, () => tangledExpression(random))) {
        const inside = random.pick([undefined, undefined, "a", "m_x", "H"]);
        const answer = answerOf(load.database, expression, inside);
        expect(answer, `${expression} in ${inside}, ${story}`).toEqual(answerOf(fresh, expression, inside));
        tally.expressions++;
        if (answer.result) tally.values++;
        if (answer.added.length > 0) tally.withInstances++;
      }
      expect(innards(load.database), story).toEqual(before);
      const observing = { seed: seed + step, explanations: 2 };
      expect(observe(load.database, observing), story).toEqual(observe(load.fresh(), observing));
      history.push(edited(history, random, () => tangledStatement(random)) as (typeof history)[0]);
      tally.updates++;
      if (load.update(history.at(-1))) tally.inPlace++;
    }
  }
  expect(tally.values / tally.expressions).toBeGreaterThan(0.2);
  expect(tally.withInstances / tally.expressions).toBeGreaterThan(0.1);
  expect(tally.inPlace / tally.updates).toBeGreaterThan(0.95);
});

test("an instance that an update has dropped has its place in the expression", () => {
  const start = "class W<int n> { int v = !div(1, n); }\n";
  const load = new EditedLoad("main.td", { "main.td": `${start}def a { W w = W<0>; }\n` });
  load.update({ "main.td": start });
  const { problems } = calculate(load.database, "[W<0>]", undefined, describeCalculation);
  expect(problems[0].location).toMatchObject({ file: "<expression>", column: 2 });
});
