import { useState, type ReactElement } from "react";
import { Panel } from "react-resizable-panels";
import { PanelTabs, SinglePanel } from "../panes/panels.tsx";
import { Divider, LAYOUT, Pane, Split } from "../panes/panes.tsx";
import { useServices } from "../state/services.ts";
import { useCommands } from "../state/use-command.ts";
import { usePreference } from "../state/use-settings.ts";
import { useWorkbenchCommands } from "./use-workbench-commands.ts";

/** Arranges the panes. Which panels are in each is for their entries to say. */
export function Workbench(): ReactElement {
  const { panels } = useServices();
  const [{ hidden }, setLayout] = usePreference(LAYOUT);
  const [resets, setResets] = useState(0);
  useWorkbenchCommands();
  useCommands({
    resetLayout() {
      setLayout(LAYOUT.fallback);
      setResets(resets + 1);
    },
  });
  return (
    <div className="panel workbench" key={resets}>
      <Split name="columns">
        {!hidden.includes("side") && (
          <>
            <Panel id="side" defaultSize="17.5%" minSize={150}>
              <Pane name="Side" className="pane-side">
                <PanelTabs pane="side" />
              </Pane>
            </Panel>
            <Divider label="Resize the side pane" />
          </>
        )}
        <Panel id="lists" defaultSize="26%" minSize={240}>
          <Pane name="Lists">
            <PanelTabs pane="lists" />
          </Pane>
        </Panel>
        <Divider label="Resize the lists" />
        <Panel id="details" minSize={420}>
          <Split name="rows" orientation="vertical">
            <Panel id="subject" minSize={160}>
              <SinglePanel pane="subject" />
            </Panel>
            {!hidden.includes("source") && (
              <>
                <Divider label="Resize the source" />
                <Panel id="source" defaultSize="30%" minSize={70}>
                  <Pane name="Source">
                    <SinglePanel pane="source" />
                  </Pane>
                </Panel>
              </>
            )}
          </Split>
        </Panel>
      </Split>
      {panels.map(({ id, Resident }) => Resident && <Resident key={id} />)}
    </div>
  );
}
