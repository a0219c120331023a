import type { Panel } from "../../state/panel.ts";
import { useIsNode } from "../../state/use-is-node.ts";
import { Neighbourhood } from "./neighbourhood.tsx";

export const nodeGraphPanel: Panel<"record", "node-graph"> = {
  id: "node-graph",
  pane: "record",
  useApplies: ({ record }) => useIsNode(record),
  useTab: () => ({ label: "Graph" }),
  standsInFor: "hierarchy",
  useWantsRoom: () => true,
  View: Neighbourhood,
};
