import { deserialize, serialize } from "node:v8";
import { expect, test, vi } from "vitest";
import { DEFAULT_LIMITS } from "../../../engine/context/limits.ts";
import { stampNow } from "../../../engine/host/file-stamp.ts";
import { diffAgainst } from "../../../engine/inspect/compare/baselines.ts";
import { finish } from "../../../engine/inspect/database.ts";
import type { BaselineChoice } from "../../../engine/session/state.ts";
import { LiveLoad, type Past } from "../../../engine/session/threads/live-load.ts";
import { EarlierLoad } from "../../../engine/tablegen/inspect/snapshot/earlier-load.ts";
import type { TestRepository } from "./repository.ts";
import { repository } from "./temporary.ts";

const { memoryBytes } = DEFAULT_LIMITS;
const ROOT = { "Root.td": 'class Op<int n> { int size = n; }\ninclude "Part.td"\n' };
const defs = (...names: string[]) => ({ "Part.td": names.map((name) => `def ${name} : Op<1>;\n`).join("") });

async function opened(repo: TestRepository, file = "Root.td", includeDirs?: string[]) {
  const live = new LiveLoad({ path: repo.path(file), includeDirs }, () => {});
  await live.load(memoryBytes, () => {});
  const update = async (baseline?: BaselineChoice, { trial = {}, past }: { trial?: object; past?: Past } = {}) => {
    const texts = Object.fromEntries(Object.entries(trial).map(([name, text]) => [repo.path(name), Buffer.from(text)]));
    const summary = await live.update({ kind: "update", trial: texts, readsDisk: true, baseline, memoryBytes }, past);
    const diff = summary.hasEditBaseline
      ? finish(diffAgainst(live.database, "edit", { valuesOnly: false, ignoredFields: [] }))
      : undefined;
    return { ...summary, changes: diff?.changes.map(({ status, record }) => `${status} ${record.name}`) };
  };
  return { live, update };
}

const revision = (name: string): BaselineChoice => ({ kind: "revision", revision: name });

test("HEAD is the default: it stays through saves and a trial, and follows a commit", async () => {
  const repo = repository({ ...ROOT, ...defs("A") });
  repo.write(defs("A", "B"));
  const { update } = await opened(repo);
  expect(await update()).toMatchObject({ changes: ["added B"], baseline: { revision: "HEAD", subject: "Start" } });
  repo.write(defs("B", "C"));
  expect((await update()).changes).toEqual(["removed A", "added B", "added C"]);
  expect((await update(undefined, { trial: defs("B", "C", "D") })).changes).toEqual(["added D"]);
  const { stamps, version, changes } = await update();
  expect(changes).toHaveLength(3);

  const commit = repo.commit("More");
  expect(stamps.some(({ path, stamp }) => stampNow(path) !== stamp)).toBe(true);
  expect(await update()).toMatchObject({ changes: [], baseline: { commit }, version: version + 1 });
  repo.git("reset", "-q", "--soft", "HEAD~");
  expect((await update()).changes).toHaveLength(3);
});

test("a clean tree, and a commit of other files, cost no update", async () => {
  const repo = repository({ ...ROOT, ...defs("A") });
  const { update } = await opened(repo);
  expect(await update()).toMatchObject({ version: 0, changes: [] });
  repo.commit("Other", { README: "" });
  expect(await update()).toMatchObject({ version: 0, changes: [], baseline: { subject: "Other" } });
});

