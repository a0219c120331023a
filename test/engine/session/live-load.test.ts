import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../../engine/context/limits.ts";
import { diffAgainst } from "../../../engine/inspect/compare/baselines.ts";
import { finish } from "../../../engine/inspect/database.ts";
import type { Followed } from "../../../engine/session/state.ts";
import { lineAfterEdit } from "../../../engine/session/threads/follow.ts";
import { LiveLoad, type Past } from "../../../engine/session/threads/live-load.ts";
import { temporaryFolder } from "../../electron/temporary-folder.ts";

const { memoryBytes } = DEFAULT_LIMITS;
const CLASS = "class Op<int n> { int size = n; }\n";
const FILES = { "root.td": `${CLASS}include "part.td"\n`, "part.td": "def A : Op<1>;\ndef B : Op<2>;\n" };

interface Update {
  trial?: Record<string, string>;
  readsDisk?: boolean;
  followed?: Followed;
  past?: Past;
}

async function opened(files: Record<string, string> = FILES, folder = temporaryFolder(), folders: string[] = []) {
  const at = (name: string) => join(folder, name);
  const write = (changes: Record<string, string>) => {
    for (const [name, text] of Object.entries(changes)) {
      mkdirSync(dirname(at(name)), { recursive: true });
      writeFileSync(at(name), text);
    }
  };
  write(files);
  const hooks = { onInvalid() {} };
  const request = { path: at(Object.keys(files)[0] ?? "root.td"), includeDirs: folders.map(at) };
  const live = new LiveLoad(request, () => hooks.onInvalid());
  await live.load(memoryBytes, () => {});
  const update = ({ trial = {}, readsDisk = true, followed, past }: Update = {}) => {
    const texts = Object.fromEntries(Object.entries(trial).map(([name, text]) => [at(name), Buffer.from(text)]));
    return live.update({ kind: "update", trial: texts, readsDisk, followed, memoryBytes }, past);
  };
  const save = (changes: Record<string, string>, options?: Update) => (write(changes), update(options));
  const changes = () =>
    finish(diffAgainst(live.database, "edit", { valuesOnly: false, ignoredFields: [] })).changes.map(
      ({ status, record }) => `${status} ${record.name}`,
    );
  return { live, folder, hooks, at, write, update, save, changes };
}

describe("a save", () => {
  test("changes the context in place, and its count comes with it", async () => {
    const { live, save, changes } = await opened();
    const { context } = live.database;
    expect(await save({ "part.td": "def A : Op<5>;\ndef C : Op<3>;\n" })).toMatchObject({ version: 1, editCount: 3 });
    expect(live.database.context).toBe(context);
    expect(changes()).toEqual(["changed A", "removed B", "added C"]);
  });

  test("of the same text changes nothing, not even the baseline", async () => {
    const { save, changes } = await opened();
    await save({ "part.td": "def A : Op<1>;\n" });
    expect(await save({ "part.td": "def A : Op<1>;\n" })).toMatchObject({ version: 1 });
    expect(changes()).toEqual(["removed B"]);
  });

  test("is compared with the last load without errors", async () => {
    const { save, changes } = await opened();
    await save({ "part.td": "def A : Oops<1>;\ndef B : Op<2>;\n" });
    expect(await save({ "part.td": "def A : Oops<1>;\ndef B : Op<3>;\n" })).toMatchObject({ errors: 1 });
    expect(changes()).toEqual(["notMade A", "changed B"]);
    await save({ "part.td": "def A : Op<1>;\ndef B : Op<3>;\n" });
    expect(changes()).toEqual(["changed B"]);
  });

  test("that is overtaken during its update is no baseline", async () => {
    const { hooks, write, save, update, changes } = await opened();
    hooks.onInvalid = () => write({ "part.td": `${FILES["part.td"]}def C;\n` });
    await save({ "part.td": "" });
    await update();
    expect(changes()).toEqual(["added C"]);
  });

  test("can add and remove includes, turn an #ifdef, and hide an included file", async () => {
    const root = '#ifdef MORE\ninclude "more.td"\n#endif\n';
    const files = { "root.td": root, "late/more.td": "def Late;", "early/other.td": "" };
    const { at, save, changes } = await opened(files, undefined, ["early", "late"]);
    const { stamps } = await save({ "root.td": `#define MORE\n${root}` });
    expect(changes()).toEqual(["added Late"]);
    expect(stamps.map(({ path }) => path)).toEqual(expect.arrayContaining(["late/more.td", "early/more.td"].map(at)));
    await save({ "early/more.td": "def Early;" });
    expect(changes()).toEqual(["added Early", "removed Late"]);
    expect(await save({ "root.td": root })).toMatchObject({ files: [at("root.td")] });
    expect(changes()).toEqual(["removed Early"]);
  });

  test("of a .ll file lists its changes, and nothing as removed after an error", async () => {
    const module = (text: string) => ({
      "a.ll": `!0 = distinct !{!"${text}"}\n!1 = !DIFile(filename: "a", directory: "")\n`,
    });
    const { save, changes } = await opened(module("one"));
    expect(await save(module("two"))).toMatchObject({ hasEditBaseline: true, errors: 0 });
    expect(changes()).toEqual(["changed !0"]);
    await save({ "a.ll": module("two")["a.ll"].replace("\n", "\noops\n") });
    expect(changes().filter((change) => /^(removed|notMade)/.test(change))).toEqual(["notMade !1"]);
  });
});

