import type { Panel } from "../../state/panel.ts";
import { Meaning, useMeaningTitle } from "./meaning.tsx";

export const meaningPanel: Panel<"record", "meaning", "showMeaning"> = {
  id: "meaning",
  pane: "record",
  useApplies: ({ record }) => useMeaningTitle(record) !== undefined,
  useTab: ({ record }) => ({ label: useMeaningTitle(record) ?? "Meaning" }),
  View: Meaning,
  command: { id: "showMeaning", label: "Meaning", menu: "Go", group: 3 },
};
