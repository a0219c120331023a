import type { Panel } from "../../state/panel.ts";
import { useSession } from "../../state/use-session.ts";
import { HistoryCommand } from "./history-button.tsx";
import { History } from "./history.tsx";

export const historyPanel: Panel<"lists", "history", "fieldHistory"> = {
  id: "history",
  pane: "lists",
  useApplies: () => useSession((session) => session.history !== undefined),
  useTab: () => ({ label: "History" }),
  isPassing: true,
  View: History,
  otherCommands: [{ id: "fieldHistory", label: "Commits That Changed This Field", menu: "Go", group: 3, order: 9 }],
  Resident: HistoryCommand,
};
