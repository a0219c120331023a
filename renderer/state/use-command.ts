import { useCallback, useEffect, useEffectEvent } from "react";
import type { Command, CommandId, WindowCommandId } from "../../electron/contract.ts";
import { useServices } from "./services.ts";

/** While mounted, carries out these commands, whether they come from a menu, a shortcut or the palette. */
export function useCommands(handlers: Partial<Record<WindowCommandId, () => void>>): void {
  const { bridge } = useServices();
  const handle = useEffectEvent((id: WindowCommandId) => handlers[id]?.());
  useEffect(() => bridge.on("command", (id) => handle(id)), [bridge]);
}

export function useRunCommand(): (id: CommandId) => void {
  const { bridge } = useServices();
  return useCallback((id) => void bridge.call("runCommand", { id }), [bridge]);
}

export function useCommandInfo(id: CommandId): Command {
  return useServices().commands.find((command) => command.id === id)!;
}
