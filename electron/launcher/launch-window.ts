import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { findElectron } from "./find-electron.ts";
import { LaunchError } from "./launch-error.ts";
import { installAdvice, lacksDisplay, lacksLibraries, libraryPackages, sandboxFlags } from "./system-packages.ts";

/** Starts the app with these arguments, and gives its exit code when it ends or has handed them to a running one. */
export async function launchWindow(args: readonly string[]): Promise<number> {
  try {
    const [executable, ...appPath] = appCommand();
    if (lacksLibraries(executable)) throw new LaunchError(installAdvice(libraryPackages()));
    if (lacksDisplay()) throw new LaunchError("there is no display to open a window on (DISPLAY is not set)");
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
    const switches = process.env.TDSCOPE_ELECTRON_FLAGS?.split(/\s+/).filter(Boolean) ?? [];
    const app = spawn(executable, [...sandboxFlags(), ...switches, ...appPath, ...args], { env, stdio: "inherit" });
    for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => app.kill(signal));
    const [code] = (await once(app, "exit")) as [number | null];
    return code ?? 1;
  } catch (error) {
    console.error(`tdscope: error: ${(error as Error).message}`);
    return 1;
  }
}

function appCommand(): string[] {
  const isInstalledApp = process.versions.electron !== undefined && import.meta.url.includes("/app.asar/");
  return isInstalledApp
    ? [process.execPath]
    : [findElectron().executable, fileURLToPath(new URL("..", import.meta.url))];
}
