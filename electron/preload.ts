import { contextBridge, ipcRenderer, webUtils } from "electron";
import { CHANNELS, type Bridge } from "./contract.ts";

function createBridge(): Bridge {
  const progressListeners = new Map<number, (fraction: number) => void>();
  const eventListeners = new Set<{ name: string; listener: (payload: never) => void }>();
  /** Those that came before the page listened, such as one about damaged settings. */
  const earlyNotices: unknown[] = [];
  let lastTicket = 0;

  ipcRenderer.on(CHANNELS.progress, (_, ticket: number, fraction: number) => progressListeners.get(ticket)?.(fraction));
  ipcRenderer.on(CHANNELS.event, (_, name: string, payload: unknown) => {
    const entries = [...eventListeners].filter((entry) => entry.name === name);
    if (name === "notice" && entries.length === 0) earlyNotices.push(payload);
    for (const { listener } of entries) listener(payload as never);
  });

  return {
    ask(name, args, options = {}) {
      const ticket = ++lastTicket;
      if (options.onProgress) progressListeners.set(ticket, options.onProgress);
      const reply = ipcRenderer
        .invoke(CHANNELS.ask, { ticket, name, args, database: options.database })
        .catch(() => ({ kind: "refused", message: "This question could not be sent." }))
        .finally(() => progressListeners.delete(ticket));
      return { reply, cancel: () => ipcRenderer.send(CHANNELS.cancel, ticket) };
    },
    call: (name, ...args) => ipcRenderer.invoke(CHANNELS.call, name, args[0]),
    on(name, listener) {
      const entry = { name, listener };
      eventListeners.add(entry);
      if (name === "notice") for (const notice of earlyNotices.splice(0)) listener(notice as never);
      return () => void eventListeners.delete(entry);
    },
    pathOf: (file) => webUtils.getPathForFile(file),
  };
}

contextBridge.exposeInMainWorld("tdscope", createBridge());