describe("a trial", () => {
  const trial = { "part.td": "def A : Op<9>;\ndef B : Op<2>;\n" };

  test("is compared with the disk through saves, and leaves the last save's changes behind", async () => {
    const { update, save, changes } = await opened();
    expect(await update({ trial })).toMatchObject({ isTrial: true, editCount: 1 });
    expect(await save({ "root.td": `${FILES["root.td"]}def Saved;\n` }, { trial })).toMatchObject({ defs: 3 });
    expect(changes()).toEqual(["changed A"]);
    expect(await update()).toMatchObject({ isTrial: false, defs: 3 });
    expect(changes()).toEqual(["added Saved"]);
  });

  test("follows a file that only it includes", async () => {
    const { update, save, changes } = await opened({ ...FILES, "extra.td": "def X;" });
    const trial = { "part.td": `${FILES["part.td"]}include "extra.td"\n` };
    await update({ trial });
    await save({ "extra.td": "def Y;" }, { trial });
    expect(changes()).toEqual(["added Y"]);
  });

  test("does not bring in saves that are not to be followed", async () => {
    const { save } = await opened();
    expect(await save({ "root.td": CLASS }, { trial, readsDisk: false })).toMatchObject({ defs: 2 });
  });
});

describe("another thread", () => {
  const handed = (past: Past): Past => deserialize(serialize(past));

  test("comes to the very same state and baseline, whatever the disk holds by then", async () => {
    const old = await opened();
    await old.save({ "part.td": "def A : Op<5>;\ndef B : Op<2>;\n" });
    old.write({ "part.td": "def Later;" });
    const fresh = await opened({}, old.folder);
    await fresh.update({ past: handed(old.live.past(true)), readsDisk: false });
    expect(fresh.changes()).toEqual(["changed A"]);
    await fresh.update();
    expect(fresh.changes()).toEqual(["removed A", "removed B", "added Later"]);
  });

  test("that reloads compares with the last load without errors, and needs no update if that is the same", async () => {
    const old = await opened();
    const same = await opened({}, old.folder);
    expect(await same.update({ past: handed(old.live.past(false)) })).toMatchObject({ version: 0, editCount: 0 });
    await old.save({ "part.td": "def A : Oops<1>;\ndef B : Op<2>;\n" });
    const broken = await opened({}, old.folder);
    await broken.update({ past: handed(old.live.past(false)) });
    expect(broken.changes()).toEqual(["notMade A"]);
  });
});

describe("what the user is at", () => {
  test.each([
    ["kept", `${CLASS}def : Op<0>;\ndef : Op<1>;\ndef : Op<2>;\n`, "def : Op<1>;\ndef : Op<2>;\n"],
    ["made again", `${CLASS}foreach i = 0...2 in def : Op<i>;\n`, "foreach i = 1...2 in def : Op<i>;\n"],
  ])("an anonymous def that is %s is followed to its new number", async (_, edited, text) => {
    const { live, save } = await opened({ "root.td": CLASS + text });
    const nameOfLast = () => live.database.model.nameOf(live.database.model.defs.at(-1)!);
    const name = nameOfLast();
    const { moves } = await save({ "root.td": edited }, { followed: { defs: [name] } });
    expect(moves?.names).toEqual([[name, nameOfLast()]]);
  });

  test.each([
    ["below", "a b c x d", 3],
    ["above", "x y a b c d", 5],
    ["on both sides", "x a b c y y d", 4],
    ["that takes lines away", "c d", 1],
    ["of the line itself", "a b C d", 3],
  ])("a line is followed through an edit %s", (_, after, line) => {
    expect(lineAfterEdit("a\nb\nc\nd", after.replaceAll(" ", "\n"), 3)).toBe(line);
  });
});
