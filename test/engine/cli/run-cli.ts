import { dispatch } from "../../../engine/cli/dispatch.ts";
import type { WindowRequest } from "../../../engine/cli/window-arguments.ts";

/** Runs a command line in this process, with streams of its own. */
export async function runCli(words: readonly string[], stdin: string | Uint8Array = "") {
  const chunks: Buffer[] = [];
  const windows: WindowRequest[] = [];
  let stderr = "";
  const code = await dispatch(words, {
    version: "1.2.3",
    openWindow: async (request) => (windows.push(request), 0),
    serveEditor: () => Promise.reject(new Error("test/lsp runs the server in a process of its own")),
    terminal: {
      read: () => Buffer.from(stdin),
      write: (bytes) => chunks.push(Buffer.from(bytes)),
      writeError: (text) => (stderr += text),
      isInteractive: false,
      hasColouredErrors: false,
    },
  });
  const bytes = Buffer.concat(chunks);
  return { code, stdout: bytes.toString(), bytes, stderr, windows };
}
