import type { Panel } from "../../state/panel.ts";
import { useCan } from "../../state/use-session.ts";
import { Hierarchy } from "./hierarchy.tsx";

export const hierarchyPanel: Panel<"record", "hierarchy", "showHierarchy"> = {
  id: "hierarchy",
  pane: "record",
  useApplies: ({ record }) => !useCan("uniquing") || record.kind === "class",
  useTab: () => ({ label: "Hierarchy" }),
  useWantsRoom: () => true,
  View: Hierarchy,
  command: { id: "showHierarchy", label: "Hierarchy", menu: "Go", group: 3, accelerator: "CmdOrCtrl+4" },
};
