import "./record.css";
import type { ReactElement } from "react";
import { Panel } from "react-resizable-panels";
import type { RecordSummary } from "../../../engine/inspect/browse/record-page.ts";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { Compare } from "../compare/compare.tsx";
import { Explain } from "../explain/explain.tsx";
import { Fields } from "../fields/fields.tsx";
import { Divider, Pane, Split } from "../../frame/panes.tsx";
import { Hierarchy } from "../hierarchy/hierarchy.tsx";
import { Neighbourhood } from "../node-story/neighbourhood.tsx";
import { NodeStory } from "../node-story/node-story.tsx";
import { NodeUses } from "../node-story/node-uses.tsx";
import { isRecord, type Place } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { useDatabase } from "../../state/use-session.ts";
import { Timeline } from "../timeline/timeline.tsx";
import { UsedBy } from "../used-by/used-by.tsx";
import { Tabs, type Tab } from "../../widgets/tabs.tsx";
import { DatabaseOverview } from "./database-overview.tsx";
import { RecordHeader } from "./record-header.tsx";
import { RecordOverview } from "./record-overview.tsx";
import { MissingSubject } from "./subject-parts.tsx";
import { SymbolPage } from "./symbol-page.tsx";

/** All that the window shows of the selected def, class, multiclass, defset or variable. */
export function SubjectArea(): ReactElement {
  const subject = usePlace((place) => place.subject);
  if (subject && isRecord(subject)) return <RecordArea record={subject} />;
  return <Pane name="Record">{subject ? <SymbolPage subject={subject} /> : <DatabaseOverview />}</Pane>;
}

function RecordArea({ record }: { record: RecordKey }): ReactElement {
  const { go } = useNavigation();
  const isTableGen = useDatabase().language === "tablegen";
  const selected = usePlace((place) => place.recordTab);
  const compared = usePlace((place) => place.compared.length);
  const { answer: summary, error } = useAnswer("recordSummary", record);
  // The header needs this next. Asked for now, it arrives with the summary.
  useAnswer("recordOrigin", isTableGen ? { record } : undefined);
  if (error !== undefined) {
    return (
      <Pane name="Record">
        <MissingSubject name={record.name} error={error} />
      </Pane>
    );
  }

  const isClass = record.kind === "class";
  const isNode = !isTableGen && !isClass;
  const overview = <RecordOverview record={record} />;
  const tabs: (Tab<Place["recordTab"]> | false)[] = [
    isClass && { id: "overview", label: "Overview", content: overview },
    { id: "fields", label: "Fields", content: <ExplainedFields record={record} summary={summary} /> },
    isTableGen && !isClass && { id: "overview", label: "Parents", content: overview },
    isNode
      ? { id: "hierarchy", label: "Graph", content: <Neighbourhood record={record} /> }
      : { id: "hierarchy", label: "Hierarchy", content: <Hierarchy record={record} /> },
    isTableGen && { id: "timeline", label: "Timeline", content: <Timeline record={record} /> },
    !isClass && { id: "used-by", label: "Used by", content: isNode ? <NodeUses record={record} /> : <UsedBy /> },
    { id: "compare", label: "Compare", count: compared, content: <Compare /> },
  ];
  return (
    <Pane name="Record">
      {summary && <RecordHeader summary={summary} />}
      <Tabs
        label="Record"
        selected={selected}
        onSelect={(recordTab) => go({ recordTab }, { replace: true })}
        tabs={tabs.filter((tab) => tab !== false)}
      />
    </Pane>
  );
}

function ExplainedFields({ record, summary }: { record: RecordKey; summary?: RecordSummary }): ReactElement {
  const isTableGen = useDatabase().language === "tablegen";
  const Explanation = isTableGen ? Explain : NodeStory;
  const wanted = usePlace((place) => place.field);
  // Until the new record's fields are known, the last record stays explained.
  const field = wanted !== undefined && summary?.fields.includes(wanted) ? wanted : undefined;
  const explained = summary?.record;
  // The next record most likely has the field too, and then its writes arrive with its summary.
  useAnswer("fieldWrites", isTableGen && field !== undefined ? { record, field } : undefined);
  return (
    <Split name="fields">
      <Panel id="fields" minSize={220}>
        <Fields record={record} />
      </Panel>
      <Divider label="Resize the explanation" />
      <Panel id="explanation" defaultSize="48%" minSize={180}>
        <Pane name="Explanation">
          {explained && <Explanation record={{ kind: explained.kind, name: explained.name }} field={field} />}
        </Pane>
      </Panel>
    </Split>
  );
}
