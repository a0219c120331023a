import type { ReactElement, ReactNode } from "react";
import type { StoryStep, StoryStepKind } from "../../../engine/metadata/inspect/story.ts";
import { markedWords, type Piece } from "../changes/marked-words.ts";
import { classNames } from "../../widgets/format.ts";
import { RecordLink, SourceLink } from "../../widgets/links.tsx";
import { textOf } from "../../widgets/value.tsx";
import { VirtualRows } from "../../widgets/virtual-rows.tsx";
import type { StoryCursor, StoryRow } from "./use-story-cursor.ts";

const TITLES: Readonly<Record<StoryStepKind, string>> = {
  mention: "First mentioned",
  define: "Defined",
  wait: "Waiting",
  "take-uses": "Temporary replaced",
  replace: "Operand replaced",
  unique: "Uniqued again",
  merge: "Merged",
  absorb: "Twin merged in",
  distinct: "Made distinct",
  resolve: "Resolved",
  cycle: "Resolved in a cycle",
  undefined: "Never defined",
};

/** Of the text on either side of a change, and of the change itself. */
const CONTEXT_LENGTH = 30;
const CHANGE_LENGTH = 600;

export function StorySteps({
  name,
  cursor: { rows, selected, select },
}: {
  name: string;
  cursor: StoryCursor;
}): ReactElement {
  return (
    <VirtualRows
      label="Steps"
      count={rows.length}
      selected={selected}
      scrollKey={name}
      keyOf={(index) => `${name} ${index}`}
      isTall={() => true}
      onSelect={select}
      rowAttributes={(index) => ({
        className: classNames(
          "story-step",
          `story-${rows[index].step.kind}`,
          rows[index].number.includes(".") && "story-inner",
        ),
      })}
      renderRow={(index) => <Step row={rows[index]} isSelected={index === selected} />}
    />
  );
}

function Step({ row: { step, number }, isSelected }: { row: StoryRow; isSelected: boolean }): ReactElement {
  return (
    <>
      <div className="story-heading">
        <span className="story-number">{number}</span> <span className="story-title">{TITLES[step.kind]}</span>
        <span className="spacer" /> <SourceLink location={step.location}>line {step.location?.line}</SourceLink>
      </div>
      <p className="story-why">
        {step.why.map((part, index) =>
          typeof part === "string" || "style" in part ? textOf([part]) : <RecordLink key={index} to={part} />,
        )}
      </p>
      {isSelected && step.before !== step.after && <Change step={step} />}
    </>
  );
}

function Change({ step }: { step: StoryStep }): ReactElement {
  // A definition rewrites nothing: what stood before it was only a name.
  const isNew = step.kind === "mention" || step.kind === "define";
  const [before, after] = markedWords(isNew ? undefined : step.before, step.after);
  return (
    <div className="story-change mono">
      {before && (
        <del>
          <span className="story-side">before</span> <span>{before.map(renderPiece)}</span>
        </del>
      )}
      <ins>
        <span className="story-side">{before ? "after" : "as"}</span> <span>{after?.map(renderPiece)}</span>
      </ins>
    </div>
  );
}

function renderPiece({ text, isChanged }: Piece, index: number, pieces: readonly Piece[]): ReactNode {
  const length = isChanged || pieces.length === 1 ? CHANGE_LENGTH : CONTEXT_LENGTH;
  const keepsEnd = index === 0 && !isChanged && pieces.length > 1;
  // Cut between fields where there is a comma to cut at.
  const cut = keepsEnd
    ? `…${text.slice(-length).replace(/^[^,]*(?=, .)/, "")}`
    : `${text.slice(0, length).replace(/(?<=., )[^,]*$/, "")}…`;
  const shown = text.length <= length ? text : cut;
  return isChanged ? <mark key={index}>{shown}</mark> : shown;
}
