import "./timeline.css";
import type { ReactElement } from "react";
import { Panel } from "react-resizable-panels";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { TimelineEvent } from "../../../engine/tablegen/inspect/explain/answers.ts";
import { CopyReport } from "../../widgets/copy-report.tsx";
import { Divider, Split } from "../../panes/panes.tsx";
import { sameSubject } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation, usePlaceDetail } from "../../state/use-place.ts";
import { Answered } from "../../widgets/answered.tsx";
import { classNames, plural } from "../../widgets/format.ts";
import { VirtualRows } from "../../widgets/virtual-rows.tsx";
import { EventView } from "./event-view.tsx";

/** What was done to a record, in order, and the record as it stood after each event. */
export function Timeline({ record }: { record: RecordKey }): ReactElement {
  const { showSource } = useNavigation();
  const asked = useAnswer("recordTimeline", { record });
  const [chosen, choose] = usePlaceDetail<{ record: RecordKey; event: number }>("timeline");
  const shown = asked.answered?.record ?? record;
  return (
    <Answered asked={asked} label="Replaying the record">
      {({ events, finalPass }) => {
        const last = events.length - 1;
        const selected = chosen && sameSubject(chosen.record, shown) ? Math.min(chosen.event, last) : last;
        return (
          <Split name="timeline">
            <Panel id="events" defaultSize="42%" minSize={180}>
              <div className="panel">
                <div className="toolbar timeline-bar">
                  <span className="muted clip">{plural(events.length, "event")}, in order</span>
                  <span className="spacer" />
                  <CopyReport of={{ of: "timeline", record: shown }} />
                </div>
                <VirtualRows
                  label="Events"
                  count={events.length}
                  selected={selected}
                  onSelect={(event) => {
                    choose({ record: shown, event }, { replace: true });
                    showSource(events[event].location, { replace: true });
                  }}
                  renderRow={(index) => <EventRow event={events[index]} />}
                />
              </div>
            </Panel>
            <Divider label="Resize the events" />
            <Panel id="snapshot" minSize={220}>
              <EventView record={shown} index={selected} event={events[selected]} finalPass={finalPass} />
            </Panel>
          </Split>
        );
      }}
    </Answered>
  );
}

function EventRow({ event: { kind, title, changeCount, error } }: { event: TimelineEvent }): ReactElement {
  return (
    <>
      <span className={classNames("timeline-kind", error !== undefined && "severity-error")}>
        {error === undefined ? kind : "failed"}
      </span>{" "}
      <span className={classNames("mono clip", changeCount === 0 && "muted")}>{title}</span>{" "}
      {changeCount > 0 && (
        <span className="count" data-tip={`Adds or changes ${plural(changeCount, "field")}`}>
          {changeCount}
        </span>
      )}
    </>
  );
}
