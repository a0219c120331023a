import type { Panel } from "../../state/panel.ts";
import { useWords } from "../../state/use-session.ts";
import { sentence } from "../../widgets/format.ts";
import { DefTable } from "./def-table.tsx";
import { useTableLayout } from "./preferences.ts";

export const defTablePanel: Panel<"lists", "defs", "showDefs"> = {
  id: "defs",
  pane: "lists",
  useTab: () => ({ label: sentence(`${useWords().def}s`) }),
  useWantsRoom: () => useTableLayout()[0].columns.length > 0,
  canBeNarrow: true,
  View: DefTable,
  command: { id: "showDefs", label: "Defs", menu: "Go", group: 3, accelerator: "CmdOrCtrl+2" },
  keys: {
    title: "Def table",
    entries: [
      ["Take the first suggestion", "Tab"],
      ["Show suggestions", "Ctrl+Space"],
      ["Pick a row to compare", "Space"],
      ["Resize a column, on its header", "Left Right"],
    ],
  },
};
