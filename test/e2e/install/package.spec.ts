// Installs the npm package into a project outside the checkout. The git install takes the last commit.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { findElectron } from "../../../electron/launcher/find-electron.ts";
import { expect, PROJECT, test, type Scratch } from "../fixture.ts";
import { problemsOfSlip, run, SLIP_FOUND, withWindow } from "./installed.ts";

const SOURCES = {
  "npm pack's tarball"(scratch: Scratch) {
    run("npm", ["pack", "--pack-destination", scratch.folder], { cwd: PROJECT });
    return scratch.path(readdirSync(scratch.folder).find((name) => name.endsWith(".tgz"))!);
  },
  "a git URL": () => `git+${pathToFileURL(PROJECT)}`,
};

const TYPED_USE = `import { load } from "tdscope";
// @ts-expect-error Fails to fail if the types are missing, and so are \`any\`.
await load(42);
`;

for (const [name, source] of Object.entries(SOURCES)) {
  test(`from ${name}: commands, the window, the API's types and the manual's examples`, async ({ scratch }) => {
    const cwd = dirname(scratch.write("project/package.json", '{ "type": "module" }'));
    run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", source(scratch)], { cwd });
    const tdscope = join(cwd, "node_modules/.bin/tdscope");
    const file = scratch.write("project/a.td", "def A { int n = !add(1, 2); }");
    expect(run(tdscope, ["records", file], { cwd })).toContain("def A {\n  int n = 3;\n}");
    expect(await problemsOfSlip(tdscope, file)).toEqual(SLIP_FOUND);

    const types = ["--noEmit", "--strict", "--module", "nodenext", scratch.write("project/use.ts", TYPED_USE)];
    expect(run(join(PROJECT, "node_modules/.bin/tsc"), types, { cwd })).toBe("");

    const examples = [...readFileSync(join(PROJECT, "docs/api.md"), "utf8").matchAll(/^```js\n(.*?)^```/gms)];
    expect(examples.length).toBeGreaterThan(0);
    for (const [, code] of examples) run("node", [scratch.write("project/example.js", code)], { cwd });

    // conda-forge's Electron is found in its cache. Any other is named, to save downloading it again.
    const electron = findElectron();
    const env = {
      ...process.env,
      XDG_CONFIG_HOME: scratch.path("config"),
      ...(electron.source !== "conda-forge" && { ELECTRON_OVERRIDE_DIST_PATH: dirname(electron.executable) }),
    };
    await withWindow(tdscope, ["a.td", "--record", "A"], { cwd, env }, async (page) => {
      await expect(page.getByRole("heading", { name: "A", exact: true })).toBeVisible();
    });
  });
}
