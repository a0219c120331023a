import type { ReactElement } from "react";
import type { Cause } from "../../../engine/inspect/why/blame.ts";
import type { QuotedReason, SideExplanation } from "../../../engine/inspect/why/both-sides.ts";
import { useAnswer, type Arguments } from "../../state/use-answer.ts";
import { useNavigation } from "../../state/use-place.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Dialog } from "../../widgets/dialog.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { classNames, placeOf } from "../../widgets/format.ts";
import { Link } from "../../widgets/links.tsx";
import "./causes.css";

const ROLES = { wins: "Set to", input: "Input", overridden: "Overridden", edited: "Edited" };
const CAUSES_SHOWN = 6;

interface BothSidesProps {
  readonly of: Arguments<"bothExplanations">;
  readonly onClose: () => void;
}

/** Why a field changed: its causes, and its explanation on each side with the text that this side read. */
export function BothSides({ of, onClose }: BothSidesProps): ReactElement {
  const asked = useAnswer("bothExplanations", of);
  return (
    <Dialog title={`Why ${of.change.name}.${of.field} changed`} className="both-sides" onClose={onClose}>
      <Answered asked={asked} label="Explaining both sides">
        {(answer) =>
          answer === null ? (
            <EmptyState title="This field no longer differs" />
          ) : (
            <div className="dialog-body" tabIndex={0}>
              <ul className="both-causes" aria-label="Causes">
                {answer.causes.length === 0 && <li>It could not be traced to an edit.</li>}
                {answer.causes
                  .slice(0, CAUSES_SHOWN)
                  .sort(oldFirst)
                  .map((cause, index) => (
                    <li key={index}>
                      <CauseText cause={cause} />
                    </li>
                  ))}
                {answer.causes.length > CAUSES_SHOWN && (
                  <li className="muted">and {answer.causes.length - CAUSES_SHOWN} more lines</li>
                )}
              </ul>
              <div className="both-columns">
                {answer.sides.map((side, index) => (
                  <Side key={index} side={side} isOld={index === 0} onLeave={onClose} />
                ))}
              </div>
            </div>
          )
        }
      </Answered>
    </Dialog>
  );
}

/** As in a patch, after what is said of untouched lines. */
function oldFirst(...causes: [Cause, Cause]): number {
  const [left, right] = causes.map(({ note, side }) => (note ? 0 : side === "old" ? 1 : 2));
  return left - right;
}

export function CauseText({ cause }: { cause: Cause }): ReactElement {
  const { side, text, note } = cause;
  return (
    <>
      {!note && <span className="muted">{side === "old" ? "Old line: " : "New line: "}</span>}
      <code>{text}</code> {note && <strong>{note} </strong>}
      <span className="muted">
        {note && side === "old" && "old "}
        {placeOf(cause)}
      </span>
    </>
  );
}

interface SideProps {
  readonly side: SideExplanation;
  readonly isOld: boolean;
  readonly onLeave: () => void;
}

function Side({ side: { value, reasons }, isOld, onLeave }: SideProps): ReactElement {
  const { showSource } = useNavigation();
  const name = isOld ? "Before" : "After";
  const open = ({ file, line }: QuotedReason): void => {
    onLeave();
    showSource({ file, line });
  };
  return (
    <section aria-label={name} className={isOld ? "side-old" : "side-new"}>
      <h3>
        {name}: {value === undefined ? <span className="muted">no such field</span> : <code>{value}</code>}
      </h3>
      {reasons.map((reason, index) => (
        <div key={index} className={`reason reason-${reason.role}`}>
          <p>
            {ROLES[reason.role]} {reason.role !== "edited" && <code>{reason.text}</code>}{" "}
            <span className="muted">{reason.note && `${reason.note},`}</span>{" "}
            {/* The source pane has only the new text. */}
            {isOld ? (
              <span className="muted">{reason.place}</span>
            ) : (
              <Link onFollow={() => open(reason)}>{reason.place}</Link>
            )}
          </p>
          <div className="reason-source mono">
            {reason.source.map(({ line, text, isEdited }) => (
              <div
                key={line}
                className={classNames(isEdited && "is-edited", line !== reason.line && !isEdited && "muted")}
              >
                <span className="reason-line">{line}</span>
                <span>{text}</span>
              </div>
            ))}
          </div>
        </div>
      ))}
    </section>
  );
}
