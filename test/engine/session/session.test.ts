import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { fakeSession, type FakeWorker } from "./fake-engine.ts";
import { temporaryFolder } from "../../electron/temporary-folder.ts";

const A = { path: "/a.td" };
const B = { path: "/b.td" };
const trialOf = (text: string) => ({ [A.path]: Buffer.from(text) });

async function withOpenFile(outcome?: Parameters<ReturnType<typeof fakeSession>["complete"]>[1]) {
  const fake = fakeSession();
  return { ...fake, first: await fake.complete(fake.session.open(A), outcome) };
}

describe("opening", () => {
  test("the old database answers until the new one is there, and is then freed", async () => {
    const { session, first, latest, alive, answerer } = await withOpenFile();
    void session.open(B, { record: "Rec.Field" });
    expect(session.state).toMatchObject({ database: A, loading: { purpose: "open", ...B } });
    expect(await answerer()).toBe(first.number);
    const oldId = session.state.database!.id;

    await latest().finishLoad();
    expect(session.state).toMatchObject({ database: B, loading: undefined, target: { record: "Rec.Field" } });
    expect(alive()).toEqual([latest()]);
    expect(await answerer(oldId)).toBe("cancelled");
  });

  test("a load takes the worker that was started ahead of it", async () => {
    const { session, workers, latest } = await withOpenFile();
    const startedBefore = [...workers];
    void session.open(B);
    expect(workers).toEqual(startedBefore);
    expect(latest().load!.task.request).toEqual(B);
  });

  test("cancelling stops the worker and keeps what was open, even if the result was on its way", async () => {
    const { session, first, latest, alive, opened } = await withOpenFile();
    void session.open(B);
    const arriving = latest().finishLoad();
    session.cancel();
    await arriving;
    expect(session.state).toMatchObject({ database: A, loading: undefined });
    expect(alive()).toEqual([first]);
    expect(opened).toEqual([A]);
  });

  test("a second open replaces one that is under way", async () => {
    const { session, complete, alive } = fakeSession();
    void session.open(A);
    const second = await complete(session.open(B));
    expect(alive()).toEqual([second]);
    expect(session.state.database).toMatchObject(B);
  });

  test("a file that could not be read is not remembered", async () => {
    expect((await withOpenFile({ errors: 1, files: [] })).opened).toEqual([]);
  });

  test("a new set-up is remembered, and used by later reloads", async () => {
    const { session, complete, opened } = await withOpenFile();
    await complete(session.changeSetup({ defines: ["X"] }));
    const reloaded = await complete(session.reload());
    expect(reloaded.load!.task.request).toEqual({ ...A, defines: ["X"] });
    expect(opened).toEqual([A, { ...A, defines: ["X"] }]);
  });
});

describe("reloading", () => {
  test("the new database gets the old one as its baseline, and the target does not move", async () => {
    const { session, first, complete, alive } = await withOpenFile();
    const { target } = session.state;
    const second = await complete(session.reload());
    expect(second.baselines.edit).toBe(first.number);
    expect(session.state).toMatchObject({ target });
    expect(alive()).toEqual([second]);
  });

  test("Reload only updates if the files have changed", async () => {
    const { session, first, loaders } = await withOpenFile();
    first.holdsUpdates = true;
    const reloading = session.reload();
    await first.finishUpdate({ defs: 2 });
    await reloading;
    expect(session.state.database?.defs).toBe(2);
    expect(loaders()).toEqual([first]);
  });

  async function withWatchedFile() {
    const path = join(temporaryFolder(), "a.td");
    return { ...(await withOpenFile({ stamps: [{ path, stamp: "missing" }] })), edit: () => writeFileSync(path, "") };
  }

  test("an edit during a comparison's load is followed at once", async () => {
    const { session, edit, first, latest } = await withWatchedFile();
    void session.compareWith(B);
    edit();
    await expect.poll(() => first.updates, { timeout: 10_000 }).toMatchObject([{ readsDisk: true }]);
    await latest().finishLoad();
    expect(session.state.comparison).toMatchObject(B);
  });

  test("edits are left alone when the user has said so, even by a trial", async () => {
    const { session, edit, first, preferences } = await withWatchedFile();
    preferences.reloadOnChange = false;
    edit();
    await sleep(600);
    session.setTrial(trialOf("x"));
    expect(first.updates).toMatchObject([{ readsDisk: false }]);
  });
});

