import { X } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import type { RecordRef } from "../../../engine/inspect/browse/record-ref.ts";
import type { ChangeRow } from "../../../engine/inspect/compare/change-list.ts";
import type { FieldChange } from "../../../engine/inspect/compare/describe.ts";
import { useAnswer, type Arguments } from "../../state/use-answer.ts";
import { useNavigation } from "../../state/use-place.ts";
import { useDatabase } from "../../state/use-session.ts";
import { Answered } from "../../widgets/answered.tsx";
import { IconButton } from "../../widgets/buttons.tsx";
import { placeOf, sentence } from "../../widgets/format.ts";
import { Link, RecordLink } from "../../widgets/links.tsx";
import { PaneHeader } from "../../widgets/pane-header.tsx";
import { BothSides } from "./both-sides.tsx";
import { DiffLines } from "./diff-lines.tsx";
import { markedWords, type Piece } from "./marked-words.ts";

const CLASSES_FIELD = "class";
const LONGEST_TEXT = 4_000;

interface ChangeDetailsProps {
  readonly diff: Arguments<"changeDetails">["diff"];
  readonly row: ChangeRow;
  readonly onClose: () => void;
}

export function fieldTitle(field: string): string {
  return field === CLASSES_FIELD ? "classes" : field;
}

export function statusWords(status: ChangeRow["status"]): string {
  return status === "notMade" ? "not made" : status;
}

/** The record to go to, if it has a page. An instruction or a multiclass has none. */
export function pageOf({ status, record }: ChangeRow): RecordRef | undefined {
  const { kind } = record;
  return status !== "removed" && status !== "notMade" && (kind === "def" || kind === "class")
    ? { ...record, kind }
    : undefined;
}

export function ChangeDetails({ diff, row, onClose }: ChangeDetailsProps): ReactNode {
  const { showSource } = useNavigation();
  const { record, status, cause } = row;
  const key = { kind: record.kind, name: record.name, status };
  const asked = useAnswer("changeDetails", { diff, change: key });
  const canExplain = useDatabase().can.histories && status === "changed";
  const [explained, setExplained] = useState<string>();
  if (asked.answer === null) return null;
  const location = cause?.location;
  const page = pageOf(row);
  const hasBothSides = status === "changed" || status === "reordered";
  return (
    <section className="change-details" aria-label="Details of the change">
      <PaneHeader title={`${record.name} ${status === "changed" ? "changed" : `was ${statusWords(status)}`}`}>
        <IconButton icon={X} label="Close the details" onClick={onClose} />
      </PaneHeader>
      {cause && (
        <p className="change-cause">
          {sentence(cause.text)} {location && <Link onFollow={() => showSource(location)}>{placeOf(location)}</Link>}
          <span className="muted">Before the error, it had:</span>
        </p>
      )}
      <Answered asked={asked}>
        {(fields) => (
          <dl key={JSON.stringify(asked.answered?.change)} className="scroll" tabIndex={0}>
            {fields?.map((change) => (
              <div key={change.field} className={hasBothSides ? "field-change" : "field-listed"}>
                <dt className="mono clip">
                  {canExplain && (
                    <Link
                      className="field-why"
                      tip="Its causes, and both explanations"
                      onFollow={() => setExplained(change.field)}
                    >
                      Why?
                    </Link>
                  )}
                  {page &&
                  change.after !== undefined &&
                  change.field !== CLASSES_FIELD &&
                  !/^[<(]/.test(change.field) ? (
                    <RecordLink to={page} field={change.field}>
                      {change.field}
                    </RecordLink>
                  ) : (
                    fieldTitle(change.field)
                  )}
                  {status === "changed" && <span className="muted">{remark(change)}</span>}
                </dt>
                <dd className="mono">
                  {hasBothSides ? <BeforeAndAfter change={change} /> : cut(change.after ?? change.before ?? "")}
                </dd>
              </div>
            ))}
          </dl>
        )}
      </Answered>
      {explained !== undefined && (
        <BothSides of={{ diff, change: key, field: explained }} onClose={() => setExplained(undefined)} />
      )}
    </section>
  );
}

function remark({ before, after, types }: FieldChange): string {
  if (types) return ` was ${types.before}, is ${types.after}`;
  return before === undefined ? " is new" : after === undefined ? " is gone" : "";
}

function BeforeAndAfter({ change: { before, after, lines, within = [] } }: { change: FieldChange }): ReactElement {
  if (lines) return <DiffLines lines={lines} />;
  const [old, current] = markedWords(before, after);
  return (
    <>
      {before !== after && old && <del>{old.map(renderPiece)}</del>}
      {before !== after && current && <ins>{current.map(renderPiece)}</ins>}
      {within.map((inner, index) => (
        <div key={index} className="field-within">
          <span className="muted">in {inner.field}</span>
          <BeforeAndAfter change={inner} />
        </div>
      ))}
    </>
  );
}

function renderPiece({ text, isChanged }: Piece, index: number): ReactNode {
  if (isChanged) return <mark key={index}>{cut(text)}</mark>;
  return text.length > 200 ? `${text.slice(0, 80)} … ${text.slice(-80)}` : text;
}

function cut(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}
