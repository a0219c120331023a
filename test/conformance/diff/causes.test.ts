// Makes several edits at once, and checks each claim about them by evaluating without that edit.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DiskReader } from "../../../engine/host/disk-reader.ts";
import { MemoryReader } from "../../../engine/host/memory-reader.ts";
import { diffSince, markState } from "../../../engine/inspect/compare/earlier-state.ts";
import { finish, type Database } from "../../../engine/inspect/database.ts";
import type { Edit } from "../../../engine/inspect/why/edits.ts";
import { groupByCause } from "../../../engine/inspect/why/groups.ts";
import { findCauses } from "../../../engine/inspect/why/why.ts";
import { loadDatabase } from "../../../engine/load.ts";
import { causeModel } from "../../../engine/tablegen/inspect/why/cause-model.ts";
import { NO_OPTIONS } from "../../engine/compare/diff.ts";
import { generateProgram } from "../../engine/tablegen/generator/index.ts";
import { Random, seeds } from "../../engine/tablegen/random.ts";
import { CORPUS } from "../table/reference-json.ts";

const MUTATIONS: [RegExp, string][] = [
  [/\b(?<![{-])[2-9]\b(?![-}])/, "1"],
  [/\b0\b/, "1"],
  [/\b1\b/, "0"],
  [/(?<=[ <(,])"(?=\w)/, '"x'],
  [/^ *let [^;]*; *$/, ""],
  [/^ *defm? [^;{]*; *$/, ""],
];

/** Anonymous twins, a multiclass's outer names, a defset's members, and a field that only one side reads. */
const HARD_SEEDS = [129, 161, 188, 325, 539];

const diffOf = (old: Database, current: Database) => finish(diffSince(markState(old), current, NO_OPTIONS));

/** Gives how many fields changed, and what is wrong. */
async function check(root: string, file: string, text: string, random: Random, editCount: number) {
  const lines = text.split("\n");
  const load = async (edits: ReadonlyMap<number, string>) => {
    const edited = lines.map((line, at) => edits.get(at) ?? line).join("\n");
    const { database } = await loadDatabase(
      { path: root },
      { reader: new MemoryReader({ [file]: edited }, new DiskReader()) },
    );
    return database.context.diagnostics.errorCount === 0 ? database : undefined;
  };
  const edits = new Map<number, string>();
  const old = await load(edits);
  let current = old;
  for (let tries = 0; old && edits.size < editCount && tries < 40 * editCount; tries++) {
    const at = random.below(lines.length);
    const line = lines[at].replace(...random.pick(MUTATIONS));
    if (line === lines[at] || [...edits.keys()].some((other) => Math.abs(other - at) < 3)) continue;
    const loaded = await load(new Map(edits).set(at, line));
    if (loaded) [current] = [loaded, edits.set(at, line)];
  }
  if (!old || !current) return { fields: 0, faults: [] };

  const diff = diffOf(old, current);
  const why = finish(findCauses(diff, [old, current], causeModel));
  const all = [...why.blames].flatMap(([{ status, record, fields }, blames]) =>
    blames.map((blame, at) => ({ blame, record, key: `${status} ${record.kind} ${record.name} ${fields[at]?.name}` })),
  );
  const faults = all.filter(({ blame }) => blame.edits.length === 0).map(({ key }) => `no cause for ${key}`);
  const isAt = (edit: Edit, at: number) =>
    edit.stretches.some((stretch) => Math.abs((stretch?.line ?? -9) - at - 1) <= 1);
  const idle = groupByCause(diff, why).others.filter(({ verdict }) => verdict === "idle");
  const rest = await load(new Map([...edits].filter(([at]) => !idle.some(({ edit }) => isAt(edit, at)))));
  if (!rest || diffOf(rest, current).changes.length > 0) faults.push("the idle edits change a record");
  for (const [at, line] of edits) {
    const others = await load(new Map([...edits].filter(([other]) => other !== at)));
    if (!others) continue;
    const keys = diffOf(others, current).changes.flatMap(({ status, record, fields }) =>
      record.isNumbered
        ? []
        : (fields.length ? fields : [undefined]).map(
            (field) => `${status} ${record.kind} ${record.name} ${field?.name}`,
          ),
    );
    const missed = all.filter(({ key, blame }) => keys.includes(key) && !blame.edits.some((edit) => isAt(edit, at)));
    faults.push(...missed.map(({ key }) => `${key} is not tied to line ${at + 1}, ${line}`));
  }
  return { fields: all.length, faults };
}

test("in generated programs, every change has a cause, and no edit that matters to a field is missed", async () => {
  let total = 0;
  for (const seed of [...seeds(60), ...HARD_SEEDS]) {
    const { fields, faults } = await check("/main.td", "/main.td", generateProgram(seed), new Random(seed), 4);
    expect(faults, `seed ${seed}`).toEqual([]);
    total += fields;
  }
  expect(total).toBeGreaterThan(100);
});

test("the same in a real target", async () => {
  const [root, file] = ["", "InstrInfo"].map((end) => join(CORPUS, `llvm-21/llvm/lib/Target/Sparc/Sparc${end}.td`));
  for (const seed of seeds(1)) {
    const { fields, faults } = await check(root, file, readFileSync(file, "utf8"), new Random(seed), 5);
    expect(faults, `seed ${seed}`).toEqual([]);
    expect(fields).toBeGreaterThan(0);
  }
});
