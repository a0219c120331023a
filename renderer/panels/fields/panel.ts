import type { Panel } from "../../state/panel.ts";
import { Fields } from "./fields.tsx";

export const fieldsPanel: Panel<"record", "fields", "showFields"> = {
  id: "fields",
  pane: "record",
  useTab: () => ({ label: "Fields" }),
  View: Fields,
  command: { id: "showFields", label: "Fields", menu: "Go", group: 3, accelerator: "CmdOrCtrl+3" },
};
