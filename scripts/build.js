// Builds dist/: the command line, the library, the main process and their workers; the preload script; the window.
import { rmSync } from "node:fs";
import { join } from "node:path";
import react from "@vitejs/plugin-react";
import { build } from "vite";
import { common, forNode, root, withEngine } from "./node-bundles.js";

const dist = join(root, "dist");

const nodeEntries = {
  cli: "electron/launcher/bin.ts",
  "cli-worker": "engine/cli/worker.ts",
  index: "engine/index.ts",
  main: "electron/main.ts",
};

function forWindow() {
  return build({
    ...common,
    root: join(root, "renderer"),
    plugins: [react()],
    build: {
      target: "chrome140",
      outDir: join(dist, "renderer"),
      emptyOutDir: false,
      license: { fileName: "licenses.md" },
      modulePreload: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 4096,
    },
  });
}

rmSync(dist, { recursive: true, force: true });
await Promise.all([
  withEngine(dist, nodeEntries),
  // A sandboxed preload script must be one CommonJS file.
  forNode(dist, { preload: "electron/preload.ts" }, { format: "cjs", entryFileNames: "[name].cjs" }),
  forWindow(),
]);
