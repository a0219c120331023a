import type { Panel } from "../../state/panel.ts";
import { useCan } from "../../state/use-session.ts";
import { RecordOverview } from "./record-overview.tsx";

export const overviewPanel: Panel<"record", "overview"> = {
  id: "overview",
  pane: "record",
  useApplies: ({ record }) => useCan("inheritance") || record.kind === "class",
  useTab: ({ record }) => (record.kind === "class" ? { label: "Overview", isFirst: true } : { label: "Parents" }),
  View: RecordOverview,
};
