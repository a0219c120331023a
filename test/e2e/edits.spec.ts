import { renameSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, type App, type Scratch } from "./fixture.ts";
import { ChangesPage } from "./pages/comparing.ts";
import { Workbench } from "./pages/workbench.ts";

const PART = "def Kept : Op<1>;\ndef Changed : Op<2>;\ndef Removed : Op<3>;\n";
const EDITED = "def Kept : Op<1>;\ndef Changed : Op<20>;\ndef Added : Op<4>;\n";
const CHANGES = ["added Added", "changed Changed", "removed Removed"];

function project(scratch: Scratch, folder = "src", part = PART) {
  scratch.write(`${folder}/part.td`, part);
  return scratch.write(`${folder}/root.td`, 'class Op<int n> { int size = n; }\ninclude "part.td"\n');
}

async function changes(app: App, against: "edit" | "comparison") {
  const reply = await app.page.evaluate(
    (against) => window.tdscope.ask("changes", { diff: { against } }).reply,
    against,
  );
  return reply.kind === "answer"
    ? reply.answer.rows.map((row) => `${row.status} ${row.record.name}`).sort()
    : reply.kind;
}

test("a save by rename and a branch switch each update, keep the place and list the changes", async ({
  launch,
  scratch,
}) => {
  const app = await launch([project(scratch), "--record", "Changed"]);
  await app.loaded();
  await app.reloadedBy(() => renameSync(scratch.write("src/.part.td.swp", EDITED), scratch.path("src/part.td")));
  await expect(new Workbench(app).title).toHaveText("Changed");
  await expect(new Workbench(app).field("size")).toContainText("20");
  expect(await changes(app, "edit")).toEqual(CHANGES);

  await app.reloadedBy(() => {
    rmSync(scratch.path("src"), { recursive: true });
    project(scratch);
  });
  expect(await changes(app, "edit")).toEqual(["added Removed", "changed Changed", "removed Added"]);
});

test("an edit with an error leaves the rest, and Changes says what was not made and why", async ({
  launch,
  scratch,
}) => {
  const app = await launch([project(scratch)]);
  const workbench = await Workbench.of(app);
  const list = new ChangesPage(app);
  scratch.write("src/part.td", PART.replace("Op<2>", "Oops<2>"));
  await expect(workbench.banner).toContainText(/1 error at part.td:2.*Oops/);
  await expect(workbench.pane("Lists").getByRole("rowheader", { name: "Removed" })).toBeVisible();

  await workbench.button("Show changes").click();
  await expect(list.rows).toHaveText([/^not made Changed .*Oops/]);
  await list.rows.click();
  await workbench.link(list.details, "part.td:2").click();
  await expect(workbench.pane("Source")).toContainText("Oops<2>");
  await workbench.expectAccessible();

  scratch.write("src/part.td", EDITED);
  await list.ungroup();
  await expect(list.rows).toHaveText([/^added Added/, /^changed Changed/, /^removed Removed/]);
  await expect(workbench.banner).toBeHidden();
  await expect(list.details).toBeHidden();
});

test("a save updates the table, the fields and the steps where they are, and marks what changed", async ({
  launch,
  scratch,
}) => {
  const defs = (size: number, more = "") =>
    `${more}foreach i = 100...399 in def D#i : Op<i>;\ndef D200x : Op<!add(${size}, 1)>;\n`;
  const app = await launch([project(scratch, "src", defs(5)), "--record", "D200x.size"]);
  const workbench = await Workbench.of(app);
  const nameCell = (name: string) => workbench.pane("Lists").getByRole("rowheader", { name, exact: true });
  const steps = workbench.pane("Explanation").getByRole("tree", { name: "Steps" });
  await workbench.button("Step forward").click();
  const step = await steps.getByRole("treeitem", { selected: true }).elementHandle();
  const field = await workbench.field("size").elementHandle();
  const box = await nameCell("D200x").boundingBox();
  const workers = await app.watchWorkers();

  scratch.write("src/part.td", defs(70, "def A1; def A2; def D201x;\n"));
  await expect(workbench.tab("Changes")).toHaveText(/Changes\s*4/);
  await expect(workbench.field("size")).toContainText("71");
  await expect(workbench.field("size").getByLabel("Changed from 6")).toBeVisible();
  await expect(steps).toContainText("70");
  await expect(nameCell("D200x")).toHaveAccessibleDescription("Changed");
  await expect(nameCell("D201x")).toHaveAccessibleDescription("Added");
  await expect(nameCell("D200")).toHaveAccessibleDescription("");
  expect(await nameCell("D200x").boundingBox()).toEqual(box);
  expect(await field!.evaluate((row) => row.isConnected)).toBe(true);
  expect(await step!.evaluate((row) => row.isConnected && row.ariaSelected)).toBe("true");
  expect(await workers.evaluate((alive) => alive.size)).toBe(0);
  await workbench.expectAccessible();

  scratch.write("src/part.td", defs(70, "def A1; def D201x;\n"));
  await expect(workbench.tab("Changes")).toHaveText(/Changes\s*1/);
  await expect(nameCell("D200x")).toHaveAccessibleDescription("");
  await expect(workbench.field("size").getByLabel(/^Changed/)).toBeHidden();
});

