import { existsSync, readFileSync } from "node:fs";
import { expect, test, type App } from "./fixture.ts";
import { Workbench } from "./pages/workbench.ts";

const bounds = (app: App) => app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
const isDark = (app: App) => app.page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches);

test("a restart brings back the file, its set-up, the place, the window and the theme", async ({ launch, scratch }) => {
  const file = scratch.write("a.td", "def A;\n#ifdef MORE\ndef B;\n#endif\n");
  const first = await launch([file]);
  await first.loaded();
  await first.reloadedBy(() => first.call("changeSetup", { defines: ["MORE"] }));
  await new Workbench(first).pane("Lists").getByText("B", { exact: true }).click();
  await first.call("changeSettings", { theme: "dark" });
  await first.resize(1000, 640);
  await expect.poll(() => first.page.evaluate(() => innerWidth)).toBe(1000);
  const { width, height } = await bounds(first);
  await first.close();

  const second = await launch();
  expect(await second.loaded()).toMatchObject({ path: file, defs: 2, overrides: { defines: ["MORE"] } });
  await expect(new Workbench(second).title).toHaveText("B");
  expect(await bounds(second)).toMatchObject({ width, height });
  expect(await isDark(second)).toBe(true);

  await second.menu("close");
  await second.close();
  const third = await launch();
  expect(await third.session()).toEqual({});
  const reopened = await third.reloadedBy(() =>
    third.electron.evaluate(({ Menu }) =>
      Menu.getApplicationMenu()!.getMenuItemById("recent")!.submenu!.items[0].click(),
    ),
  );
  expect(reopened).toMatchObject({ path: file, defs: 2 });
});

test("what the page stores while its window closes is kept", async ({ launch }) => {
  const first = await launch();
  await first.page.evaluate(() => {
    for (const key of ["beforeunload", "pagehide"])
      addEventListener(key, () => void window.tdscope.call("store", { key, value: true }));
  });
  await first.close();

  const second = await launch();
  expect((await second.call("getSettings")).stored).toMatchObject({ beforeunload: true, pagehide: true });
});

test("damaged settings are set aside, and the window says where", async ({ launch, scratch }) => {
  const settings = scratch.write("user-data/settings.json", '{"version": 1, "theme": ');
  const app = await launch();
  await expect(app.page.getByText(`kept as ${settings}.damaged-1`)).toBeVisible();
  expect(readFileSync(`${settings}.damaged-1`, "utf8")).toBe('{"version": 1, "theme": ');
});

test("the user's editor gets the file's name as one untouched argument", async ({ launch, scratch }) => {
  const file = scratch.write("a b; $HOME & c.td", "def A;");
  const record = scratch.path("arguments.json");
  const editor = scratch.write(
    "my editor.cjs",
    `require("fs").writeFileSync(${JSON.stringify(record)}, JSON.stringify(process.argv.slice(2)));`,
  );
  const app = await launch([file]);
  await app.loaded();
  await app.call("changeSettings", { editorCommand: `"${process.execPath}" "${editor}" +{line}:{column} {file}` });
  await app.call("openInEditor", { file, line: 1, column: 5 });
  await expect.poll(() => existsSync(record) && readFileSync(record, "utf8")).toBe(JSON.stringify(["+1:5", file]));
});

test("shortcuts run commands; exports, the clipboard and About reach the system", async ({ launch, scratch }) => {
  const app = await launch([scratch.write("a.td", "def A;")]);
  await app.loaded();
  await app.reloadedBy(() => app.page.keyboard.press("ControlOrMeta+R"));

  await app.answerDialogs(scratch.path("out.csv"));
  expect(await app.call("saveExport", { name: "defs.csv", text: "é\n" })).toBe(scratch.path("out.csv"));
  expect(readFileSync(scratch.path("out.csv"), "utf8")).toBe("é\n");
  await app.answerDialogs(scratch.path("no/such/folder.csv"));
  expect(await app.call("saveExport", { name: "defs.csv", text: "" })).toBeUndefined();
  await expect(app.page.getByText("folder.csv could not be saved")).toBeVisible();

  await app.call("copyText", { text: "copied" });
  expect(await app.clipboard()).toBe("copied");

  const about = await app.electron.evaluate(
    ({ dialog, Menu }) =>
      new Promise((resolve) => {
        dialog.showMessageBox = (async (_: unknown, options: { message: string }) => resolve(options.message)) as never;
        Menu.getApplicationMenu()!.getMenuItemById("about")!.click();
      }),
  );
  expect(about).toBe(`tdscope ${JSON.parse(readFileSync("package.json", "utf8")).version}`);
});
