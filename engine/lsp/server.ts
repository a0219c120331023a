// The language server: a host of sessions, as the window is.
import { fileURLToPath } from "node:url";
import {
  createConnection,
  ErrorCodes,
  ResponseError,
  TextDocumentSyncKind,
  type Connection,
  type InitializeParams,
  type InitializeResult,
} from "vscode-languageserver/node";
import { baseName } from "../inspect/text.ts";
import type { SetupOverrides } from "../session/state.ts";
import { startWorker } from "../session/threads/engine-thread.ts";
import { ThreadPool } from "../session/threads/thread-pool.ts";
import { refreshAnnotations, serveAnnotations } from "./annotations.ts";
import { serveCommands, type WindowOpener } from "./commands.ts";
import { Diagnostics } from "./diagnostics.ts";
import { Documents } from "./documents.ts";
import { serveHover } from "./hover.ts";
import { serveNavigation } from "./navigation.ts";
import type { Server } from "./requests.ts";
import { Roots } from "./roots.ts";
import { settingsOf, type Settings } from "./settings.ts";
import { serveTyping } from "./typing.ts";

export interface ServerHost {
  /** The built worker of a session. */
  readonly workerFile: URL;
  readonly version: string;
  readonly flags: SetupOverrides;
  readonly window: WindowOpener;
}

/** Serves on standard input and output, and ends the process when the client is done. */
export function serve(host: ServerHost): void {
  const connection = createConnection(process.stdin, process.stdout);
  connection.onInitialize((params) => {
    const uri = params.workspaceFolders?.at(0)?.uri ?? params.rootUri;
    const folder = uri?.startsWith("file:") ? fileURLToPath(uri) : process.cwd();
    let settings: Settings;
    try {
      settings = settingsOf(host.flags, params.initializationOptions, folder);
    } catch (error) {
      return new ResponseError(ErrorCodes.InvalidParams, (error as Error).message, { retry: false });
    }
    return start(connection, params, settings, folder, host);
  });
  connection.listen();
}

function start(
  connection: Connection,
  { capabilities: client }: InitializeParams,
  settings: Settings,
  folder: string,
  { workerFile, version, window }: ServerHost,
): InitializeResult {
  const pool = new ThreadPool((share) => startWorker(workerFile, share), settings.budgetBytes);
  const documents = new Documents(connection, folder, (document) => roots.use(document));
  const roots = new Roots(pool, documents, settings, {
    onArranged: () => diagnostics.refresh(),
    onLoading(path) {
      const progress = connection.window.createWorkDoneProgress().catch(() => undefined);
      void progress.then((each) => each?.begin("tdscope", undefined, `Loading ${baseName(path)}`));
      return () => void progress.then((each) => each?.done());
    },
  });
  const server: Server = { connection, client, documents, roots };
  const diagnostics = new Diagnostics(server, () => refreshAnnotations(server));
  connection.onInitialized(() => roots.start());
  connection.onShutdown(() => roots.close());
  return {
    serverInfo: { name: "tdscope", version },
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
      ...serveNavigation(server),
      ...serveHover(server),
      ...serveAnnotations(server),
      ...serveTyping(server),
      ...serveCommands(server, window),
    },
  };
}
