import { describe, expect, test } from "vitest";
import { Database } from "../../../engine/inspect/database.ts";
import { TableGenModel } from "../../../engine/tablegen/inspect/model.ts";
import { EventKind, eventsOf } from "../../../engine/tablegen/history/events.ts";
import { tableGen } from "../../../engine/tablegen/language.ts";
import { verifyHistory } from "../../../engine/tablegen/replay/verify.ts";
import { runCli } from "../cli/run-cli.ts";
import { casesIn } from "../tablegen/cases.ts";
import { jsonOf, load, recordsOf } from "../tablegen/evaluate.ts";
import { generateProgram } from "../tablegen/generator/index.ts";
import { PROBE_OPTIONS, probeFiles, readProbes } from "../tablegen/probes.ts";
import { seeds } from "../tablegen/random.ts";
import { ask, stepsOf } from "./ask.ts";
import { checkExplanations } from "./invariants.ts";

const databaseOf = (context) => new Database(tableGen, context, new TableGenModel(context));
const recordsIn = ({ model }) => [...model.classes, ...model.defs];
const keyOf = ({ model }, record) => ({ kind: model.isClass(record) ? "class" : "def", name: model.nameOf(record) });

/** Of the programs that load. Gives the faults, and how much was checked. */
function checkAll(sources, options?) {
  const result = { faults: [], fields: 0, steps: 0 };
  for (const source of sources) {
    const context = load(source, options);
    if (context.diagnostics.errorCount > 0) continue;
    const { mismatches, fields } = verifyHistory(context);
    const database = databaseOf(context);
    const checks = recordsIn(database).map((record) => checkExplanations(database, record));
    const faults = [...mismatches, ...checks.flatMap((check) => check.faults)];
    if (faults.length > 0) result.faults.push({ source: source.slice(0, 400), fault: faults[0] });
    result.fields += fields;
    result.steps += checks.reduce((sum, check) => sum + check.steps, 0);
  }
  return result;
}

describe("replay ends in the stored value, by steps that chain and stand on their own text", () => {
  test.each([
    ["the cases", () => checkAll(casesIn("accept").map(({ source }) => source))],
    [
      "the probes",
      () =>
        checkAll(
          probeFiles()
            .flatMap(readProbes)
            .map(({ source }) => source),
          PROBE_OPTIONS,
        ),
    ],
    ["generated programs", () => checkAll(seeds(40).map((seed) => generateProgram(seed)))],
  ])("in %s", (_, check) => {
    const { faults, fields, steps } = check();
    expect(faults).toEqual([]);
    expect(fields).toBeGreaterThan(300);
    expect(steps).toBeGreaterThan(fields);
  });

  test("in many more generated programs, without the steps", () => {
    const loaded = seeds(300)
      .map((seed) => load(generateProgram(seed)))
      .filter(({ diagnostics }) => diagnostics.errorCount === 0);
    expect(loaded.length).toBeGreaterThan(200);
    expect(loaded.flatMap((context) => verifyHistory(context).mismatches)).toEqual([]);
  });
});

describe("verification can fail", () => {
  const source =
    "class Box<int side> { int area = !mul(side, side); }\ndef box : Box<3> { let area = 10; }\ndef plain : Box<3>;";

  test("when a stored value is not what the history gives", () => {
    const context = load(source);
    context.defsByName.get("plain").values[0] = context.values.int(8);
    expect(verifyHistory(context).mismatches).toEqual([{ record: "plain", field: "area", stored: "8", replayed: "9" }]);
  });

  test("when the history has lost an event", () => {
    const context = load(source);
    const events = eventsOf(context.defsByName.get("box").history);
    const index = events.findIndex(({ kind }) => kind === EventKind.Assign);
    Object.assign(events[index + 1], { previous: events[index - 1] });
    expect(verifyHistory(context).mismatches).toEqual([{ record: "box", field: "area", stored: "10", replayed: "9" }]);
  });

  test("when a lookup is replayed at another time", () => {
    const context = load('class A; def first { int sees = !exists<A>("second"); } def second : A;');
    Object.assign(context.defsByName.get("first").history, { moment: context.clock.now });
    expect(verifyHistory(context).mismatches).toEqual([{ record: "first", field: "sees", stored: "0", replayed: "1" }]);
  });

  test("and the command says what it checked", async () => {
    const { code, stdout } = await runCli(["check", "-", "--verify-history"], source);
    expect(code).toBe(0);
    expect(stdout).toContain("all 3 fields of 3 records");
  });
});

function askEverything(database) {
  for (const record of recordsIn(database)) {
    const key = keyOf(database, record);
    database.model.labelOf(record);
    database.model.parentsOf(record);
    ask(database, "recordOrigin", { record: key });
    ask(database, "overrideCounts", { record: key });
    ask(database, "recordTimeline", { record: key }).events.forEach((_, event) =>
      ask(database, "recordSnapshot", { record: key, event }),
    );
    for (const { name: field } of database.model.fieldsOf(record)) {
      ask(database, "fieldWrites", { record: key, field });
      stepsOf(database, key, field, [], "short").forEach((_, step) => stepsOf(database, key, field, [step], "short"));
    }
  }
  ask(database, "neverWinningLets", {});
}

test("explaining leaves the context unchanged", () => {
  const stateOf = (context) => ({
    records: recordsOf(context),
    json: jsonOf(context),
    pools: context.pools.map(({ name, size, requests }) => [name, size, requests]),
    counts: [context.values.all.length, context.instances.size, context.diagnostics.all.length, context.clock.now],
    anonymousCount: context.anonymousCount,
  });
  for (const source of [
    ...casesIn("accept").map((each) => each.source),
    ...seeds(10).map((seed) => generateProgram(seed)),
  ]) {
    const context = load(source);
    const before = stateOf(context);
    askEverything(databaseOf(context));
    verifyHistory(context);
    expect(stateOf(context)).toEqual(before);
  }
});

test("whatever a failed load has defined can be explained", () => {
  const sources = [
    ...casesIn("reject"),
    ...casesIn("explain-the-fault").filter(({ name }) => !name.startsWith("recursion")),
    ...probeFiles().flatMap(readProbes),
  ];
  const failed = sources
    .map(({ source }) => load(source, PROBE_OPTIONS))
    .filter(({ diagnostics }) => diagnostics.errorCount > 0);
  expect(failed.length).toBeGreaterThan(300);
  for (const context of failed)
    expect(() => askEverything(databaseOf(context)), context.sources.files[0]?.text).not.toThrow();
});
