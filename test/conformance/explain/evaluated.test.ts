import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { DiskReader } from "../../../engine/host/disk-reader.ts";
import { checkEvaluated } from "../../engine/explain/evaluated-agreement.ts";
import { openTableGen } from "../../engine/open.ts";

const LLVM = resolve(
  process.env.TDSCOPE_CORPUS ?? join(import.meta.dirname, "../../../../shared/corpus"),
  "llvm-21/llvm",
);
const SAMPLE = 60;

test.each(["Sparc", "BPF"])(
  "evaluated expressions agree with the exact steps in %s",
  (target) => {
    const folder = join(LLVM, "lib/Target", target);
    const includeDirs = [folder, join(LLVM, "include")];
    const database = openTableGen(join(folder, `${target}.td`), { reader: new DiskReader(), includeDirs });
    expect(database.context.diagnostics.errorCount).toBe(0);
    const own = database.model.defs.filter(({ position }) =>
      database.context.sources.fileAt(position).path.startsWith(folder),
    );
    const checks = own
      .filter((_, index) => index % Math.ceil(own.length / SAMPLE) === 0)
      .map((def) => checkEvaluated(database, def));
    expect(checks.flatMap(({ faults }) => faults)).toEqual([]);
    expect(checks.reduce((sum, { values }) => sum + values, 0)).toBeGreaterThan(SAMPLE);
  },
  60_000,
);
