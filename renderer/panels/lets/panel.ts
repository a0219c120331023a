import type { Panel } from "../../state/panel.ts";
import { useCan } from "../../state/use-session.ts";
import { Lets } from "./lets.tsx";

export const letsPanel: Panel<"lists", "lets"> = {
  id: "lets",
  pane: "lists",
  useApplies: () => useCan("histories"),
  useTab: () => ({ label: "Lets" }),
  View: Lets,
};
