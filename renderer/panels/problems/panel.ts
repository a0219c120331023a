import type { Panel } from "../../state/panel.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useBackgroundLint } from "../../state/use-lint.ts";
import { usePlace } from "../../state/use-place.ts";
import { Problems } from "./problems.tsx";

export const problemsPanel: Panel<"lists", "problems", "problems"> = {
  id: "problems",
  pane: "lists",
  useApplies() {
    const total = useAnswer("problems", { start: 0, end: 0 }).answer?.total ?? 0;
    const found = useBackgroundLint().counts?.total ?? 0;
    return usePlace((place) => place.listTab === "problems") || total + found > 0;
  },
  useTab: () => ({ label: "Problems" }),
  isPassing: true,
  View: Problems,
  command: { id: "problems", label: "Problems", menu: "View", group: 1, accelerator: "CmdOrCtrl+Shift+M" },
};
