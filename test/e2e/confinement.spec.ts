import { createServer } from "node:http";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, PROJECT, test } from "./fixture.ts";

test("the page is sandboxed, has no Node, and runs no script but its own", async ({ launch }) => {
  const app = await launch();
  const preferences = await app.electron.evaluate(({ webContents }) =>
    (webContents.getAllWebContents()[0] as never as { getLastWebPreferences(): object }).getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  const seen = await app.page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("script"), { textContent: "window.didRun = true" }));
    return ["require", "process", "didRun", "tdscope"].filter((name) => name in window);
  });
  expect(seen).toEqual(["tdscope"]);
});

test("the page cannot navigate, open a window, or reach a server or a file", async ({ launch, scratch }) => {
  let connections = 0;
  const server = createServer((_, response) => response.end()).on("connection", () => connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const file = pathToFileURL(scratch.write("note.txt", "text")).href;
  try {
    const app = await launch();
    const home = app.page.url();
    const fetched = await app.page.evaluate(
      (urls) =>
        Promise.all(
          urls.map((url) =>
            fetch(url, { mode: "no-cors" }).then(
              () => true,
              () => false,
            ),
          ),
        ),
      [url, file],
    );
    expect(fetched).toEqual([false, false]);
    // Beneath the page's policy, the session refuses too.
    await expect(app.electron.evaluate(({ net }, url) => net.fetch(url), url)).rejects.toThrow(/ERR_BLOCKED/);

    expect(await app.page.evaluate((url) => window.open(url) === null, url)).toBe(true);
    const refused = app.electron.evaluateHandle(({ webContents }) => ({
      attempt: new Promise((resolve) => {
        webContents.getAllWebContents()[0].once("will-frame-navigate", (event) => resolve(event.defaultPrevented));
      }),
    }));
    await refused;
    await app.page.evaluate((url) => void (location.href = url), url);
    expect(await (await refused).evaluate(({ attempt }) => attempt)).toBe(true);
    expect([app.page.url(), app.electron.windows().length, connections]).toEqual([home, 1, 0]);
  } finally {
    server.close();
  }
});

test("the main process refuses bad arguments, and any window but its own", async ({ launch, scratch }) => {
  const app = await launch([scratch.write("a.td", "def A;")]);
  await app.loaded();
  await expect(app.call("open", { path: 7 } as never)).rejects.toThrow("Expected string");
  await expect(app.call("toString" as never)).rejects.toThrow("no such request");
  const replies = await app.page.evaluate(() =>
    Promise.all([
      window.tdscope.ask("defPage", { start: -1 }).reply,
      window.tdscope.ask("toString" as never, {} as never).reply,
    ]),
  );
  expect(replies).toEqual([
    { kind: "refused", message: expect.stringContaining("Bad arguments") },
    { kind: "refused", message: expect.stringContaining("no question") },
  ]);

  const fromAnotherWindow = await app.electron.evaluate(
    async ({ BrowserWindow }, [preload, url]) => {
      const other = new BrowserWindow({ show: false, webPreferences: { preload } });
      await other.loadURL(url);
      const script = 'tdscope.call("getSession").then(() => "served", (error) => error.message)';
      return other.webContents.executeJavaScript(script).finally(() => other.destroy());
    },
    [join(PROJECT, "dist/preload.cjs"), "about:blank"],
  );
  expect(fromAnotherWindow).toContain("Only tdscope's own page");
});

test("the page gets at no file but those of the open database", async ({ launch, scratch }) => {
  const file = scratch.write("a.td", "def A;");
  const other = scratch.write("notes.txt", "private");
  const app = await launch([file]);
  const database = await app.loaded();

  await app.call("openInEditor", { file: other, line: 1 });
  await expect(app.page.getByText("is not a file of the open database")).toBeVisible();
  await app.call("open", { path: other });
  await expect(app.page.getByText("notes.txt is not a .td, .ll or .mir file")).toBeVisible();
  await app.call("changeSetup", { root: other });
  await app.call("compareWith", { path: other });
  expect(await app.session()).toMatchObject({ database, loading: undefined, comparison: undefined });
});
