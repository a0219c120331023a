import { Fragment, type ReactElement, type ReactNode } from "react";
import type { RecordRef } from "../../engine/inspect/browse/record-ref.ts";
import type { TextPart, ValueText } from "../../engine/inspect/browse/value-text.ts";
import { RecordLink } from "./links.tsx";

interface ValueProps {
  readonly text: ValueText;
  /** Otherwise the value stays on one line, and ends in an ellipsis. */
  readonly wrap?: boolean;
  /** Gives a link for a record that has no page. */
  readonly ownLink?: (record: RecordRef) => ReactNode;
}

export function Value({ text, wrap = false, ownLink }: ValueProps): ReactElement {
  return (
    <span className={wrap ? "value value-wrapped" : "value clip"}>
      {text.map((part, index) =>
        wrap && typeof part === "string" ? <Breakable key={index} text={part} /> : renderPart(part, index, ownLink),
      )}
    </span>
  );
}

/** Code that may wrap after its punctuation. Without that, a stretch with no space is broken in the middle of a name. */
export function Breakable({ text }: { text: string }): ReactNode {
  return text.split(/(?<=[<([{.,:#])(?=[^\s.])/).map((piece, index) => (
    <Fragment key={index}>
      {piece}
      {/[<([{.,:#]$/.test(piece) && <wbr />}
    </Fragment>
  ));
}

function renderPart(part: TextPart, index: number, ownLink: ValueProps["ownLink"]): ReactNode {
  if (typeof part === "string") return part;
  if (!("style" in part)) return <Fragment key={index}>{ownLink?.(part) || <RecordLink to={part} />}</Fragment>;
  return (
    <span key={index} className={`value-${part.style}`}>
      {part.text}
    </span>
  );
}

export function textOf(text: ValueText): string {
  return text.map((part) => (typeof part === "string" ? part : "style" in part ? part.text : part.name)).join("");
}

/** The record, if the value is one and nothing else. */
export function soleRecord([only, ...rest]: ValueText): RecordRef | undefined {
  return typeof only === "object" && "name" in only && rest.length === 0 ? only : undefined;
}
