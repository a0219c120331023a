import { useCallback } from "react";
import { useStore } from "zustand";
import { useShallow } from "zustand/shallow";
import type { Bridge, DatabaseInfo, Notice, SessionState } from "../../electron/contract.ts";
import type { Capabilities, Words } from "../../engine/inspect/language.ts";
import { useServices } from "./services.ts";

export function useBridge(): Bridge {
  return useServices().bridge;
}

/** Renders again only when the picked part changes, which a load's progress does many times a second. */
export function useSession<Part>(pick: (session: SessionState) => Part): Part {
  return useStore(useServices().session, useShallow(pick));
}

/** The database on show. Only for components inside the workbench, which exists while there is one. */
export function useDatabase(): DatabaseInfo {
  const { session } = useServices();
  useSession(({ database }) => [database?.id, database?.hasEditBaseline]);
  return session.getState().database!;
}

/** Shows a passing message. */
export function useNotify(): (text: string, severity?: Notice["severity"]) => void {
  const { notices } = useServices();
  return useCallback((text, severity = "info") => notices.setState({ notice: { text, severity } }), [notices]);
}

/** Copies to the clipboard, and says so. */
export function useCopy(): (text: string) => void {
  const bridge = useBridge();
  const notify = useNotify();
  return useCallback((text) => void bridge.call("copyText", { text }).then(() => notify("Copied")), [bridge, notify]);
}

/** Whether the language of the database on show has a capability. */
export function useCan(capability: keyof Capabilities): boolean {
  return useDatabase().can[capability];
}

/** What that language calls its records and their classes. */
export function useWords(): Words {
  return useDatabase().words;
}
