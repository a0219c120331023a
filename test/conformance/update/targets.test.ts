import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { DiskReader } from "../../../engine/host/disk-reader.ts";
import { diffSince, markState } from "../../../engine/inspect/compare/earlier-state.ts";
import { finish } from "../../../engine/inspect/database.ts";
import { mutated } from "../../engine/tablegen/mutate.ts";
import { Random, SEED, seeds } from "../../engine/tablegen/random.ts";
import { EditedLoad } from "../../engine/update/edited-load.ts";
import { observe } from "../../engine/update/observe.ts";
import { chosenRoots } from "../tablegen/roots.ts";
import { smallEdit, type Texts } from "./target-edits.ts";

const targets = chosenRoots().filter(({ path }) => /Target[\\/](\w+)[\\/]\1\.td$/.test(path));
/** Each comparison takes several loads, so the edits of a large target are compared in batches. */
const MANY_DEFS = 40_000;

test("there is a target to edit", () => expect(targets).not.toEqual([]));

test.for(targets.map((root) => [root.name, root] as const))(
  "%s follows edits as a fresh load does",
  ([, { tree, path, includeDirs }]) => {
    const root = join(tree, path);
    const load = new EditedLoad(
      root,
      {},
      { includeDirs: includeDirs.map((folder) => join(tree, folder)) },
      new DiskReader(),
    );
    const own = load.database.context.sources.files.filter((file) => file.path.startsWith(dirname(root)));
    const isLarge = load.database.model.defs.length > MANY_DEFS;
    const random = new Random(SEED);
    const shares: number[] = [];
    const story: string[] = [];
    let files: Texts = Object.fromEntries(own.map(({ path, text }) => [path, text]));
    const follow = (texts: Texts, what: string) => {
      story.push(what);
      const earlier = markState(load.database);
      const report = load.update(texts);
      expect(report, `${what} took a fresh load`).toBeDefined();
      const { changes } = finish(diffSince(earlier, load.database, { valuesOnly: false, ignoredFields: [] }));
      const statuses = new Set(changes.filter(({ record }) => record.kind === "def").map(({ status }) => status));
      if (what.startsWith("add a comment")) expect(changes, what).toEqual([]);
      if (what.startsWith("add a pattern"))
        expect(
          [...statuses].filter((each) => each !== "added"),
          what,
        ).toEqual([]);
      return report.evaluated / report.statements;
    };
    const compare = () => {
      const observing = { seed: story.length, explanations: 10, isLarge: true };
      expect(observe(load.database, observing), story.join("\n")).toEqual({
        ...observe(load.fresh(), observing),
        mismatches: [],
      });
    };

    for (const round of seeds(isLarge ? 1 : 2)) {
      const broken = random.pick(Object.keys(files));
      follow({ ...files, [broken]: mutated(files[broken], random) }, `round ${round}: change a token of ${broken}`);
      if (!isLarge) compare();
      follow(files, "take that back");
      for (let step = 0; step < (isLarge ? 12 : 3); step++) {
        const { kind, path, line, text } = smallEdit(files, random);
        shares.push(follow((files = { ...files, [path]: text }), `${kind} at ${path}:${line}`));
        if (!isLarge) compare();
      }
      if (isLarge) compare();
    }
    expect(shares.sort((left, right) => left - right)[shares.length >> 1]).toBeLessThan(0.02);
  },
);
