import { ipcMain, type IpcMainInvokeEvent } from "electron";
import * as v from "valibot";
import { CHANNELS, type PendingReply, type RequestName } from "./contract.ts";
import type { Desktop } from "./desktop.ts";
import { requestSchemas } from "./request-schemas.ts";
import { requestHandlers, type RequestHandlers } from "./requests.ts";
import type { Workspace } from "./workspace.ts";

/** The engine thread checks `args`, against the question's own schema. */
const askSchema = v.object({
  ticket: v.number(),
  name: v.string(),
  args: v.optional(v.unknown()),
  database: v.optional(v.number()),
});

interface Client {
  readonly workspace: Workspace;
  readonly handlers: RequestHandlers;
  /** By ticket. Each page counts its own. */
  readonly underWay: Map<unknown, PendingReply<unknown>>;
}

/** Serves the contract, to our own pages only, and to each from its own workspace. */
export function serveIpc(desktop: Desktop): void {
  const clients = new WeakMap<Workspace, Client>();

  function clientOf(event: IpcMainInvokeEvent): Client {
    const workspace = desktop.senderOf(event);
    if (!workspace) throw new Error("Only tdscope's own page may ask.");
    if (!clients.has(workspace))
      clients.set(workspace, { workspace, handlers: requestHandlers(workspace, desktop), underWay: new Map() });
    return clients.get(workspace)!;
  }

  ipcMain.handle(CHANNELS.ask, async (event, message: unknown) => {
    const { workspace, underWay } = clientOf(event);
    const { ticket, name, args, database } = v.parse(askSchema, message);
    const onProgress = (fraction: number): void => {
      if (!event.sender.isDestroyed()) event.sender.send(CHANNELS.progress, ticket, fraction);
    };
    const asked = workspace.session.ask(name, args, { database, onProgress });
    underWay.set(ticket, asked);
    return asked.reply.finally(() => underWay.delete(ticket));
  });

  ipcMain.on(CHANNELS.cancel, (event, ticket: unknown) => {
    const workspace = desktop.senderOf(event);
    if (workspace) clients.get(workspace)?.underWay.get(ticket)?.cancel();
  });

  ipcMain.handle(CHANNELS.call, async (event, name: unknown, args: unknown) => {
    const { workspace, handlers } = clientOf(event);
    if (!isRequestName(name)) throw new Error("There is no such request.");
    const checked = v.parse(requestSchemas[name], args);
    try {
      return await handlers[name](checked as never);
    } catch (error) {
      return workspace.complain((error as Error).message);
    }
  });
}

function isRequestName(name: unknown): name is RequestName {
  return typeof name === "string" && Object.hasOwn(requestSchemas, name);
}
