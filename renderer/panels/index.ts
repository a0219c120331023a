import { changesPanel } from "./changes/panel.ts";
import { classTreePanel } from "./class-tree/panel.ts";
import { comparePanel } from "./compare/panel.ts";
import { consolePanel } from "./console/panel.ts";
import { contextPanel } from "./context/panel.ts";
import { decodePanel } from "./decode/panel.ts";
import { defTablePanel } from "./def-table/panel.ts";
import { explainPanel } from "./explain/panel.ts";
import { fieldsPanel } from "./fields/panel.ts";
import { filesPanel } from "./files/panel.ts";
import { foundPanel } from "./found/panel.ts";
import { hierarchyPanel } from "./hierarchy/panel.ts";
import { historyPanel } from "./history/panel.ts";
import { letsPanel } from "./lets/panel.ts";
import { meaningPanel } from "./meaning/panel.ts";
import { nodeGraphPanel } from "./node-graph/panel.ts";
import { nodeStoryPanel } from "./node-story/panel.ts";
import { nodeUsesPanel } from "./node-uses/panel.ts";
import { overviewPanel } from "./overview/panel.ts";
import { passesPanel } from "./passes/panel.ts";
import { problemsPanel } from "./problems/panel.ts";
import { recordPanel } from "./record/panel.ts";
import { sourcePanel } from "./source/panel.ts";
import { timelinePanel } from "./timeline/panel.ts";
import { usedByPanel } from "./used-by/panel.ts";

/** Every panel. Tabs, commands and keys are shown in this order. */
export const PANELS = [
  classTreePanel,
  filesPanel,
  defTablePanel,
  passesPanel,
  letsPanel,
  changesPanel,
  historyPanel,
  contextPanel,
  problemsPanel,
  foundPanel,
  consolePanel,
  decodePanel,
  recordPanel,
  fieldsPanel,
  meaningPanel,
  overviewPanel,
  hierarchyPanel,
  nodeGraphPanel,
  timelinePanel,
  usedByPanel,
  nodeUsesPanel,
  comparePanel,
  sourcePanel,
  explainPanel,
  nodeStoryPanel,
] as const;

declare module "../state/panel.ts" {
  interface Register {
    readonly panels: typeof PANELS;
  }
}
