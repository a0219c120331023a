import type { Panel } from "../../state/panel.ts";
import { useCan } from "../../state/use-session.ts";
import { Explain } from "./explain.tsx";

export const explainPanel: Panel<"explanation", "explain"> = {
  id: "explain",
  pane: "explanation",
  useApplies: () => useCan("histories"),
  View: Explain,
  keys: {
    title: "Steps",
    entries: [
      ["Back or forward", "Up Down"],
      ["Out or into", "Left Right"],
      ["Over", "Shift+Down"],
      ["Follow the step's link", "Enter"],
    ],
  },
};
