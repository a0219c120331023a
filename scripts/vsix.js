// Builds the extension for VS Code, with the language server in it. Usage: node scripts/vsix.js [FOLDER]
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { forNode, root, withEngine } from "./node-bundles.js";

const COPIED = ["editors/vscode/README.md", "editors/vscode/language.json", "assets/icon.png", "LICENSE"];

const read = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));
const { version } = read("package.json");
const folder = resolve(process.argv[2] ?? join(root, "release"));
const stage = mkdtempSync(join(tmpdir(), "tdscope-vsix-"));
try {
  const dist = join(stage, "dist");
  await Promise.all([
    withEngine(dist, { server: "editors/vscode/server.ts" }),
    // VS Code loads an extension as CommonJS.
    forNode(
      dist,
      { extension: "editors/vscode/extension.ts" },
      { format: "cjs", entryFileNames: "[name].cjs" },
      { fileName: "extension-licenses.md" },
    ),
  ]);
  for (const path of COPIED) copyFileSync(join(root, path), join(stage, basename(path)));
  writeFileSync(
    join(stage, "package.json"),
    JSON.stringify({ ...read("editors/vscode/manifest.json"), version }, null, 2),
  );
  mkdirSync(folder, { recursive: true });
  const packagePath = join(folder, `tdscope-${version}.vsix`);
  await createVSIX({ cwd: stage, packagePath, dependencies: false, allowMissingRepository: true });
} finally {
  rmSync(stage, { recursive: true, force: true });
}
