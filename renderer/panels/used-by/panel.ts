import type { Panel } from "../../state/panel.ts";
import { useIsNode } from "../../state/use-is-node.ts";
import { UsedBy } from "./used-by.tsx";

export const usedByPanel: Panel<"record", "used-by", "showUsedBy"> = {
  id: "used-by",
  pane: "record",
  useApplies: ({ record }) => !useIsNode(record) && record.kind === "def",
  useTab: () => ({ label: "Used by" }),
  View: UsedBy,
  command: { id: "showUsedBy", label: "Used By", menu: "Go", group: 3, accelerator: "CmdOrCtrl+5" },
};
