import { Fragment, type ReactElement } from "react";
import * as v from "valibot";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { Snapshot, Timeline, TimelineEvent } from "../../../engine/tablegen/inspect/explain/answers.ts";
import { Marked } from "../explain/marked-text.tsx";
import { useAnswer } from "../../state/use-answer.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Checkbox } from "../../widgets/buttons.tsx";
import { sentence } from "../../widgets/format.ts";
import { RecordLink, SourceLink } from "../../widgets/links.tsx";

const ONLY_CHANGES = preference("timelineOnlyChanges", v.boolean(), true);

interface EventViewProps {
  readonly record: RecordKey;
  readonly index: number;
  readonly event: TimelineEvent;
  readonly finalPass: Timeline["finalPass"];
}

/** One event: why it happened, and the record after it. */
export function EventView({ record, index, event, finalPass }: EventViewProps): ReactElement {
  const asked = useAnswer("recordSnapshot", { record, event: index });
  const [onlyChanges, setOnlyChanges] = usePreference(ONLY_CHANGES);
  return (
    <div className="panel">
      <div className="scroll timeline-event" role="group" aria-label="Event" tabIndex={0}>
        <p className="timeline-why">
          {event.why} {event.parent && <RecordLink to={event.parent} />} <SourceLink location={event.location} />
        </p>
        {event.error !== undefined && (
          <p className="timeline-why severity-error">It failed here. {sentence(event.error)}</p>
        )}
        {event.kind === "finish" && finalPass.length > 0 && <FinalPass record={record} fields={finalPass} />}
        <Answered asked={asked}>
          {(snapshot) => (
            <>
              <div className="toolbar">
                <h3 className="timeline-heading clip">
                  <span className="mono">{snapshot.name}</span> after this event
                </h3>
                <span className="spacer" />
                <Checkbox checked={onlyChanges} onChange={setOnlyChanges}>
                  Only changes
                </Checkbox>
              </div>
              <SnapshotFields
                record={record}
                fields={snapshot.fields.filter(({ change }) => !onlyChanges || change !== "none")}
                total={snapshot.fields.length}
              />
            </>
          )}
        </Answered>
      </div>
    </div>
  );
}

function SnapshotFields(props: { record: RecordKey; fields: Snapshot["fields"]; total: number }): ReactElement {
  const { record, fields, total } = props;
  if (fields.length === 0) {
    return <p className="timeline-why muted">{total === 0 ? "It has no fields yet." : "No field changes."}</p>;
  }
  return (
    <ul className="timeline-fields" aria-label="Fields after this event">
      {fields.map(({ name, type, value, change, before }) => (
        <li key={name}>
          <span data-tip={`${type} ${name}`}>
            <RecordLink to={record} field={name} children={name} />
          </span>{" "}
          {change !== "none" && <span className={`timeline-change timeline-${change}`}>{change}</span>}{" "}
          <div className="timeline-values">
            {before && (
              <div>
                <Marked text={before} side="before" />
              </div>
            )}{" "}
            <Marked text={value} side="after" />
          </div>
        </li>
      ))}
    </ul>
  );
}

function FinalPass({ record, fields }: { record: RecordKey; fields: Timeline["finalPass"] }): ReactElement {
  return (
    <>
      <h3 className="section-title">Fields in the order in which they resolved</h3>
      <ol className="timeline-pass" aria-label="Final pass">
        {fields.map(({ field, needs, changed }) => (
          <li key={field}>
            <RecordLink to={record} field={field} children={field} />
            {needs.length > 0 && <span className="muted"> needs </span>}
            {needs.map((needed, index) => (
              <Fragment key={needed}>
                {index > 0 && ", "}
                <RecordLink to={record} field={needed} children={needed} />
              </Fragment>
            ))}
            {!changed && <span className="muted">{needs.length > 0 ? ", and stays" : " stays"} as it was</span>}
          </li>
        ))}
      </ol>
    </>
  );
}
