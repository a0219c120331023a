import type { Panel } from "../../state/panel.ts";
import { useWords } from "../../state/use-session.ts";
import { sentence } from "../../widgets/format.ts";
import { ClassTree } from "./class-tree.tsx";

export const classTreePanel: Panel<"side", "classes", "showClasses"> = {
  id: "classes",
  pane: "side",
  useTab: () => ({ label: sentence(useWords().classes) }),
  View: ClassTree,
  command: { id: "showClasses", label: "Classes", menu: "Go", group: 3, accelerator: "CmdOrCtrl+1" },
};