describe("updating", () => {
  async function withUpdateUnderWay(outcome?: Parameters<typeof withOpenFile>[0]) {
    const fake = await withOpenFile(outcome);
    fake.first.holdsUpdates = true;
    fake.session.setTrial(trialOf("one"));
    return fake;
  }

  test("wishes that come during an update become one, and the last wins", async () => {
    const { session, first, answerer } = await withUpdateUnderWay();
    const oldId = session.state.database!.id;
    for (const text of ["two", "three"]) session.setTrial(trialOf(text));
    await first.finishUpdate();
    expect(session.state.isUpdating).toBe(true);
    await first.finishUpdate();
    expect(first.updates.map(({ trial }) => trial)).toEqual([trialOf("one"), trialOf("three")]);
    expect(session.state.isUpdating).toBe(false);
    expect(await answerer(oldId)).toBe("cancelled");
  });

  test("a cluttered database is replaced unseen, by one that has caught up with it", async () => {
    const { session, first, latest, alive, answerer } = await withUpdateUnderWay();
    await first.finishUpdate({ isCluttered: true });
    const second = latest();
    expect(session.state.loading).toBeUndefined();
    session.setTrial(trialOf("two"));
    await second.finishLoad();
    expect(await answerer()).toBe(first.number);

    await first.finishUpdate();
    expect(alive()).toEqual([second]);
    expect(second.updates.at(-1)).toMatchObject({ trial: trialOf("two"), past: first.number, readsDisk: false });
    expect(await answerer()).toBe(second.number);
  });

  test("a cluttered database stays if there is no room for another", async () => {
    const { first, loaders } = await withUpdateUnderWay({ heapBytes: 600 });
    await first.finishUpdate({ isCluttered: true });
    expect(loaders()).toEqual([first]);
  });

  test("a load in the background that dies is not reported, nor tried again", async () => {
    const { session, first, latest, loaders } = await withUpdateUnderWay();
    await first.finishUpdate({ isCluttered: true });
    latest().emit("exit", 1);
    await sleep(0);
    session.setTrial({});
    await first.finishUpdate();
    expect(loaders()).toHaveLength(2);
    expect(session.state).toMatchObject({ database: A, failure: undefined });
  });

  test.each<[string, (worker: FakeWorker) => Promise<void>]>([
    ["fails", (worker) => worker.failUpdate()],
    ["runs out of memory", (worker) => worker.finishUpdate({ ranOutOfMemory: true })],
  ])("an update that %s gives way to a load on a new thread", async (_, end) => {
    const { session, first, latest, alive } = await withUpdateUnderWay();
    await end(first);
    await latest().finishLoad({ defs: 7 });
    expect(alive()).toEqual([latest()]);
    expect(session.state).toMatchObject({ database: { defs: 7 }, failure: undefined, isUpdating: false });
  });

  test("a trial outlasts a dead thread and a new set-up, but not another file", async () => {
    const { session, first, complete } = await withUpdateUnderWay();
    first.emit("exit", 1);
    expect((await complete(session.reload())).updates).toMatchObject([{ trial: trialOf("one") }]);
    expect((await complete(session.changeSetup({}))).updates).toMatchObject([{ trial: trialOf("one") }]);
    await complete(session.open(B));
    expect((await complete(session.changeSetup({}))).updates).toEqual([]);
  });
});

describe("comparing", () => {
  test("only the other database's snapshot is kept; it survives a reload but not another file", async () => {
    const { session, first, complete, alive } = await withOpenFile();
    const other = await complete(session.compareWith(B));
    expect(first.baselines.comparison).toBe(other.number);
    expect(alive()).toEqual([first]);
    expect((await complete(session.reload())).baselines.comparison).toBe(other.number);
    expect((await complete(session.open(B))).baselines.comparison).toBeUndefined();
    expect(session.state.comparison).toBeUndefined();
  });
});

describe("the heap budget", () => {
  test("a load may use what the old database leaves", async () => {
    const { session, complete } = await withOpenFile({ heapBytes: 300 });
    expect((await complete(session.reload())).load!.task.memoryBytes).toBe(700);
  });

  test("a reload that cannot fit drops the old database first, lists no changes, and says both", async () => {
    const { session, complete, notices } = await withOpenFile({ heapBytes: 600, updatesInPlace: false });
    const second = await complete(session.reload());
    expect(second.load!.task.memoryBytes).toBe(1000);
    expect(second.baselines.edit).toBeUndefined();
    expect(notices.map(({ text }) => text).join(" ")).toMatch(/to make room.*too large to list/);
  });

  test("a load that runs out beside the old database is tried once more alone", async () => {
    const { session, complete, latest, loaders, alive } = await withOpenFile({ heapBytes: 400 });
    await complete(session.open(B), { errors: 1, ranOutOfMemory: true, heapBytes: 600 });
    await latest().finishLoad({ errors: 1, ranOutOfMemory: true });
    expect(loaders().map((worker) => worker.load!.task.memoryBytes)).toEqual([1000, 600, 1000]);
    expect(alive()).toEqual([latest()]);
    expect(session.state.database).toMatchObject({ ...B, errors: 1 });
  });

  test.each([
    ["load", { errors: 1, ranOutOfMemory: true }],
    ["snapshot", { heapBytes: 60 }],
  ])("a comparison whose %s does not fit is refused, and the open database stays", async (_, outcome) => {
    const { session, first, complete, alive, notices } = await withOpenFile({ heapBytes: 900 });
    await complete(session.compareWith(B), outcome);
    expect(notices).toMatchObject([{ text: expect.stringContaining("not enough memory") }]);
    expect(session.state.comparison).toBeUndefined();
    expect(alive()).toEqual([first]);
  });
});

describe("a dead worker", () => {
  test("of the open database is reported, and Reload brings the file back", async () => {
    const { session, first, complete } = await withOpenFile();
    const { reply } = session.ask("any", {});
    first.emit("error", Object.assign(new Error("heap"), { code: "ERR_WORKER_OUT_OF_MEMORY" }));
    expect(await reply).toEqual({ kind: "refused", message: "The engine ran out of memory." });
    expect(session.state).toMatchObject({ database: undefined, failure: A });
    await complete(session.reload());
    expect(session.state).toMatchObject({ database: A, failure: undefined });
  });

  test("of a load leaves the old database, and Reload tries that load again", async () => {
    const { session, complete, latest } = await withOpenFile();
    const opening = session.open(B);
    latest().emit("exit", 1);
    await opening;
    expect(session.state).toMatchObject({ database: A, failure: B, loading: undefined });
    await complete(session.reload());
    expect(session.state.database).toMatchObject(B);
  });
});
