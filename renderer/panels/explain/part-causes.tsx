import { X } from "lucide-react";
import { Fragment, useState, type ReactElement } from "react";
import type { PartCause } from "../../../engine/tablegen/inspect/expression/answers.ts";
import { IconButton } from "../../widgets/buttons.tsx";
import { Link, SourceLink } from "../../widgets/links.tsx";
import { Expression } from "./expressions.tsx";

interface PartCausesProps {
  readonly causes: readonly PartCause[];
  readonly onToggle: (key: string) => void;
  readonly onClose: () => void;
}

/** What supplied the chosen part, by which names it came, and the conditions that let it through. */
export function PartCauses({ causes, onToggle, onClose }: PartCausesProps): ReactElement {
  return (
    <div role="group" aria-label="Why this part">
      {causes.map(({ part, text, supplier, through, conditions, isCut }, index) => (
        <Fragment key={part}>
          <div className="explain-bar">
            <h3 className="clip">
              Why {part.startsWith("{") && `${part} is `}
              <code>{text}</code>
            </h3>
            <span className="spacer" />
            {index === 0 && <IconButton icon={X} label="Close this part" onClick={onClose} />}
          </div>
          <dl className="part-cause">
            <dt>{isCut ? "As far as" : "Supplied by"}</dt>
            <dd>
              <Expression expression={supplier} onToggle={onToggle} />
            </dd>
            <dt>Through</dt>
            <dd className="mono">
              {through
                .filter(({ isHandedOn }) => !isHandedOn)
                .map((waypoint, at) => (
                  <Fragment key={at}>
                    {at > 0 && <span className="muted"> ← </span>}
                    <SourceLink location={waypoint.location}>{waypoint.name}</SourceLink>
                  </Fragment>
                ))}
            </dd>
            {conditions.length > 0 && <Conditions conditions={conditions} onToggle={onToggle} />}
          </dl>
        </Fragment>
      ))}
    </div>
  );
}

/** A run of branches that were passed over is one row until it is opened. */
function Conditions({
  conditions,
  onToggle,
}: Pick<PartCause, "conditions"> & Pick<PartCausesProps, "onToggle">): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const rows = conditions.map(({ expression, verdict, cause, isPassedOver }, index) => {
    if (isPassedOver && !showsAll) {
      if (conditions[index - 1]?.isPassedOver) return null;
      const count = conditions.slice(index).findIndex((each) => !each.isPassedOver);
      return (
        <dd key={expression.key}>
          <Link onFollow={() => setShowsAll(true)}>{count} conditions of other branches</Link>{" "}
          <span className="muted">are false</span>
        </dd>
      );
    }
    const isItself = expression.lines[0].runs.map(({ text }) => text).join("") === cause?.name;
    return (
      <dd key={expression.key}>
        <Expression expression={expression} onToggle={onToggle}>
          <span className="part-verdict">
            {" "}
            {verdict}
            {cause && (isItself ? ", as set " : ", from ")}
          </span>
          {cause && <SourceLink location={cause.location}>{isItself ? "here" : cause.name}</SourceLink>}
        </Expression>
      </dd>
    );
  });
  return (
    <>
      <dt>Because</dt>
      {rows}
    </>
  );
}
