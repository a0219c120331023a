import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { smallEdit } from "../conformance/update/target-edits.ts";
import { Random } from "../engine/tablegen/random.ts";
import { PROJECT, targetArguments, tdscope, type Bench } from "./bench.ts";
import { alternate, percentileOf } from "./measure.ts";

const EDITS = 500;
const FLAG_OF_EVERY_INSTRUCTION = /(bit isMoveImm += )(false|true)/;

/** `database.update`, with its list of changes, against a whole `check`. */
export async function update(bench: Bench) {
  for (const target of bench.targets) {
    const args = targetArguments(bench, target);
    const [checks] = alternate(bench, [tdscope("check", ...args)]);
    const baseline = { name: "check", samples: [percentileOf(checks.seconds, 50) * 1000] };
    const times = { unit: "ms", baseline } as const;
    const paths = args.filter((each) => each !== "-I");

    const { milliseconds, megabytes } = await withDatabase(paths, (database) =>
      smallEdits(database, dirname(paths[0])),
    );
    bench.report({ work: `update ${target}`, ours: milliseconds, ...times, must: 0.05, aim: 0.01 });
    const slow = { work: `update ${target}, 90th percentile`, ours: milliseconds, percentile: 90 };
    bench.report({ ...slow, ...times, must: 0.25, aim: 0.1 });
    bench.report({
      work: `memory of ${target} after ${EDITS} updates`,
      unit: "MB",
      ours: megabytes.slice(1),
      baseline: { name: "after the first", samples: megabytes.slice(0, 1) },
      must: 1.5,
      aim: 1.1,
    });

    const whole = [];
    for (let run = 0; run < bench.runs; run++) whole.push(await withDatabase(paths, editEveryInstruction));
    bench.report({ work: `update ${target}, every instruction`, ours: whole, ...times, must: 1.3, aim: 0.7 });
  }
}

interface Database {
  readonly files: string[];
  readonly instructions: number;
  update(edit: object): Promise<Record<string, number>>;
}

async function withDatabase<Result>(paths: string[], use: (database: Database) => Promise<Result>) {
  const child = fork(join(PROJECT, "test/bench/updating-process.js"), paths, { execArgv: ["--expose-gc"] });
  const ended = once(child, "exit").then(() => Promise.reject(new Error("the process that updates has ended")));
  const answer = async () => (await Promise.race([once(child, "message"), ended]))[0];
  try {
    return await use({ ...(await answer()), update: (edit) => (child.send(edit), answer()) });
  } finally {
    child.kill();
    await ended.catch(() => {});
  }
}

/** An edit that breaks the target is taken back, and neither counts. */
async function smallEdits(database: Database, folder: string) {
  const own = database.files.filter((path) => path.startsWith(folder));
  const texts = Object.fromEntries(own.map((path) => [path, readFileSync(path, "latin1")]));
  const random = new Random(1);
  const milliseconds: number[] = [];
  const megabytes: number[] = [];
  while (milliseconds.length < EDITS) {
    const { path, text } = smallEdit(texts, random);
    const wantsMemory = milliseconds.length === 0 || milliseconds.length === EDITS - 1;
    const result = await database.update({ path, text, wantsMemory });
    if (!result.ok) {
      await database.update({ path, text: texts[path] });
      continue;
    }
    texts[path] = text;
    milliseconds.push(result.milliseconds);
    if (wantsMemory) megabytes.push(result.megabytes);
  }
  return { milliseconds, megabytes };
}

async function editEveryInstruction(database: Database) {
  const path = database.files.find((each) => /llvm[\\/]Target[\\/]Target\.td$/.test(each));
  const text = readFileSync(path, "latin1").replace(FLAG_OF_EVERY_INSTRUCTION, "$1true");
  const { milliseconds, changed } = await database.update({ path, text });
  if (changed < database.instructions * 0.9) throw new Error(`the edit of Target.td changed only ${changed} records`);
  return milliseconds;
}
