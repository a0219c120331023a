// Builds this platform's installers into release/. With `--deb`, only the Debian package for this machine.
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "electron-builder";
import { runnerImport } from "vite";
import { buildDeb } from "./deb.js";

const root = join(import.meta.dirname, "..");
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const { values: flags } = parseArgs({ options: { deb: { type: "boolean" } } });
const pathTo = (program) => spawnSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).stdout?.trim();

const { module: finder } = await runnerImport(join(root, "electron/launcher/find-electron.ts"));
const electron = finder.findElectron();
const isOfficial = electron.source === "official";

// A workflow sets a missing secret to the empty string, which electron-builder would take for a certificate.
for (const [name, value] of Object.entries(process.env)) {
  if (/^(WIN_)?CSC_|^APPLE_/.test(name) && !value) delete process.env[name];
}

/** Nothing means all that electron-builder.yml lists, for which it downloads Electron and its tools. */
function linuxTargets() {
  if (flags.deb) return ["dir"];
  if (isOfficial) return undefined;
  console.log(`Electron is not the official download (${electron.source}): no AppImage, and only ${process.arch}.`);
  process.env.ELECTRON_BUILDER_7ZIP_PATH ||= pathTo("7zz");
  process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL ||= "3";
  if (process.env.ELECTRON_BUILDER_7ZIP_PATH) return ["dir", "tar.gz"];
  console.log("No tar.gz either: it needs 7zz, of the package 7zip.");
  return ["dir"];
}

const isLinux = process.platform === "linux";
const targets = isLinux ? linuxTargets() : undefined;
const electronDist = dirname(electron.executable);
const packed = [];

rmSync(join(root, "release"), { recursive: true, force: true });
await build({
  projectDir: root,
  publish: "never",
  ...(targets && { linux: targets.map((target) => `${target}:${process.arch}`) }),
  config: {
    ...(targets && { electronDist, electronVersion: readFileSync(join(electronDist, "version"), "utf8").trim() }),
    extraMetadata: { homepage: process.env.TDSCOPE_HOMEPAGE, author: process.env.TDSCOPE_MAINTAINER },
    afterPack({ appOutDir }) {
      // electron-builder removes this from its own downloads only.
      rmSync(join(appOutDir, "resources/default_app.asar"), { force: true });
      packed.push(appOutDir);
    },
  },
});

if (isLinux && !flags.deb && !pathTo("dpkg-deb")) {
  console.log("No .deb: it needs dpkg-deb.");
} else if (isLinux) {
  for (const appDir of new Set(packed)) {
    buildDeb({ root, manifest, appDir, arch: appDir.endsWith("arm64-unpacked") ? "arm64" : "x64" });
  }
}
