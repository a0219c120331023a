import { once } from "node:events";
import { linkSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "./fixture.ts";
import { DefTablePage } from "./pages/def-table.ts";

test("a second launch reaches the running app with any number of flags", async ({ launch, relaunch, scratch }) => {
  test.slow();
  const app = await launch([scratch.write("first.td", "def First;")]);
  await app.loaded();
  // 9 and 32 are blanks as bytes. The longest line is beyond what Chromium hands over, and what Windows can run.
  for (const count of [9, 32, process.platform === "win32" ? 200 : 1000]) {
    const path = scratch.write(`${count}.td`, "def Second;");
    const includeDirs = Array.from({ length: count }, (_, index) => scratch.path(`include ∑ ${index}`));
    const args = [path, ...includeDirs.flatMap((folder) => ["-I", folder])];
    const window = await app.windowOpenedBy(() => relaunch(args));
    expect(await window.loaded()).toMatchObject({ path, overrides: { includeDirs } });
  }
  expect(readdirSync(scratch.path("user-data")).filter((name) => name.startsWith("launch-"))).toEqual([]);
});

test("an export replaces no file of the load, of a comparison, or that a failed load did not reach", async ({
  launch,
  scratch,
}) => {
  const files = {
    "a.td": 'include "a.inc"\n}\ninclude "later.td"\n',
    "a.inc": "def A;",
    "later.td": "def Later;",
    "old.td": 'include "old.inc"\n',
    "old.inc": "def Old;",
  };
  for (const [name, text] of Object.entries(files)) scratch.write(name, text);
  linkSync(scratch.path("a.inc"), scratch.path("hard.csv"));
  symlinkSync(scratch.path("later.td"), scratch.path("soft.svg"));
  const app = await launch([scratch.path("a.td"), "-I", scratch.folder]);
  await app.loaded();
  await app.call("compareWith", { path: scratch.path("old.td") });
  await expect.poll(async () => (await app.session()).comparison?.defs).toBe(1);
  for (const name of [...Object.keys(files), "hard.csv", "soft.svg"]) {
    await app.answerDialogs(scratch.path(name));
    expect(await app.call("saveExport", { name: "defs.csv", text: "export" })).toBeUndefined();
    await expect(app.page.getByText(`${name} could not be saved: that would overwrite`)).toBeVisible();
  }
  for (const [name, text] of Object.entries(files)) expect(readFileSync(scratch.path(name), "utf8")).toBe(text);
});

test("saving a query keeps the others, and those that cannot be read", async ({ launch, scratch }) => {
  const key = "defTable.savedQueries";
  const old = [
    { name: "whole", query: "x=1", columns: [], sort: { descending: false } },
    { name: "short", query: "x=2" },
    { name: "unreadable", query: 3 },
  ];
  const settings = scratch.write("user-data/settings.json", JSON.stringify({ version: 1, stored: { [key]: old } }));
  const app = await launch([scratch.write("a.td", "def A { int x = 1; } def B { int x = 2; }")]);
  const table = new DefTablePage(app.page);
  await table.button("Saved queries").click();
  await table.pane.getByRole("button", { name: "short x=2" }).click();
  await expect(table.names).toHaveText(["B"]);
  await table.button("Saved queries").click();
  await table.pane.getByRole("textbox", { name: "Name for this query" }).fill("new");
  await app.page.keyboard.press("Enter");
  await app.close();
  const saved = { name: "new", query: "x=2", columns: [], sort: { descending: false } };
  expect(JSON.parse(readFileSync(settings, "utf8")).stored[key]).toEqual([old[0], old[1], saved, old[2]]);
});

test("a stored place and columns open without their bad parts, which stay stored", async ({ launch, scratch }) => {
  const root = scratch.write("a.td", "def A { int x = 1; } def B { int x = 2; }");
  const layouts = [{ root: 5 }, { root, layout: { columns: ["x", 5], widths: { x: "wide" } } }];
  const files = [{ path: root, place: { query: "x=2", bits: "all", compared: [5] } }];
  const found = { version: 1, files, stored: { "defTable.layouts": layouts } };
  const settings = scratch.write("user-data/settings.json", JSON.stringify(found));
  const app = await launch([root]);
  const table = new DefTablePage(app.page);
  await expect(table.names).toHaveText(["B"]);
  await expect(table.headers).toHaveText([/^Name/, /^x/]);
  await table.search("x=1");
  await expect(table.names).toHaveText(["A"]);
  await table.button("x").click();
  await app.close();
  const saved = JSON.parse(readFileSync(settings, "utf8"));
  expect(saved.files[0].place).toMatchObject({ query: "x=1", bits: "all", compared: [5] });
  expect(saved.stored["defTable.layouts"]).toMatchObject([
    { root, layout: { ...layouts[1].layout, sort: { column: "x" } } },
    layouts[0],
  ]);
});

test("what was just changed is saved when the system ends the app", async ({ launch, scratch }) => {
  test.skip(process.platform === "win32", "Windows has no SIGTERM");
  const app = await launch();
  const ended = once(app.electron.process(), "exit");
  await app.call("changeSettings", { editorCommand: "last words" });
  app.electron.process().kill("SIGTERM");
  expect(await ended).toEqual([0, null]);
  expect(readFileSync(scratch.path("user-data/settings.json"), "utf8")).toContain("last words");
});
