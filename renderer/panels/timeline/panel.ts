import type { Panel } from "../../state/panel.ts";
import { useCan } from "../../state/use-session.ts";
import { Timeline } from "./timeline.tsx";

export const timelinePanel: Panel<"record", "timeline"> = {
  id: "timeline",
  pane: "record",
  useApplies: () => useCan("histories"),
  useTab: () => ({ label: "Timeline" }),
  useWantsRoom: () => true,
  View: Timeline,
};
