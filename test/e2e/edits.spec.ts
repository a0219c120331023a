import { renameSync, rmSync } from "node:fs";
import { expect, test, type App, type Scratch } from "./fixture.ts";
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

test("a save by rename and a branch switch each reload, keep the place and list the changes", async ({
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

test("after an edit that breaks the load, the user chooses between the last good database and the partial one", async ({
  launch,
  scratch,
}) => {
  const app = await launch([project(scratch)]);
  const good = await app.loaded();
  scratch.write("src/part.td", "def Kept : Op<1>;\ndef Changed : Oops<2>;\n");
  await expect.poll(async () => (await app.session()).brokenEdit?.partial.errors).toBe(1);
  expect(await app.loaded()).toEqual(good);
  await expect(new Workbench(app).banner).toContainText(/part.td:2.*Oops/);

  await app.reloadedBy(() => app.page.getByRole("button", { name: /partial/i }).click());
  await expect(new Workbench(app).pane("Lists").getByText("Removed", { exact: true })).toBeHidden();

  await app.reloadedBy(() => scratch.write("src/part.td", EDITED));
  expect((await app.session()).brokenEdit).toBeUndefined();
  expect(await changes(app, "edit")).toEqual(CHANGES);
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
