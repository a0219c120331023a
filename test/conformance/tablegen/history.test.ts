import { join } from "node:path";
import { expect, test } from "vitest";
import { DiskReader } from "../../../engine/host/disk-reader.ts";
import type { TableGenContext } from "../../../engine/tablegen/index.ts";
import { verifyHistory } from "../../../engine/tablegen/replay/verify.ts";
import { checkExplanations } from "../../engine/explain/invariants.ts";
import { openTableGen } from "../../engine/open.ts";
import { chosenRoots } from "./roots.ts";

const SAMPLE = 40;

test.for(chosenRoots().map((root) => [root.name, root] as const))(
  "histories of %s replay to the stored values, and a sample's steps hold together",
  ([, { tree, path, includeDirs, hashes }]) => {
    const database = openTableGen(join(tree, path), {
      reader: new DiskReader(),
      includeDirs: includeDirs.map((folder) => join(tree, folder)),
    });
    const { context, model } = database;
    // Outside the corpus's own list, a file may be a fragment, which has only its located error to show.
    if (hashes) expect(context.diagnostics.errorCount).toBe(0);
    if (context.diagnostics.errorCount > 0) return expect(context.diagnostics.all.at(-1).position).toBeGreaterThan(0);
    expect(verifyHistory(context as TableGenContext).mismatches).toEqual([]);
    const records = [...model.classes, ...model.defs];
    const sample = records.filter((_, index) => index % Math.ceil(records.length / SAMPLE) === 0);
    expect(sample.flatMap((record) => checkExplanations(database, record, 150).faults)).toEqual([]);
  },
);
