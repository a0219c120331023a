import type { ReactElement } from "react";
import { Panel } from "react-resizable-panels";
import { SinglePanel } from "../../panes/panels.tsx";
import { Divider, Pane, Split } from "../../panes/panes.tsx";
import type { PaneProps } from "../../state/panel.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { usePlace } from "../../state/use-place.ts";
import { useCan } from "../../state/use-session.ts";
import { Fields } from "./fields.tsx";

export function ExplainedFields({ record, summary }: PaneProps["record"]): ReactElement {
  const wanted = usePlace((place) => place.field);
  // Until the new record's fields are known, the last record stays explained.
  const field = wanted !== undefined && summary?.fields.includes(wanted) ? wanted : undefined;
  const explained = summary?.record;
  // The next record most likely has the field too, and then its writes arrive with its summary.
  useAnswer("fieldWrites", useCan("histories") && field !== undefined ? { record, field } : undefined);
  return (
    <Split name="fields">
      <Panel id="fields" minSize={220}>
        <Fields record={record} />
      </Panel>
      <Divider label="Resize the explanation" />
      <Panel id="explanation" defaultSize="48%" minSize={180}>
        <Pane name="Explanation">
          {explained && (
            <SinglePanel
              pane="explanation"
              record={{ kind: explained.kind, name: explained.name, via: explained.via }}
              field={field}
            />
          )}
        </Pane>
      </Panel>
    </Split>
  );
}
