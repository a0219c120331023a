import { join } from "node:path";
import { expect, PROJECT, test } from "./fixture.ts";
import { Workbench } from "./pages/workbench.ts";

const EXAMPLE = join(PROJECT, "assets/example");
/** Would take many minutes, within every limit. */
const ENDLESS = `foreach a = 0...999 in foreach b = 0...999 in
  def D#a#_#b { int sum = !foldl(0, !range(400), total, item, !add(total, !and(item, a, b))); }`;

test("the command line gives the file, its folders, its defines and the record to show", async ({
  launch,
  scratch,
}) => {
  scratch.write("far away/base.td", "class Base { int size = 4; }");
  const file = scratch.write("a/b/é.td", 'include "base.td"\n#ifdef WIDE\ndef Wide : Base;\n#endif\n');
  const app = await launch([file, "-I", scratch.path("far away"), "-DWIDE", "--record", "Wide"]);
  expect(await app.loaded()).toMatchObject({ path: file, defs: 1, classes: 1, files: 2, errors: 0 });
  await expect(new Workbench(app).title).toHaveText("Wide");
});

test("the menu and a drop open files, each in place of the last", async ({ launch, scratch }) => {
  const app = await launch();
  await app.answerDialogs(scratch.write("first.td", "def First;"));
  await app.reloadedBy(() => app.menu("open"));
  await expect(new Workbench(app).pane("Lists").getByText("First", { exact: true })).toBeVisible();

  const input = await app.page.context().newCDPSession(app.page);
  const data = { items: [], files: [scratch.write("second.td", "def Second;")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await input.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
  await expect(new Workbench(app).pane("Lists").getByText("Second", { exact: true })).toBeVisible();
  await expect(new Workbench(app).pane("Lists").getByText("First", { exact: true })).toBeHidden();
  expect(await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].title)).toMatch(/^second/);
});

test("a load shows its file and defs so far, leaves the old database usable, and can be cancelled", async ({
  launch,
  scratch,
}) => {
  const app = await launch([scratch.write("small.td", "def Small;")]);
  const small = await app.loaded();
  const endless = scratch.write("endless.td", ENDLESS);
  await app.call("open", { path: endless });

  const defsSoFar = async () => (await app.session()).loading?.progress?.defs ?? 0;
  await expect.poll(defsSoFar).toBeGreaterThan(0);
  await expect.poll(defsSoFar).toBeGreaterThan(await defsSoFar());
  expect((await app.session()).loading?.progress?.file).toBe(endless);
  const reply = await app.page.evaluate(() => window.tdscope.ask("defPage", {}).reply);
  expect(reply).toMatchObject({ answer: { total: 1 } });

  await app.page.getByRole("button", { name: "Cancel" }).click();
  expect(await app.loaded()).toEqual(small);
});

test("a slow question reports progress, lets a quick one by, and can be cancelled", async ({ launch, scratch }) => {
  const many = 'foreach a = 0...299 in foreach b = 0...299 in def D#a#_#b { list<string> s = ["a"#a, "b"#b#a]; }';
  const app = await launch([scratch.write("many.td", many)]);
  await app.loaded();
  const events = await app.page.evaluate(async () => {
    const events: string[] = [];
    const args = { columns: Array(8).fill("s"), format: "json" as const };
    await new Promise<void>((resolve) => {
      const slow = window.tdscope.ask("exportDefs", args, { onProgress: () => void interrupt() });
      void slow.reply.then(({ kind }) => (events.push(`slow: ${kind}`), resolve()));
      async function interrupt() {
        if (events.length > 0) return;
        events.push("progress");
        events.push(`quick: ${(await window.tdscope.ask("sideBySide", { records: [] }).reply).kind}`);
        slow.cancel();
      }
    });
    return events;
  });
  expect(events).toEqual(["progress", "quick: answer", "slow: cancelled"]);
});

test("a part of a root loads the root, and a folder lists its roots", async ({ launch }) => {
  const [part, root] = ["FinchInstructions.td", "Finch.td"].map((name) => join(EXAMPLE, name));
  const app = await launch([part]);
  expect(await app.loaded()).toMatchObject({ path: part, setup: { root }, errors: 0 });
  expect((await app.session()).target?.file).toBe(part);

  await app.answerDialogs(EXAMPLE);
  await app.menu("openFolder");
  await expect.poll(async () => (await app.session()).folder?.roots.map(({ path }) => path)).toEqual([root]);
});

test("a second launch hands its file to the running app, and ends", async ({ launch, relaunch, scratch }) => {
  const app = await launch();
  scratch.write("second.td", "#ifdef X\ndef Second;\n#endif\n");
  await relaunch(["second.td", "-D", "X", "--record", "Second"], scratch.folder);
  await expect(new Workbench(app).title).toHaveText("Second");
});

test("macOS's open-file event opens the file, which joins the system's recent documents", async ({
  launch,
  scratch,
}) => {
  const app = await launch();
  const file = scratch.write("a.td", "def A;");
  const noted = await app.electron.evaluate(({ app }, file) => {
    app.emit("open-file", { preventDefault() {} }, file);
    return new Promise((resolve) => (app.addRecentDocument = resolve));
  }, file);
  expect(noted).toBe(file);
  expect((await app.loaded()).path).toBe(file);
});

test("when the engine's thread dies, the window says so and offers to reload", async ({ launch, scratch }) => {
  const app = await launch([scratch.write("a.td", "def A;"), "--record", "A"]);
  await app.loaded();
  const workers = await app.watchWorkers();
  // The first reload takes the worker that was already waiting.
  for (let count = 0; count < 2; count++) await app.reloadedBy(() => app.menu("reload"));
  await workers.evaluate((alive) => [...alive][0].terminate());

  const alert = app.page.getByRole("alert").filter({ hasText: "The engine stopped unexpectedly." });
  await app.reloadedBy(() => alert.getByRole("button", { name: "Reload" }).click());
  await expect(new Workbench(app).title).toHaveText("A");
});

test("when the page's process dies, a new page shows the same database", async ({ launch, scratch }) => {
  const app = await launch([scratch.write("a.td", "def Survivor;")]);
  await app.loaded();
  await app.electron.evaluate(({ webContents }) => {
    const [contents] = webContents.getAllWebContents();
    process.kill(contents.getOSProcessId(), "SIGKILL");
    return new Promise<void>((resolve) => contents.once("did-finish-load", () => resolve()));
  });
  // Playwright's page is gone with its process.
  const text = () =>
    app.electron.evaluate(({ webContents }) =>
      webContents.getAllWebContents()[0].executeJavaScript("document.body.innerText"),
    );
  await expect.poll(text).toMatch(/Survivor.*stopped unexpectedly/s);
});
