import "./record.css";
import { useState, type ReactElement } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { PanelTabs } from "../../panes/panels.tsx";
import { Pane } from "../../panes/panes.tsx";
import { isRecord } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { usePlace } from "../../state/use-place.ts";
import { useCan } from "../../state/use-session.ts";
import { useSummary } from "../../state/use-summary.ts";
import { DatabaseOverview } from "./database-overview.tsx";
import { NearMisses } from "./near-misses.tsx";
import { RecordHeader } from "./record-header.tsx";
import { MissingSubject } from "./subject-parts.tsx";
import { SymbolPage } from "./symbol-page.tsx";

/** All that the window shows of the selected def, class, multiclass, defset or variable. */
export function SubjectArea(): ReactElement {
  const subject = usePlace((place) => place.subject);
  if (subject && isRecord(subject)) return <RecordArea record={subject} />;
  return <Pane name="Record">{subject ? <SymbolPage subject={subject} /> : <DatabaseOverview />}</Pane>;
}

function RecordArea({ record }: { record: RecordKey }): ReactElement {
  const { answer: summary, error } = useSummary(record);
  // The header needs this next. Asked for now, it arrives with the summary.
  useAnswer("recordOrigin", useCan("histories") ? { record } : undefined);
  // When an edit takes the record away, the source must stay where the user is typing.
  const [lastFound, setLastFound] = useState<string>();
  if (summary && summary.record.name !== lastFound) setLastFound(summary.record.name);
  if (error !== undefined) {
    return (
      <Pane name="Record">
        <div className="scroll missing-subject">
          <MissingSubject name={record.name} error={error} />
          <NearMisses name={record.name} movesSource={lastFound !== record.name} />
        </div>
      </Pane>
    );
  }
  return (
    <Pane name="Record">
      {summary && <RecordHeader summary={summary} />}
      <PanelTabs pane="record" record={record} summary={summary} />
    </Pane>
  );
}
