import { useState, type ReactElement, type ReactNode } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { plural } from "../../widgets/format.ts";
import { Link, RecordLink, SourceLink } from "../../widgets/links.tsx";
import { SectionBar } from "./section-bar.tsx";

/** The lets nearby that miss the record. For a field that has its default they show unasked. */
export function WhyNot({ record, field }: { record: RecordKey; field: string }): ReactNode {
  const [isAsked, setAsked] = useState(false);
  const [isOpen, setOpen] = useState(true);
  const { answer: lets, answered } = useAnswer("missedLets", { record, field, isAsked });
  if (lets === undefined) return null;
  if (lets.length === 0) {
    return (
      <p className="why-not-note muted">
        {answered?.isAsked ? (
          "No let of this field nearby misses this record. For any other, select it in the Lets tab."
        ) : (
          <Link onFollow={() => setAsked(true)}>Expected another let to apply?</Link>
        )}
      </p>
    );
  }
  const title = `${plural(lets.length, "let")} nearby that ${lets.length === 1 ? "does" : "do"} not reach it`;
  return (
    <>
      <SectionBar title={title} isOpen={isOpen} onChange={setOpen} />
      {isOpen && (
        <ol className="writes" aria-label="Lets that do not reach it">
          {lets.map(({ text, location, reason, neighbour }, index) => (
            <li key={index} className="write write-missed">
              <div className="write-head">
                <code className="write-text">{text}</code> <SourceLink location={location} />
              </div>
              <p className="write-note">
                {reason}
                {neighbour && <Reaches def={neighbour} field={field} />}
              </p>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}

function Reaches({ def, field }: { def: RecordKey; field: string }): ReactElement {
  return (
    <>
      {" "}
      It reaches <RecordLink to={def} field={field} />.
    </>
  );
}
