import type { Panel } from "../../state/panel.ts";
import { Context } from "./context.tsx";

export const contextPanel: Panel<"lists", "context"> = {
  id: "context",
  pane: "lists",
  useTab: () => ({ label: "Context" }),
  View: Context,
};
