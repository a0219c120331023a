import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Database } from "../../../engine/inspect/database.ts";
import { loadDatabase } from "../../../engine/load.ts";
import { namesIn } from "../../engine/table/databases.ts";
import { expectExactTerms, expectFoundByValue } from "../../engine/table/printed-values.ts";
import { Random, SEED } from "../../engine/tablegen/random.ts";
import { CORPUS } from "./reference-json.ts";

async function open(path: string, include: string) {
  const { database } = await loadDatabase({ path, includeDirs: [dirname(path), include] }, { discovery: false });
  expect(database.context.diagnostics.errorCount).toBe(0);
  return database;
}

/** A field of a def that does not have its class's default, since most do. */
function trySamples(database: Database, count: number) {
  const { model } = database;
  const random = new Random(SEED);
  const columns = new Set<string>();
  for (let tried = 0; tried < count;) {
    const def = model.defs[random.between(0, model.defs.length - 1)];
    const slots = [...model.fieldsOf(def).keys()].filter((slot) => !model.hasDefault(def, slot));
    if (slots.length === 0) continue;
    const slot = slots[random.between(0, slots.length - 1)];
    expectFoundByValue(database, def, slot);
    columns.add(model.fieldsOf(def)[slot].name);
    tried++;
  }
  for (const column of [...columns].slice(0, 15)) expectExactTerms(database, column, 5);
}

test("printed values find their defs in a target", async () => {
  const llvm = join(CORPUS, "llvm-21/llvm");
  trySamples(await open(join(llvm, "lib/Target/ARM/ARM.td"), join(llvm, "include")), 150);
}, 120_000);

describe("an MLIR dialect", async () => {
  const include = execFileSync("llvm-config-22", ["--includedir"], { encoding: "utf8" }).trim();
  const database = await open(join(include, "mlir/Dialect/Arith/IR/ArithOps.td"), include);

  test("has printed values that find their defs", () => trySamples(database, 400), 120_000);

  test("has 28 ops that declare an interface through an instance", () => {
    const ops = namesIn(database, { query: "is:Op uses:InferIntRangeInterface" });
    expect(ops.split(" ")).toHaveLength(28);
    expect(ops).toBe(namesIn(database, { query: "is:Op traits.cppInterfaceName=InferIntRangeInterface" }));
    expect(ops).toBe(namesIn(database, { query: "is:Op traits*:InferIntRangeInterface" }));
  });
});
