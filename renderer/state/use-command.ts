import { useCallback, useEffect, useEffectEvent } from "react";
import type { Command, CommandId, WindowCommandId } from "../../electron/contract.ts";
import type { PanelCommandId } from "./panel.ts";
import { useServices } from "./services.ts";

export type AnyCommandId = CommandId | PanelCommandId;

/** While mounted, carries out these commands, whether they come from a menu, a shortcut or the palette. */
export function useCommands(handlers: Partial<Record<WindowCommandId | PanelCommandId, () => void>>): void {
  const { bridge } = useServices();
  const handle = useEffectEvent((id: string) => handlers[id as keyof typeof handlers]?.());
  useEffect(() => bridge.on("command", (id) => handle(id)), [bridge]);
}

export function useRunCommand(): (id: AnyCommandId) => void {
  const { bridge } = useServices();
  return useCallback((id) => void bridge.call("runCommand", { id }), [bridge]);
}

export function useCommandInfo(id: AnyCommandId): Command {
  return useServices().commands.find((command) => command.id === id)!;
}
