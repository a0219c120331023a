#!/usr/bin/env node
// The `tdscope` command. The engine's command line does everything but start the window and the language server.
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { runCli } from "../../engine/cli/index.ts";

const code = await runCli(process.argv.slice(2), {
  workerFile: new URL(/* @vite-ignore */ "cli-worker.js", import.meta.url),
  version: manifest.version,
  async openWindow(request) {
    const { formatWindowArguments } = await import("../../engine/cli/window-arguments.ts");
    const { launchWindow } = await import("./launch-window.ts");
    return launchWindow(formatWindowArguments(request));
  },
  async serveEditor(flags) {
    const { serveEditor } = await import("./serve-editor.ts");
    return serveEditor(flags, [process.execPath, fileURLToPath(import.meta.url)]);
  },
});
// All output has been written. Left to end by itself, Node would first free a large heap page by page.
process.exit(code);
