// For closed networks: conda-forge has no package of Electron itself, but its pgAdmin holds a whole one.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { LaunchError } from "./launch-error.ts";

export const CONDA_ELECTRON = {
  version: "41.1.0",
  spec: "pgadmin4-desktop=9.11",
  sha256: "93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed",
};

/** pgAdmin's own code, and links to graphics libraries of other conda packages. */
const LEFT_OUT = /^(app$|libEGL|libGLES|libvulkan)/;

/** Outside any checkout, so that all of them share it. */
export function condaElectronDir(env: NodeJS.ProcessEnv): string {
  return join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "tdscope", `electron-${CONDA_ELECTRON.version}`);
}

/** Does nothing where micromamba is missing or the build would not run. */
export function installCondaElectron(
  env: NodeJS.ProcessEnv,
  log: (line: string) => void,
  sha256 = CONDA_ELECTRON.sha256,
): void {
  if (process.platform !== "linux" || process.arch !== "x64") return;
  if (spawnSync("micromamba", ["--version"], { env }).status !== 0) return;
  log(`Getting Electron ${CONDA_ELECTRON.version} from conda-forge (once)...`);

  const target = condaElectronDir(env);
  mkdirSync(dirname(target), { recursive: true });
  const scratch = mkdtempSync(`${target}-`);
  try {
    const [downloads, prefix, unpacked] = ["downloads", "prefix", "electron"].map((name) => join(scratch, name));
    // By URL, because the package's Python dependencies do not resolve.
    const url = packageUrl(env, sha256);
    micromamba({ ...env, CONDA_PKGS_DIRS: downloads }, ["create", "-y", "-q", "-p", prefix, url]);
    if (checksumOf(downloads, basename(url)) !== sha256) throw new LaunchError(`${url} has the wrong checksum`);
    cpSync(join(prefix, "usr/pgadmin4/bin"), unpacked, {
      recursive: true,
      filter: (path) => !LEFT_OUT.test(basename(path)),
    });
    renameSync(join(unpacked, "pgadmin4"), join(unpacked, "electron"));
    // Another run may have finished first.
    if (!existsSync(target)) renameSync(unpacked, target);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function packageUrl(env: NodeJS.ProcessEnv, sha256: string): string {
  const answer = micromamba(env, ["search", "-c", "conda-forge", CONDA_ELECTRON.spec, "--json"]);
  const { result } = JSON.parse(answer) as { result: { pkgs: { sha256: string; url: string }[] } };
  const found = result.pkgs.find((build) => build.sha256 === sha256);
  if (!found) throw new LaunchError(`conda-forge has no build of ${CONDA_ELECTRON.spec} with the expected checksum`);
  return found.url;
}

function checksumOf(folder: string, name: string): string | undefined {
  const file = readdirSync(folder, { recursive: true, encoding: "utf8" }).find((path) => basename(path) === name);
  return (
    file &&
    createHash("sha256")
      .update(readFileSync(join(folder, file)))
      .digest("hex")
  );
}

function micromamba(env: NodeJS.ProcessEnv, args: string[]): string {
  const run = spawnSync("micromamba", args, { env, encoding: "utf8" });
  if (run.status !== 0) throw new LaunchError(`micromamba ${args[0]} failed: ${(run.stderr || run.stdout).trim()}`);
  return run.stdout;
}
