import { dirname, relative, resolve } from "node:path";
import * as v from "valibot";
import {
  ErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type CancellationToken,
  type ServerCapabilities,
} from "vscode-languageserver/node";
import { toDisplay } from "../context/bytes.ts";
import { DEFAULT_LIMITS } from "../context/limits.ts";
import { DiskReader } from "../host/disk-reader.ts";
import { realPath, statOf } from "../host/folders.ts";
import type { LoadRequest } from "../host/setup.ts";
import type { View } from "../host/view.ts";
import { baseName } from "../inspect/text.ts";
import type { OpenDocument } from "./documents.ts";
import type { Server } from "./requests.ts";

export const EXPLAIN = "tdscope.explain";
export const PICK_ROOT = "tdscope.pickRoot";
export const LIST_ROOTS = "tdscope.listRoots";

const lineSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const commandSchema = v.variant("command", [
  v.object({ command: v.literal(EXPLAIN), arguments: v.tuple([v.string(), lineSchema]) }),
  v.object({ command: v.literal(PICK_ROOT), arguments: v.tuple([v.string(), v.nullish(v.string())]) }),
  v.object({ command: v.literal(LIST_ROOTS), arguments: v.tuple([v.string()]) }),
]);

export interface WindowOpener {
  /** Gives whether a window could be started on this machine. */
  open(request: LoadRequest, view: View): Promise<boolean>;
  /** One that opens that place in the checkout of whoever follows it. */
  linkTo(request: LoadRequest, view: View): string;
}

export interface RootChoice {
  readonly path: string;
  readonly title: string;
  readonly isCurrent: boolean;
}

export function serveCommands(server: Server, window: WindowOpener): ServerCapabilities {
  const { connection, client, documents, roots } = server;
  const say = (type: MessageType, message: string): Promise<void> =>
    connection.sendNotification(ShowMessageNotification.type, { type, message });

  /** The present root first, and the file alone last. */
  async function listRoots(document: OpenDocument, token: CancellationToken): Promise<RootChoice[]> {
    const root = await roots.settledRootOf(document, token);
    const others = (await root?.session.findOtherRoots(document.path))?.roots ?? [];
    const paths = [root?.path ?? [], others, document.path].flat();
    return [...new Map(paths.map((path) => [realPath(path), resolve(path)]))].map(([identity, path]) => ({
      path,
      title: identity === document.identity ? `${baseName(path)} alone` : relative(dirname(document.path), path),
      isCurrent: identity === root?.identity,
    }));
  }

  async function pickRoot(
    document: OpenDocument,
    named: string | undefined,
    token: CancellationToken,
  ): Promise<string | null> {
    const question = `Evaluate ${baseName(document.path)} through which root?`;
    const choices = named === undefined ? await listRoots(document, token) : [];
    const picked =
      named === undefined &&
      (await connection.window.showInformationMessage(question, ...choices.map(({ title }) => ({ title }))));
    const path =
      named === undefined
        ? choices.find(({ title }) => picked && title === picked.title)?.path
        : resolve(dirname(document.path), named);
    if (path === undefined) return null;
    if (path !== document.path && !statOf(path)?.isFile())
      throw new ResponseError(ErrorCodes.InvalidParams, `There is no file '${path}'.`);
    roots.pick(document, path);
    return path;
  }

  async function explain(document: OpenDocument, line: number, token: CancellationToken): Promise<void> {
    const root = await roots.settledRootOf(document, token);
    const name = baseName(document.path);
    if (!isSavedUpTo(document, line))
      return say(MessageType.Warning, `Save ${name} first: the window shows the files on disk.`);
    const through = root && root.identity !== document.identity ? resolve(root.path) : root?.request.root;
    const request = { ...root?.request, path: document.path, root: through };
    const view = { madeAt: { file: document.path, line: line + 1 } };
    if (await window.open(request, view)) return;
    const uri = window.linkTo(request, view);
    if (client.window?.showDocument?.support && (await connection.window.showDocument({ uri, external: true })).success)
      return;
    return say(MessageType.Info, `No window can open here. Where one can, run tdscope on this link: ${uri}`);
  }

  connection.onExecuteCommand(async (params, token) => {
    const parsed = v.safeParse(commandSchema, params);
    const document = parsed.success ? documents.named(parsed.output.arguments[0]) : undefined;
    if (!parsed.success || !document)
      throw new ResponseError(ErrorCodes.InvalidParams, `${params.command} is no command, or lacks an open document.`);
    const { output } = parsed;
    roots.use(document);
    if (output.command === EXPLAIN) return explain(document, output.arguments[1], token);
    if (output.command === LIST_ROOTS) return listRoots(document, token);
    return pickRoot(document, output.arguments[1] ?? undefined, token);
  });

  return { executeCommandProvider: { commands: [EXPLAIN, PICK_ROOT, LIST_ROOTS] } };
}

/** The editor may have decoded the file otherwise, so only its ASCII counts. */
function isSavedUpTo(document: OpenDocument, line: number): boolean {
  const saved = new DiskReader().read(document.path, DEFAULT_LIMITS);
  const start = (text: string): string =>
    text
      .split("\n", line + 1)
      .join("\n")
      .replace(/[^\n!-~]/g, "");
  return saved.kind === "text" && start(toDisplay(saved.text)) === start(document.source());
}