test("the user can pick a revision, the last save or a moment, and another thread takes each over", async () => {
  const repo = repository({ ...ROOT, ...defs("A") });
  repo.commit("Add B", defs("A", "B"));
  const { live, update } = await opened(repo);
  const handedOver = async (choice: BaselineChoice) =>
    (await (await opened(repo)).update(choice, { past: deserialize(serialize(live.past(true))) })).changes;
  const moment = { kind: "moment", id: 1 } as const;
  repo.write(defs("A", "B", "C"));
  expect((await update(moment)).changes).toEqual([]);
  repo.write(defs("A", "B", "C", "D"));
  await update(moment);
  repo.commit("Add more", defs("A", "B", "C", "D", "E"));
  for (const [choice, added] of [
    [moment, "DE"],
    [{ kind: "save" }, "E"],
    [revision("HEAD~2"), "BCDE"],
  ] as const) {
    const expected = [...added].map((name) => `added ${name}`);
    expect((await update(choice)).changes).toEqual(expected);
    expect(await handedOver(choice)).toEqual(expected);
  }
});

test("a revision that is unknown, damaged or has errors says so, and the database stays right", async () => {
  const repo = repository({ ...ROOT, ...defs("Lost") });
  const blob = repo.git("rev-parse", "HEAD:Part.td");
  repo.commit("Break", { "Part.td": "def A : Oops;" });
  repo.commit("Mend", defs("A"));
  repo.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null });
  const { update } = await opened(repo);
  const failed = (text: string) => ({
    changes: undefined,
    defs: 1,
    baseline: { failure: expect.stringContaining(text) },
  });
  expect(await update(revision("nope"))).toMatchObject(failed("names no commit"));
  expect(await update(revision("HEAD~2"))).toMatchObject(failed("lacks the contents of Part.td"));
  expect(await update(revision("HEAD~"))).toMatchObject({ changes: ["added A"], errors: 0, baseline: { errors: 1 } });
  repo.write(defs("A", "B"));
  expect((await update()).changes).toEqual(["added B"]);
});

test("a root that git does not keep goes by the last save, until it is committed", async () => {
  const repo = repository({ README: "" });
  repo.write({ ...ROOT, ...defs("A") });
  const { update } = await opened(repo);
  expect(await update()).toMatchObject({ changes: undefined, baseline: undefined });
  expect((await update(revision("HEAD"))).changes).toEqual(["added A", "added Op"]);
  repo.commit("Add");
  expect(await update()).toMatchObject({ changes: [], baseline: { subject: "Add" } });
});

test("a change to a generated include is on both sides", async () => {
  const repo = repository({ ...ROOT, ".gitignore": "Part.td" });
  repo.write(defs("A"));
  const { update } = await opened(repo);
  await update();
  repo.write(defs("A", "B"));
  expect(await update()).toMatchObject({ defs: 2, changes: [] });
});

test("an untracked include does not hide an outside one from the revision", async () => {
  const [repo, outside] = [repository(ROOT), repository(defs("A"))];
  repo.write(defs("A", "B"));
  const { update } = await opened(repo, "Root.td", [repo.top, outside.top]);
  expect((await update()).changes).toEqual(["added B"]);
});

test("a far revision is compared whole, as on the command line, but a large addition is not", async () => {
  const names = (prefix: string, count: number) => Array.from({ length: count }, (_, index) => prefix + index);
  const old = names("A", 600);
  const repo = repository({ ...ROOT, ...defs(...old) });
  const { update } = await opened(repo);
  await update();
  const comparesParts = async (removed: number, added: number) => {
    repo.write(defs(...old.slice(removed), ...names("D", added)));
    const spy = vi.spyOn(EarlierLoad.prototype, "differingParts");
    expect((await update()).changes).toHaveLength(removed + added);
    const calls = spy.mock.calls.length;
    spy.mockRestore();
    return calls > 0;
  };
  expect([await comparesParts(500, 2_000), await comparesParts(501, 501)]).toEqual([true, false]);
});

test("IR is compared with HEAD too", async () => {
  const module = (...names: string[]) => ({ "a.ll": names.map((name) => `!${name} = !{}\n`).join("") });
  const repo = repository(module("one"));
  repo.write(module("one", "two"));
  expect((await (await opened(repo, "a.ll")).update()).changes).toEqual([expect.stringMatching(/^added .*two/)]);
});
