import type { Panel } from "../../state/panel.ts";
import { useCan } from "../../state/use-session.ts";
import { NodeUses } from "./node-uses.tsx";

export const nodeUsesPanel: Panel<"record", "node-uses"> = {
  id: "node-uses",
  pane: "record",
  useApplies: ({ record }) => useCan("uniquing") && record.kind === "def",
  useTab: () => ({ label: "Used by" }),
  standsInFor: "used-by",
  View: NodeUses,
};
