import { expect, onTestFinished, test, vi } from "vitest";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import type { Database } from "../../../engine/inspect/database.ts";
import type { LoadInputs } from "../../../engine/inspect/why/model.ts";
import { loadDatabase } from "../../../engine/load.ts";
import { evaluator } from "../../../engine/tablegen/inspect/open.ts";
import { causeModel } from "../../../engine/tablegen/inspect/why/cause-model.ts";
import { generateProgram } from "../tablegen/generator/index.ts";
import { seeds } from "../tablegen/random.ts";

function printed(database: Database): string {
  let text = database.context.diagnostics.all.map((each) => each.text).join("\n");
  evaluator.print(database, (part) => (text += Buffer.from(part).toString("latin1")));
  return text;
}

const NESTED = `class Late; class C { int V = 0; Late L; }
let V = 1 in { def A : C; let V = 2 in { def : C; def Bad : Missing; def B : C; } def D : C; }
class Late : C; def E : Late; dump "done";`;

test("a load in turns gives way before it ends, and makes what a load in one go does", async () => {
  // A clock that stands still ends a turn after every statement.
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  for (const text of [NESTED, ...seeds(20).map((seed) => generateProgram(seed))]) {
    const { database } = await loadDatabase({ path: "/main.td" }, { reader: new MemoryReader({ "/main.td": text }) });
    const work = causeModel.evaluate({ inputs: database.model.inputs?.() as LoadInputs }, database, undefined, 0);
    let step = work.next();
    let turns = 0;
    for (; !step.done; step = work.next()) turns++;
    expect(turns).toBeGreaterThan(3);
    expect(printed(step.value.database), text).toBe(printed(database));
  }
});
