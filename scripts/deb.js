// Makes a Debian package from electron-builder's `dir` output. Its own `deb` target needs tools from the network.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const DEBIAN_ARCHITECTURES = { x64: "amd64", arm64: "arm64" };
const DEPENDS = "libgtk-3-0t64 | libgtk-3-0, libnss3, libasound2t64 | libasound2, libgbm1, libudev1";

/** Triggers of the system's own packages refresh the desktop, MIME and icon caches, so this one needs no scripts. */
const SHARED_FILES = {
  "assets/installer/tdscope.desktop": "applications/tdscope.desktop",
  "assets/installer/mime-types.xml": "mime/packages/tdscope.xml",
  "assets/icon.svg": "icons/hicolor/scalable/apps/tdscope.svg",
  LICENSE: "doc/tdscope/copyright",
};

export function controlFile({ manifest, arch, kilobytes, env }) {
  const fields = {
    Package: manifest.name,
    // A tilde sorts a pre-release before its release.
    Version: manifest.version.replace("-", "~"),
    Architecture: DEBIAN_ARCHITECTURES[arch],
    Maintainer: env.TDSCOPE_MAINTAINER || "tdscope",
    Homepage: env.TDSCOPE_HOMEPAGE,
    Section: "devel",
    Priority: "optional",
    "Installed-Size": kilobytes,
    Depends: DEPENDS,
    Description: `${manifest.description}\n Browse a target's classes and defs, and see how each field got its value.`,
  };
  return Object.entries(fields)
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}: ${value}\n`)
    .join("");
}

export function buildDeb({ root, manifest, appDir, arch }) {
  const stage = mkdtempSync(join(dirname(appDir), "deb-"));
  const at = (path) => {
    mkdirSync(dirname(join(stage, path)), { recursive: true });
    return join(stage, path);
  };
  try {
    cpSync(appDir, at("opt/tdscope"), { recursive: true, verbatimSymlinks: true });
    symlinkSync("/opt/tdscope/resources/bin/tdscope", at("usr/bin/tdscope"));
    for (const [from, to] of Object.entries(SHARED_FILES)) cpSync(join(root, from), at(`usr/share/${to}`));
    const kilobytes = parseInt(execFileSync("du", ["-sk", stage], { encoding: "utf8" }));
    writeFileSync(at("DEBIAN/control"), controlFile({ manifest, arch, kilobytes, env: process.env }));
    execFileSync("chmod", ["-R", "u=rwX,go=rX", stage]);
    // Where users may not make namespaces (Ubuntu since 24.04), Chromium's sandbox needs its helper to run as root.
    chmodSync(at("opt/tdscope/chrome-sandbox"), 0o4755);

    const deb = join(dirname(appDir), `tdscope_${manifest.version}_${DEBIAN_ARCHITECTURES[arch]}.deb`);
    execFileSync("dpkg-deb", ["--root-owner-group", "-Zzstd", "-z6", "--build", stage, deb], { stdio: "inherit" });
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}
