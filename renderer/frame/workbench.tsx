import { useState, type ReactElement } from "react";
import { Panel } from "react-resizable-panels";
import { Changes } from "../panels/changes/changes.tsx";
import { CompareDialogHost } from "../panels/changes/compare-dialog.tsx";
import { useEditCount } from "../panels/changes/use-edit-count.ts";
import { ClassTree } from "../panels/class-tree/class-tree.tsx";
import { Context } from "../panels/context/context.tsx";
import { DefTable } from "../panels/def-table/def-table.tsx";
import { Files } from "../panels/files/files.tsx";
import { Lets } from "../panels/lets/lets.tsx";
import { Problems } from "../panels/problems/problems.tsx";
import { SubjectArea } from "../panels/record/subject-area.tsx";
import { FoundList } from "../panels/source/found.tsx";
import { Source } from "../panels/source/source.tsx";
import { useFound } from "../panels/source/use-found.ts";
import { isRecord, type Place } from "../state/place.ts";
import { useAnswer } from "../state/use-answer.ts";
import { useCommands } from "../state/use-command.ts";
import { useNavigation, usePlace } from "../state/use-place.ts";
import { useDatabase } from "../state/use-session.ts";
import { usePreference } from "../state/use-settings.ts";
import { Tabs, type Tab } from "../widgets/tabs.tsx";
import { Divider, LAYOUT, Pane, Split } from "./panes.tsx";
import { useWorkbenchCommands } from "./use-workbench-commands.ts";

export function Workbench(): ReactElement {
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
              <SidePane />
            </Panel>
            <Divider label="Resize the side pane" />
          </>
        )}
        <Panel id="lists" defaultSize="26%" minSize={240}>
          <ListPane />
        </Panel>
        <Divider label="Resize the lists" />
        <Panel id="details" minSize={420}>
          <Split name="rows" orientation="vertical">
            <Panel id="subject" minSize={160}>
              <SubjectArea />
            </Panel>
            {!hidden.includes("source") && (
              <>
                <Divider label="Resize the source" />
                <Panel id="source" defaultSize="30%" minSize={70}>
                  <SourcePane />
                </Panel>
              </>
            )}
          </Split>
        </Panel>
      </Split>
      <CompareDialogHost />
    </div>
  );
}

function SidePane(): ReactElement {
  const { go } = useNavigation();
  const { language } = useDatabase();
  return (
    <Pane name="Side" className="pane-side">
      <Tabs
        label="Side"
        selected={usePlace((place) => place.sideTab)}
        onSelect={(sideTab) => go({ sideTab }, { replace: true })}
        tabs={[
          { id: "classes", label: language === "tablegen" ? "Classes" : "Kinds", content: <ClassTree /> },
          { id: "files", label: "Files", content: <Files /> },
        ]}
      />
    </Pane>
  );
}

function ListPane(): ReactElement {
  const { go } = useNavigation();
  const isTableGen = useDatabase().language === "tablegen";
  const selected = usePlace((place) => place.listTab);
  const problems = useAnswer("problems", { start: 0, end: 0 }).answer?.total ?? 0;
  const found = useFound();
  const changed = useEditCount();
  const tabs: (Tab<Place["listTab"]> | false)[] = [
    { id: "defs", label: isTableGen ? "Defs" : "Nodes", content: <DefTable /> },
    isTableGen && { id: "lets", label: "Lets", content: <Lets /> },
    { id: "changes", label: "Changes", count: changed, content: <Changes /> },
    { id: "context", label: "Context", content: <Context /> },
    (problems > 0 || selected === "problems") && { id: "problems", label: "Problems", content: <Problems /> },
    found !== undefined && {
      id: "found",
      label: "Found",
      content: <FoundList key={JSON.stringify(found)} found={found} />,
    },
  ];
  return (
    <Pane name="Lists">
      <Tabs
        label="Lists"
        selected={selected}
        onSelect={(listTab) => go({ listTab }, { replace: true })}
        tabs={tabs.filter((tab) => tab !== false)}
      />
    </Pane>
  );
}

function SourcePane(): ReactElement {
  const { setup } = useDatabase();
  const subject = usePlace((place) => place.subject);
  const chosen = usePlace((place) => place.source);
  const written = useAnswer("recordSummary", subject && isRecord(subject) ? subject : undefined);
  const wanted = chosen ?? (written.pending ? undefined : written.answer?.location);
  // Until the next place is known the last one stays, so that the pane does not flicker.
  const [shown, setShown] = useState(wanted ?? { file: setup.opened, line: 1 });
  if (wanted && wanted !== shown) setShown(wanted);
  return (
    <Pane name="Source">
      <Source location={shown} />
    </Pane>
  );
}
