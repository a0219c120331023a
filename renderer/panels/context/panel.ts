import type { Panel } from "../../state/panel.ts";
import { usePlace } from "../../state/use-place.ts";
import { Context } from "./context.tsx";

export const contextPanel: Panel<"lists", "context", "context"> = {
  id: "context",
  pane: "lists",
  useApplies: () => usePlace((place) => place.listTab === "context"),
  useTab: () => ({ label: "Context" }),
  View: Context,
  command: { id: "context", label: "The Context's Pools", menu: "View", group: 1, order: 1 },
};