test("a selected anonymous def stays selected when it is renumbered", async ({ launch, scratch }) => {
  const app = await launch([project(scratch, "src", "def : Op<7>;\ndef : Op<8>;\n"), "--record", "anonymous_0"]);
  const workbench = await Workbench.of(app);
  await expect(workbench.field("size")).toContainText("7");
  scratch.write("src/part.td", "def : Op<6>;\ndef : Op<7>;\ndef : Op<8>;\n");
  await expect(workbench.pane("Lists").getByRole("row", { selected: true })).toContainText("Op<7> anonymous_1");
  await expect(workbench.field("size")).toContainText("7");
});

test("of saves in quick succession the last wins", async ({ launch, scratch }) => {
  const app = await launch([project(scratch), "--record", "Kept"]);
  const workbench = await Workbench.of(app);
  for (let size = 100; size <= 140; size++) {
    scratch.write("src/part.td", `def Kept : Op<${size}>;\n`);
    await sleep(size % 25);
  }
  await expect(workbench.field("size")).toContainText("140");
});

test("a cluttered database gives way to a fresh one with the same changes", async ({ launch, scratch }) => {
  const many = (from: number) => `def Many { list<int> all = !range(${from}, ${from + 80_000}); }\n`;
  const app = await launch([project(scratch, "src", PART + many(0)), "--record", "Changed"]);
  const workbench = await Workbench.of(app);
  const workers = await app.watchWorkers();
  scratch.write("src/part.td", EDITED + many(1_000_000));
  // The spare has taken over, and a new one is started.
  await expect.poll(() => workers.evaluate((alive) => alive.size)).toBe(1);
  expect(await changes(app, "edit")).toEqual([...CHANGES, "changed Many"].sort());
  await expect(workbench.field("size").getByLabel("Changed from 2")).toBeVisible();
  scratch.write("src/part.td", `${EDITED}def Next;\n${many(1_000_000)}`);
  await expect.poll(() => changes(app, "edit")).toEqual(["added Next"]);
});

test("a missing include is picked up when it appears", async ({ launch, scratch }) => {
  const app = await launch([scratch.write("src/root.td", 'include "gen/late.td"\n')]);
  expect((await app.loaded()).errors).toBe(1);
  expect(await app.reloadedBy(() => scratch.write("src/gen/late.td", "def Late;"))).toMatchObject({
    errors: 0,
    defs: 1,
  });
});

test("a comparison with another checkout follows edits, until it is closed", async ({ launch, scratch }) => {
  const app = await launch([project(scratch, "new", EDITED)]);
  await app.loaded();
  await app.call("compareWith", { path: project(scratch, "old") });
  await expect.poll(() => changes(app, "comparison")).toEqual(CHANGES);
  await app.reloadedBy(() => scratch.write("new/part.td", PART));
  expect(await changes(app, "comparison")).toEqual([]);
  await app.call("closeComparison");
  expect(await changes(app, "comparison")).toBe("refused");
});

test("memory stays level over 20 reloads", async ({ launch, scratch }) => {
  test.slow();
  // Each database holds 20 MB of distinct text, so twenty that were kept could not hide in the noise.
  const heavy = `defvar text = "${"x".repeat(10_000)}";
    foreach i = 0...1999 in def D#i { string s = !toupper(text # i); }`;
  const app = await launch([scratch.write("heavy.td", heavy)]);
  expect(await app.loaded()).toMatchObject({ defs: 2000, errors: 0 });
  const workers = await app.watchWorkers();
  const megabytes: number[] = [];
  for (let count = 0; count < 20; count++) {
    await app.reloadedBy(() => app.menu("reload"));
    // The database's and the spare.
    await expect.poll(() => workers.evaluate((alive) => alive.size)).toBeLessThanOrEqual(2);
    megabytes.push(await app.electron.evaluate(() => process.memoryUsage.rss() / 2 ** 20));
  }
  const [early, late] = [megabytes.slice(2, 7), megabytes.slice(-5)].map((part) => Math.min(...part));
  expect(late - early, megabytes.map(Math.round).join(" ")).toBeLessThan(150);
});
