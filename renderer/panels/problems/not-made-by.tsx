import { Fragment, useState, type ReactNode } from "react";
import type { Problem } from "../../../engine/inspect/browse/problems.ts";
import type { RecordRef } from "../../../engine/inspect/browse/record-ref.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { formatCount, placeOf } from "../../widgets/format.ts";
import { Link } from "../../widgets/links.tsx";

const MORE_AT_ONCE = 50;

interface NotMadeByProps {
  readonly problem: Problem;
  readonly row: number;
  readonly onFollow: (at: Problem["location"]) => void;
  readonly onOpen: (record: RecordRef) => void;
}

/** What an error kept from being made. */
export function NotMadeBy({ problem: { record, notMade }, row, onFollow, onOpen }: NotMadeByProps): ReactNode {
  const [count, setCount] = useState<number>();
  const { answer } = useAnswer("notMadeByProblem", count === undefined ? undefined : { row, count });
  const listed = (count === undefined ? undefined : answer) ?? notMade.first;
  const rest = notMade.total - listed.length;
  return (
    <>
      {listed.length > 0 && (
        <p>
          <span className="muted">Not made:</span>{" "}
          {listed.map(({ title, location }, index) => (
            <Fragment key={index}>
              {index > 0 && ", "}
              <Link
                className="mono problem-statement"
                tip={location && placeOf(location)}
                onFollow={() => onFollow(location)}
              >
                {title}
              </Link>
            </Fragment>
          ))}
          {rest > 0 && (
            <>
              {" and "}
              <Link onFollow={() => setCount(2 * listed.length + MORE_AT_ONCE)}>{formatCount(rest)} more</Link>
            </>
          )}
        </p>
      )}
      {record && (
        <p>
          <Link tip={record.name} onFollow={() => onOpen(record)}>
            See how far it got
          </Link>
        </p>
      )}
    </>
  );
}
