import type { Panel } from "../../state/panel.ts";
import { useIsNode } from "../../state/use-is-node.ts";
import { NodeUses } from "./node-uses.tsx";

export const nodeUsesPanel: Panel<"record", "node-uses"> = {
  id: "node-uses",
  pane: "record",
  useApplies: ({ record }) => useIsNode(record),
  useTab: () => ({ label: "Used by" }),
  standsInFor: "used-by",
  View: NodeUses,
};
