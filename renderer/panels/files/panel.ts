import type { Panel } from "../../state/panel.ts";
import { IncludeTree } from "./include-tree.tsx";

export const filesPanel: Panel<"side", "files", "showFiles"> = {
  id: "files",
  pane: "side",
  useTab: () => ({ label: "Files" }),
  View: IncludeTree,
  command: { id: "showFiles", label: "Files", menu: "Go", group: 3, order: 1, accelerator: "CmdOrCtrl+Shift+E" },
};
