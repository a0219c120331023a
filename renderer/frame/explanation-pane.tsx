import { X } from "lucide-react";
import type { ReactElement } from "react";
import { SinglePanel } from "../panes/panels.tsx";
import { Pane } from "../panes/panes.tsx";
import { isRecord } from "../state/place.ts";
import { useAnswer } from "../state/use-answer.ts";
import { useNavigation, usePlace } from "../state/use-place.ts";
import { useCan } from "../state/use-session.ts";
import { useSummary } from "../state/use-summary.ts";
import { IconButton } from "../widgets/buttons.tsx";
import { EmptyState } from "../widgets/empty-state.tsx";
import { PaneHeader } from "../widgets/pane-header.tsx";

export function ExplanationPane(): ReactElement {
  const { stopExplaining } = useNavigation();
  const record = usePlace(({ subject }) => (subject && isRecord(subject) ? subject : undefined));
  const wanted = usePlace((place) => place.field);
  const { answer: summary, error } = useSummary(record);
  // Until the new record's fields are known, the last record stays explained.
  const field = wanted !== undefined && summary?.fields.includes(wanted) ? wanted : undefined;
  const explained = summary?.record;
  // The next record most likely has the field too, and then its writes arrive with its summary.
  useAnswer("writePage", useCan("histories") && record && field !== undefined ? { record, field } : undefined);
  return (
    <Pane name="Explanation" className="pane-closable">
      {record === undefined || error !== undefined ? (
        <>
          <PaneHeader title="Explanation" />
          <EmptyState title="No record is selected">Pick one in the list, and then one of its fields.</EmptyState>
        </>
      ) : (
        explained && (
          <SinglePanel
            pane="explanation"
            record={{ kind: explained.kind, name: explained.name, via: explained.via }}
            field={field}
          />
        )
      )}
      <IconButton
        icon={X}
        className="pane-close"
        label="Close the explanation"
        shortcut="Esc"
        onClick={stopExplaining}
      />
    </Pane>
  );
}
