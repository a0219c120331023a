// Installs the .deb on this machine and removes it again, so it needs root or sudo.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { FuseV1Options, getCurrentFuseWire } from "@electron/fuses";
import { listPackage } from "@electron/asar";
import { isRoot } from "../../../electron/launcher/system-packages.ts";
import { expect, PROJECT, test } from "../fixture.ts";
import { problemsOfSlip, run, SLIP_FOUND, withWindow } from "./installed.ts";

const NOBODY = 65534;
const user = isRoot() ? { uid: NOBODY, gid: NOBODY } : {};

function apt(...args: string[]) {
  const command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-y", ...args];
  return isRoot() ? run("env", command) : run("sudo", command);
}

test.describe.configure({ mode: "serial" });

test.beforeAll(() => {
  test.setTimeout(600_000);
  run("npm", ["run", "dist", "--", "--deb"], { cwd: PROJECT });
  const deb = readdirSync(join(PROJECT, "release")).find((name) => name.endsWith(".deb"))!;
  apt("install", "--reinstall", join(PROJECT, "release", deb));
});

test.afterAll(() => {
  if (existsSync("/opt/tdscope")) apt("purge", "tdscope");
});

test("the package holds only the bundles, has its fuses set, and registers with the desktop", async () => {
  const files = listPackage("/opt/tdscope/resources/app.asar", { isPack: false });
  expect(files.filter((file) => !/^\/(dist|assets$|assets\/icon\.png$|package\.json$)/.test(file))).toEqual([]);

  const wire = await getCurrentFuseWire("/opt/tdscope/tdscope");
  const isOn = (name: keyof typeof FuseV1Options) => String.fromCharCode(wire[FuseV1Options[name]]) === "1";
  expect([isOn("RunAsNode"), isOn("OnlyLoadAppFromAsar")]).toEqual([true, true]);
  expect([isOn("EnableNodeCliInspectArguments"), isOn("EnableNodeOptionsEnvironmentVariable")]).toEqual([false, false]);

  expect(run("stat", ["-c", "%U %a", "/opt/tdscope/chrome-sandbox"])).toBe("root 4755\n");
  expect(run("desktop-file-validate", ["/usr/share/applications/tdscope.desktop"])).toBe("");
  expect(readFileSync("/usr/share/mime/globs2", "utf8")).toContain("text/x-tablegen:*.td");
  expect(readFileSync("/usr/share/applications/mimeinfo.cache", "utf8")).toContain("text/x-llvm=tdscope.desktop");
});

test("`records` and `lsp` run with no display and no Node on the PATH", async ({ scratch }) => {
  const file = scratch.write("a.td", "def A { int n = !add(1, 2); }");
  for (const tool of ["dirname", "readlink"]) symlinkSync(`/usr/bin/${tool}`, scratch.path(tool));
  run("chmod", ["-R", "a+rX", scratch.folder]);
  expect(
    run("/usr/bin/tdscope", ["records", file], { ...user, cwd: scratch.folder, env: { PATH: scratch.folder } }),
  ).toBe("------------- Classes -----------------\n------------- Defs -----------------\ndef A {\n  int n = 3;\n}\n");
  expect(await problemsOfSlip("/usr/bin/tdscope", file, { PATH: scratch.folder })).toEqual(SLIP_FOUND);
});

test("an ordinary user opens a file and explains a field, inside Chromium's sandbox", async ({ scratch }) => {
  const file = scratch.write("a.td", "class C<int n> { int twice = !mul(n, 2); }\ndef A : C<21>;\n");
  if (isRoot()) run("chown", ["-R", `${NOBODY}:${NOBODY}`, scratch.folder]);
  const canSandbox = spawnSync("unshare", ["--user", "true"], user).status === 0;
  if (!canSandbox) console.warn("This kernel lets no user make a namespace, so the app runs WITHOUT its sandbox.");

  const env = { PATH: "/usr/bin:/bin", HOME: scratch.folder, DISPLAY: process.env.DISPLAY };
  const options = { ...user, env, cwd: scratch.folder, flags: canSandbox ? [] : ["--no-sandbox"] };
  await withWindow("/usr/bin/tdscope", [file, "--record", "A.twice"], options, async (page, rendererPid) => {
    await expect(page.getByText("Why twice has this value")).toBeVisible();
    await expect(page.getByText("!mul(n, 2)").first()).toBeVisible();
    // A sandboxed renderer has a process namespace of its own, and so one more id than we have.
    const ids = (pid: number) =>
      /^NSpid:(.*)$/m
        .exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]
        .trim()
        .split(/\s+/);
    expect(ids(rendererPid).length > ids(process.pid).length).toBe(canSandbox);

    await page.evaluate(() => window.tdscope.call("runCommand", { id: "openExample" }));
    const database = () => page.evaluate(async () => (await window.tdscope.call("getSession")).database);
    await expect.poll(database).toMatchObject({ path: "/opt/tdscope/resources/example/Finch.td", errors: 0 });
    for (const [id, file] of Object.entries({ openDialect: "Sketch.td", openMetadata: "chain.ll" })) {
      await page.evaluate((id) => window.tdscope.call("runCommand", { id }), id);
      await expect.poll(database).toMatchObject({ path: `/opt/tdscope/resources/samples/${file}`, errors: 0 });
    }
  });
});

test("removing the package leaves nothing behind", () => {
  apt("purge", "tdscope");
  const paths = ["/opt/tdscope", "/usr/bin/tdscope", "/usr/share/applications/tdscope.desktop"];
  expect(paths.filter(existsSync)).toEqual([]);
});
