// Runs once before the Playwright tests: gets Electron, its system packages and, where there is none, a display.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { findElectron } from "../../electron/launcher/find-electron.ts";
import {
  installAdvice,
  isRoot,
  lacksDisplay,
  lacksLibraries,
  libraryPackages,
} from "../../electron/launcher/system-packages.ts";

export default async function prepareMachine() {
  const { executable } = findElectron();
  const needsLibraries = lacksLibraries(executable);
  const needsXvfb = lacksDisplay() && !isOnPath("Xvfb");
  if (needsLibraries || needsXvfb) {
    install(() => [...(needsLibraries ? libraryPackages() : []), ...(needsXvfb ? ["xvfb", "xauth"] : [])]);
  }
  return lacksDisplay() ? startDisplay() : undefined;
}

function isOnPath(program: string) {
  return spawnSync("sh", ["-c", `command -v ${program}`]).status === 0;
}

/** The names are worked out late, because they depend on the package lists. */
function install(packages: () => string[]) {
  if (!isRoot() || !isOnPath("apt-get")) throw new Error(`The tests cannot start: ${installAdvice(packages())}`);
  const options = { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } } as const;
  execFileSync("apt-get", ["update", "-qq"], options);
  execFileSync("apt-get", ["install", "-y", "-qq", ...packages()], options);
}

async function startDisplay() {
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit").then(() => undefined);
  const started = await Promise.race([once(server.stdout, "data"), ended]);
  if (!started) throw new Error("Xvfb did not start");
  process.env.DISPLAY = `:${String(started[0]).trim()}`;
  process.once("exit", () => server.kill());
  return () => void server.kill();
}
