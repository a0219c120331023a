import "./marked-text.css";
import type { ReactElement, ReactNode } from "react";
import type { MarkedText, Segment } from "../../../engine/tablegen/inspect/explain/answers.ts";
import { classNames } from "../../widgets/format.ts";
import { Link, RecordLink } from "../../widgets/links.tsx";
import { Breakable } from "../../widgets/value.tsx";

interface MarkedProps {
  readonly text: MarkedText;
  /** Whether the changed part is on its way out, or has just come in. */
  readonly side: "before" | "after";
  /** Makes the stretches that were left out links. */
  readonly onShowWhole?: () => void;
}

/** A value with its rewritten part highlighted. */
export function Marked({ text, side, onShowWhole }: MarkedProps): ReactElement {
  const Change = side === "before" ? "del" : "ins";
  const content = ({ text, role, record }: Segment, key: number): ReactNode => {
    if (record) return <RecordLink key={key} to={record} />;
    if (role !== "elided" || !onShowWhole) return <Breakable key={key} text={text} />;
    return <Link key={key} tip="Show the whole value" onFollow={onShowWhole} children={text} />;
  };
  return (
    <span className="marked">
      {runsOf(text).map((run, index) =>
        run[0].role === "changed" ? (
          <Change key={index}>{run.map(content)}</Change>
        ) : (
          <span key={index} className={classNames(run[0].role === "elided" && "marked-elided")}>
            {run.map(content)}
          </span>
        ),
      )}
    </span>
  );
}

/** Neighbours of one role, so that a change with a link in it is one highlight. */
function runsOf(text: MarkedText): Segment[][] {
  const runs: Segment[][] = [];
  for (const segment of text) {
    const run = runs.at(-1);
    if (run?.[0].role === segment.role) run.push(segment);
    else runs.push([segment]);
  }
  return runs;
}
