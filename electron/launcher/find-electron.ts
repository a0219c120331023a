import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { condaElectronDir, installCondaElectron } from "./conda-electron.ts";
import { LaunchError } from "./launch-error.ts";

export interface FoundElectron {
  readonly executable: string;
  readonly source: "override" | "official" | "conda-forge";
}

export interface Search {
  readonly env: NodeJS.ProcessEnv;
  /** The folder of the npm package `electron`, if it is installed. */
  readonly packageDir: string | undefined;
  readonly log: (line: string) => void;
}

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;

/** An override if set, else what an earlier run installed, else the official download, else conda-forge's build. */
export function findElectron(search: Search = defaultSearch()): FoundElectron {
  const override = search.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    const executable = join(override, executableName());
    if (existsSync(executable)) return { executable, source: "override" };
    throw new LaunchError(`ELECTRON_OVERRIDE_DIST_PATH is set, but there is no ${executable}`);
  }
  const found = official(search) ?? conda(search) ?? download(search) ?? fallBack(search);
  if (found) return found;
  throw new LaunchError(
    "Electron could not be downloaded. Set ELECTRON_MIRROR to a mirror, or ELECTRON_OVERRIDE_DIST_PATH to an " +
      "unpacked Electron, or (on Linux x64) install micromamba to get it from conda-forge",
  );
}

function official({ packageDir }: Search): FoundElectron | undefined {
  if (!packageDir || !existsSync(join(packageDir, "path.txt"))) return undefined;
  const executable = join(packageDir, "dist", readFileSync(join(packageDir, "path.txt"), "utf8"));
  return existsSync(executable) ? { executable, source: "official" } : undefined;
}

function conda({ env }: Search): FoundElectron | undefined {
  const executable = join(condaElectronDir(env), "electron");
  return existsSync(executable) ? { executable, source: "conda-forge" } : undefined;
}

function download(search: Search): FoundElectron | undefined {
  if (!search.packageDir) return undefined;
  search.log("Downloading Electron (once)...");
  const install = spawnSync(process.execPath, [join(search.packageDir, "install.js")], {
    env: search.env,
    encoding: "utf8",
    timeout: DOWNLOAD_TIMEOUT_MS,
  });
  if (install.status !== 0) search.log(`The download failed: ${install.stderr.trim().split("\n")[0] || "no answer"}`);
  return official(search);
}

function fallBack(search: Search): FoundElectron | undefined {
  installCondaElectron(search.env, search.log);
  return conda(search);
}

function executableName(): string {
  if (process.platform === "darwin") return "Electron.app/Contents/MacOS/Electron";
  return process.platform === "win32" ? "electron.exe" : "electron";
}

function defaultSearch(): Search {
  let packageDir;
  try {
    packageDir = dirname(createRequire(import.meta.url).resolve("electron/package.json"));
  } catch {
    // Installed without its peer dependency: the other sources may still serve.
  }
  return { env: process.env, packageDir, log: (line) => console.error(line) };
}
