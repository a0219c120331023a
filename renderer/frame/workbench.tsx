import { Activity, useState, type ReactElement } from "react";
import { Group, Panel } from "react-resizable-panels";
import { useArrangement } from "../panes/arrangement.ts";
import { PanelTabs, SinglePanel } from "../panes/panels.tsx";
import { Divider, GRIP, LAYOUT, Pane, Split } from "../panes/panes.tsx";
import { useServices } from "../state/services.ts";
import { useCommands } from "../state/use-command.ts";
import { usePreference } from "../state/use-settings.ts";
import { columnShares, sizesWith } from "./columns.ts";
import { ExplanationPane } from "./explanation-pane.tsx";
import { MaximizedBar } from "./maximized-bar.tsx";
import { useWorkbenchCommands } from "./use-workbench-commands.ts";

export function Workbench(): ReactElement {
  const { panels } = useServices();
  const [, setLayout] = usePreference(LAYOUT);
  const [resets, setResets] = useState(0);
  useWorkbenchCommands();
  useCommands({
    resetLayout() {
      setLayout(LAYOUT.fallback);
      setResets(resets + 1);
    },
  });
  return (
    <>
      <MaximizedBar />
      <div className="panel workbench" key={resets}>
        <Columns />
        {panels.map(({ id, Resident }) => Resident && <Resident key={id} />)}
      </div>
    </>
  );
}

/** Arranges the panes. Which panels are in each is for their entries to say. */
function Columns(): ReactElement {
  const [layout, setLayout] = usePreference(LAYOUT);
  const arrangement = useArrangement();
  const { hasSide, hasExplanation } = arrangement;
  // A group goes back to the sizes that it last had with the same ids. With a new id it takes those that it is given.
  const detailsId = `details-${useChangeCount(JSON.stringify(arrangement))}`;
  const { details, ...others } = columnShares(arrangement, layout.sizes);
  return (
    <Group
      resizeTargetMinimumSize={GRIP}
      defaultLayout={{ ...others, [detailsId]: details }}
      onLayoutChanged={(dragged, { isUserInteraction }) => {
        if (!isUserInteraction) return;
        const sizes = sizesWith({ ...dragged, details: dragged[detailsId] }, arrangement.job, layout.sizes);
        setLayout({ ...layout, sizes });
      }}
    >
      {/* Its trees stay as they were left. */}
      <Activity mode={hasSide ? "visible" : "hidden"}>
        <Panel id="side" minSize={130}>
          <Pane name="Side" className="pane-side">
            <PanelTabs pane="side" />
          </Pane>
        </Panel>
        <Divider label="Resize the side pane" />
      </Activity>
      <Panel id="lists" minSize={170}>
        <Pane name="Lists">
          <PanelTabs pane="lists" />
        </Pane>
      </Panel>
      <Divider label="Resize the lists" />
      {hasExplanation && (
        <>
          <Panel id="explanation" minSize={200}>
            <ExplanationPane />
          </Panel>
          <Divider label="Resize the explanation" />
        </>
      )}
      <Panel id={detailsId} minSize={270}>
        <Split name="rows" orientation="vertical">
          <Panel id="subject" minSize={160}>
            <SinglePanel pane="subject" />
          </Panel>
          {!layout.hidden.includes("source") && (
            <>
              <Divider label="Resize the source" />
              <Panel id="source" defaultSize="42%" minSize={70}>
                <Pane name="Source">
                  <SinglePanel pane="source" />
                </Pane>
              </Panel>
            </>
          )}
        </Split>
      </Panel>
    </Group>
  );
}

function useChangeCount(value: string): number {
  const [last, setLast] = useState({ value, count: 0 });
  if (last.value !== value) setLast({ value, count: last.count + 1 });
  return last.count;
}
