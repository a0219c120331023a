import "./explain.css";
import { CornerUpLeft } from "lucide-react";
import { useEffectEvent, useLayoutEffect, type ReactElement, type ReactNode } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { sameSubject } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Button } from "../../widgets/buttons.tsx";
import { Link } from "../../widgets/links.tsx";
import { PaneHeader } from "../../widgets/pane-header.tsx";
import { CopyReport } from "../../widgets/copy-report.tsx";
import { HistoryButton } from "../history/history-button.tsx";
import { Answer } from "./answer.tsx";
import { Inputs } from "./inputs.tsx";
import { OriginChain } from "./origin-chain.tsx";
import { Stepper } from "./stepper.tsx";
import { useStepping, type Stepping } from "./use-stepping.ts";
import { WhyNot } from "./why-not.tsx";
import { Writes } from "./writes.tsx";

/** Why the selected field has its value or, without a field, what made the record. */
export function Explain({ record, field }: { record: RecordKey; field: string | undefined }): ReactElement {
  const { go } = useNavigation();
  if (field === undefined) {
    return (
      <>
        <PaneHeader title={`What made this ${record.kind}`}>
          <CopyReport of={{ of: "origin", record }} />
        </PaneHeader>
        <Trail record={record} />
        <OriginChain record={record} />
      </>
    );
  }
  const title = (
    <>
      Why <span className="mono">{field}</span> has this value
    </>
  );
  return (
    <>
      <PaneHeader title={title}>
        <Button variant="quiet" data-tip="What made this record" onClick={() => go({ field: undefined })}>
          Origin
        </Button>
        <HistoryButton record={record} field={field} />
        <CopyReport of={{ of: "field", record, field }} />
      </PaneHeader>
      <Trail record={record} />
      <FieldExplanation record={record} field={field} />
    </>
  );
}

function FieldExplanation({ record, field }: { record: RecordKey; field: string }): ReactElement {
  const { last, step } = useStepping(record);
  const subject = usePlace((place) => place.subject);
  const bits = usePlace((place) => place.bits);
  const hasSource = usePlace((place) => place.source !== undefined);
  const isFieldKept = usePlace((place) => place.isFieldKept === true);
  const asked = useAnswer("writePage", { record, field, bits });
  const isKnown = last?.field === field && sameSubject(last.record, record) && last.record.via === record.via;
  const stepping: Stepping = isKnown ? last : { record, field, open: [] };

  // The source pane goes to the write that won, unless the user arrived here with a line or the record in mind.
  const isReady = !asked.pending && sameSubject(subject, record);
  const winner = isReady ? asked.answer?.writes.at(0)?.location : undefined;
  const arrive = useEffectEvent(() => {
    const keepsSource = isFieldKept || (hasSource && !sameSubject(last?.record, record));
    step(stepping, keepsSource ? undefined : winner);
  });
  const needsArrival = isReady && (!isKnown || !(hasSource || isFieldKept));
  // Before the paint, so that the source moves in the same frame.
  useLayoutEffect(() => void (needsArrival && arrive()), [needsArrival, record.kind, record.name, field]);

  const shown = asked.answered;
  return (
    <Answered asked={asked} label="Replaying the record">
      {(firstPage) => (
        <div className="scroll explanation" key={shown?.field}>
          <Answer record={record} field={field} />
          <Writes record={record} field={field} firstPage={firstPage} bits={bits} />
          <WhyNot record={record} field={field} />
          <Inputs stepping={stepping} />
          <Stepper stepping={stepping} />
        </div>
      )}
    </Answered>
  );
}

/** The way back along the links that were followed. */
function Trail({ record }: { record: RecordKey }): ReactNode {
  const { trail, comeBack } = useStepping(record);
  if (trail.length === 0) return null;
  return (
    <nav className="explain-trail" aria-label="Followed from">
      <CornerUpLeft aria-hidden />
      <span className="muted">Back to</span>
      <span className="clip">
        {trail.toReversed().map((departure, index) => (
          <span key={index}>
            {index > 0 && <span className="muted">, </span>}
            <Link className="mono" onFollow={() => comeBack(departure)}>
              {sameSubject(departure.record, record) ? "" : `${departure.record.name}.`}
              {departure.field}
            </Link>
          </span>
        ))}
      </span>
    </nav>
  );
}
