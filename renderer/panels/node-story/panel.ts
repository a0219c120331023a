import type { Panel } from "../../state/panel.ts";
import { useCan } from "../../state/use-session.ts";
import { NodeStory } from "./node-story.tsx";

export const nodeStoryPanel: Panel<"explanation", "node-story"> = {
  id: "node-story",
  pane: "explanation",
  useApplies: () => useCan("uniquing"),
  View: NodeStory,
};
