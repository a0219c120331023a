import type { Panel } from "../../state/panel.ts";
import { useDatabase } from "../../state/use-session.ts";
import { Passes } from "./passes.tsx";

export const passesPanel: Panel<"lists", "passes"> = {
  id: "passes",
  pane: "lists",
  useApplies: () => useDatabase().dump !== undefined,
  useTab: () => ({ label: "Passes", isFirst: true }),
  View: Passes,
};
