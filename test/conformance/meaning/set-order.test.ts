import fc from "fast-check";
import { expect, test } from "vitest";
import { recordsOf, setsOf } from "../../../engine/tablegen/inspect/meaning/records.ts";
import { memberName } from "../../../engine/tablegen/inspect/sets/member.ts";
import { BASE } from "../../engine/meaning/target.ts";
import { databaseOf } from "../../engine/table/databases.ts";
import { runReference } from "../tablegen/reference.ts";

const between = (min: number, max: number) => fc.integer({ min, max });
const dag = (...parts: fc.Arbitrary<string | number>[]) =>
  fc.tuple(...parts).map(([operator, ...operands]) => `(${operator} ${operands.join(", ")})`);

const { expression } = fc.letrec<{ expression: string; operand: string }>((tie) => {
  const [operand, oneOf] = [tie("operand"), fc.constantFrom];
  const sequence = dag(oneOf("sequence"), oneOf('"e%u"', '"h%02x"'), between(0, 15), between(0, 15), between(1, 3));
  return {
    operand: fc.oneof({ maxDepth: 3 }, sequence, oneOf("e3", "(add e9, [e1, e4])", "Low"), tie("expression")),
    expression: fc.oneof(
      dag(oneOf("add", "sub", "and"), operand, operand),
      dag(oneOf("add", "sub", "interleave"), operand, operand, operand),
      dag(oneOf("shl", "trunc"), operand, between(0, 9)),
      dag(oneOf("rotl", "rotr"), operand, between(-20, 20)),
      dag(oneOf("decimate"), operand, between(1, 4)),
    ),
  };
});

// The backend's list of a register class is sorted, so only this checks the order of members.
test("generated set expressions come to what --print-sets lists, in its order", async () => {
  const elements = Array.from({ length: 16 }, (_, n) => `def e${n}; def h0${n.toString(16)};`);
  const sets = fc.sample(expression, { seed: 17, numRuns: 500 }).map((each, n) => `def S${n} : Set<${each}>;`);
  const input = [BASE, ...elements, "def Low : Set<(add e2, e0, e1)>;", ...sets].join("\n");
  const { stdout, stderr } = runReference(["--print-sets"], { input });
  expect(stderr).toBe("");

  const database = await databaseOf(input);
  const ours = recordsOf(database)
    .defsOf("Set")
    .map((def) => [memberName(def), "= [", ...[...setsOf(database).expand(def).members.keys()].map(memberName), "]"]);
  expect(ours.map((words) => words.join(" ")).sort()).toEqual(stdout.trim().split("\n").sort());
});
