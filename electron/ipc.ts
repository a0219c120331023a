import { ipcMain, type IpcMainInvokeEvent } from "electron";
import * as v from "valibot";
import { CHANNELS, type PendingReply, type RequestName } from "./contract.ts";
import { requestSchemas } from "./request-schemas.ts";
import { requestHandlers } from "./requests.ts";
import type { Workspace } from "./workspace.ts";

/** The engine thread checks `args`, against the question's own schema. */
const askSchema = v.object({
  ticket: v.number(),
  name: v.string(),
  args: v.optional(v.unknown()),
  database: v.optional(v.number()),
});

/** Serves the contract, to our own page only. */
export function serveIpc(workspace: Workspace): void {
  const handlers = requestHandlers(workspace);
  const underWay = new Map<unknown, PendingReply<unknown>>();

  function checkSender(event: IpcMainInvokeEvent): void {
    if (!workspace.window.isSender(event)) throw new Error("Only tdscope's own page may ask.");
  }

  ipcMain.handle(CHANNELS.ask, async (event, message: unknown) => {
    checkSender(event);
    const { ticket, name, args, database } = v.parse(askSchema, message);
    const onProgress = (fraction: number): void => {
      if (!event.sender.isDestroyed()) event.sender.send(CHANNELS.progress, ticket, fraction);
    };
    const asked = workspace.session.ask(name, args, { database, onProgress });
    underWay.set(ticket, asked);
    return asked.reply.finally(() => underWay.delete(ticket));
  });

  ipcMain.on(CHANNELS.cancel, (event, ticket: unknown) => {
    if (workspace.window.isSender(event)) underWay.get(ticket)?.cancel();
  });

  ipcMain.handle(CHANNELS.call, async (event, name: unknown, args: unknown) => {
    checkSender(event);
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
