// The download and micromamba are stand-ins that note their calls, so that no test reaches the network.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { CONDA_ELECTRON, condaElectronDir, installCondaElectron } from "../../electron/launcher/conda-electron.ts";
import { findElectron } from "../../electron/launcher/find-electron.ts";
import { temporaryFolder } from "./temporary-folder.ts";

const ARCHIVE_SHA256 = createHash("sha256").update("archive").digest("hex");

function machine({ canDownload = false, hasMicromamba = true } = {}) {
  const folder = temporaryFolder();
  const write = (name: string, text: string) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: 0o755 });
  };
  const script = (name: string, body: string) => `#!${process.execPath}
    const fs = require("fs"), path = require("path"), args = process.argv.slice(2);
    const put = (file, text) => (fs.mkdirSync(path.dirname(file), { recursive: true }), fs.writeFileSync(file, text));
    if (args[0] !== "--version") fs.appendFileSync(${JSON.stringify(join(folder, "calls"))}, "${name} ");
    ${body}`;
  const builds = [CONDA_ELECTRON.sha256, ARCHIVE_SHA256].map((sha256) => ({ sha256, url: "channel/pgadmin.conda" }));
  const unpack = `put(__dirname + "/dist/electron", ""); put(__dirname + "/path.txt", "electron");`;

  write("calls", "");
  write("electron/install.js", script("download", canDownload ? unpack : "process.exit(1);"));
  if (hasMicromamba) {
    const body = `
      if (args[0] === "search") console.log(${JSON.stringify(JSON.stringify({ result: { pkgs: builds } }))});
      if (args[0] !== "create") return;
      put(process.env.CONDA_PKGS_DIRS + "/channel/pgadmin.conda", "archive");
      for (const name of ["pgadmin4", "libEGL.so", "resources/app/main.js", "resources/default_app.asar"])
        put(args[args.indexOf("-p") + 1] + "/usr/pgadmin4/bin/" + name, "");`;
    write("bin/micromamba", script("micromamba", body));
  }
  const env: NodeJS.ProcessEnv = { PATH: join(folder, "bin"), XDG_CACHE_HOME: join(folder, "cache") };
  return {
    env,
    write,
    folder,
    find: () => findElectron({ env, packageDir: join(folder, "electron"), log() {} }),
    calls: () => readFileSync(join(folder, "calls"), "utf8").trim(),
  };
}

test("an override comes first, and a wrong one is an error", () => {
  const { env, folder, write, find, calls } = machine({ canDownload: true });
  env.ELECTRON_OVERRIDE_DIST_PATH = join(folder, "mine");
  expect(find).toThrow("ELECTRON_OVERRIDE_DIST_PATH is set, but there is no");
  for (const name of ["electron", "electron.exe", "Electron.app/Contents/MacOS/Electron"]) write(`mine/${name}`, "");
  expect(find().source).toBe("override");
  expect(calls()).toBe("");
});

test("then the official download, once", () => {
  const { find, calls } = machine({ canDownload: true });
  expect([find().source, find().source]).toEqual(["official", "official"]);
  expect(calls()).toBe("download");
});

test("with neither, and no micromamba, the error says what to do", () => {
  expect(machine({ hasMicromamba: false }).find).toThrow(/ELECTRON_MIRROR.*ELECTRON_OVERRIDE_DIST_PATH.*micromamba/);
});

describe.runIf(process.platform === "linux" && process.arch === "x64")("conda-forge's build, for Linux x64", () => {
  test("is tried after the download, and refused if it is not the pinned file", () => {
    const { env, find, calls } = machine();
    expect(find).toThrow("wrong checksum");
    expect(calls()).toBe("download micromamba micromamba");
    expect(existsSync(condaElectronDir(env))).toBe(false);
  });

  test("is stripped of pgAdmin, and found from then on without another try at the download", () => {
    const { env, find, calls } = machine();
    installCondaElectron(env, () => {}, ARCHIVE_SHA256);
    const files = readdirSync(condaElectronDir(env), { recursive: true }).sort();
    expect(files).toEqual(["electron", "resources", "resources/default_app.asar"]);
    expect(find()).toEqual({ source: "conda-forge", executable: join(condaElectronDir(env), "electron") });
    expect(calls()).not.toContain("download");
  });
});
