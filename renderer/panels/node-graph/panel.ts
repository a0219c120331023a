import type { Panel } from "../../state/panel.ts";
import { useCan } from "../../state/use-session.ts";
import { Neighbourhood } from "./neighbourhood.tsx";

export const nodeGraphPanel: Panel<"record", "node-graph"> = {
  id: "node-graph",
  pane: "record",
  useApplies: ({ record }) => useCan("uniquing") && record.kind === "def",
  useTab: () => ({ label: "Graph" }),
  standsInFor: "hierarchy",
  useWantsRoom: () => true,
  View: Neighbourhood,
};
