import { useCallback } from "react";
import { useStore } from "zustand";
import { useShallow } from "zustand/shallow";
import type { Bridge, DatabaseInfo, Notice, SessionState } from "../../electron/contract.ts";
import { useServices } from "./services.ts";

const TABLEGEN_WORDS = { def: "def", class: "class", classes: "classes" };
const METADATA_WORDS = { def: "node", class: "kind", classes: "kinds" };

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
  useSession(({ database }) => database?.id);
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

export function useCan(capability: "histories" | "inheritance" | "uniquing"): boolean {
  return useSession(({ database }) => (database?.language === "metadata") === (capability === "uniquing"));
}

/** What the open file's language calls its records and their classes. */
export function useWords(): { readonly def: string; readonly class: string; readonly classes: string } {
  const isMetadata = useSession(({ database }) => database?.language === "metadata");
  return isMetadata ? METADATA_WORDS : TABLEGEN_WORDS;
}
