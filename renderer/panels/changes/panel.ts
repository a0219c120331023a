import type { Panel } from "../../state/panel.ts";
import { Changes } from "./changes.tsx";
import { CompareDialogHost } from "./compare-dialog.tsx";
import { useEditCount } from "../../state/use-edit-count.ts";

export const changesPanel: Panel<"lists", "changes", "compare"> = {
  id: "changes",
  pane: "lists",
  useTab: () => ({ label: "Changes", count: useEditCount() }),
  isPassing: true,
  View: Changes,
  otherCommands: [{ id: "compare", label: "Compare with Another File…", menu: "File", group: 2, order: 1 }],
  Resident: CompareDialogHost,
};
