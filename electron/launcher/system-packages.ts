import { spawnSync } from "node:child_process";

/** Debian's packages for Electron's libraries; the rest come with these. Newer releases add `t64` to some names. */
const LIBRARY_PACKAGES = ["libgtk-3-0", "libnss3", "libasound2", "libgbm1"];

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** Chromium refuses to start as root with its sandbox on. Everyone else keeps it. */
export function sandboxFlags(): string[] {
  return isRoot() ? ["--no-sandbox"] : [];
}

export function lacksDisplay(env: NodeJS.ProcessEnv = process.env): boolean {
  return process.platform === "linux" && !env.DISPLAY && !env.WAYLAND_DISPLAY;
}

export function lacksLibraries(executable: string): boolean {
  if (process.platform !== "linux") return false;
  return spawnSync("ldd", [executable], { encoding: "utf8" }).stdout?.includes("not found") ?? false;
}

export function libraryPackages(): string[] {
  const isKnown = (name: string): boolean => spawnSync("apt-cache", ["show", name]).status === 0;
  return LIBRARY_PACKAGES.map((name) => (isKnown(`${name}t64`) ? `${name}t64` : name));
}

export function installAdvice(packages: readonly string[]): string {
  const sudo = isRoot() ? "" : "sudo ";
  return `some system packages are missing. On Debian or Ubuntu:\n  ${sudo}apt-get install -y ${packages.join(" ")}`;
}
