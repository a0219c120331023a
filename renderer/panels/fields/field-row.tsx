import { Diff, Layers, Network } from "lucide-react";
import { memo, type ReactElement } from "react";
import type { FieldRow } from "../../../engine/inspect/browse/field-rows.ts";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { classNames, formatCount } from "../../widgets/format.ts";
import { Link, RecordLink } from "../../widgets/links.tsx";
import { Value } from "../../widgets/value.tsx";
import { EncodingDiagram } from "./encoding-diagram.tsx";

interface FieldRowProps {
  readonly row: FieldRow;
  readonly wrap: boolean;
  /** How many writes the winning one beat. */
  readonly overrides: number | undefined;
  /** What the last edit did to the value, if anything. */
  readonly change: string | undefined;
  readonly record: RecordKey;
  readonly onDraw: (path: string) => void;
}

/** Selecting a field or a def renders the list several times, mostly with rows that say what they said before. */
export const FieldRowView = memo(
  RowContent,
  (left, right) => left.onDraw === right.onDraw && drawn(left) === drawn(right),
);

function drawn({ row, wrap, overrides, change, record }: FieldRowProps): string {
  return JSON.stringify([row, wrap, overrides, change, row.kind === "encoding" && record]);
}

function RowContent({ row, wrap, overrides = 0, change, record, onDraw }: FieldRowProps): ReactElement {
  switch (row.kind) {
    case "group":
      return (
        <>
          <span className="muted clip" data-tip={row.comment}>
            {row.declaredIn === undefined ? "declared here" : "from "}
            {row.declaredIn !== undefined && <RecordLink to={{ kind: "class", name: row.declaredIn }} />}
          </span>
          {!row.expanded && <span className="count">{row.count}</span>}
        </>
      );
    case "value":
      return (
        <>
          <span
            className={classNames("field-name mono clip", (row.isDefault ?? true) && "muted")}
            data-tip={row.type && [`${row.type} ${row.label}`, row.comment].join("\n").trim()}
          >
            {row.label}
          </span>{" "}
          <Value text={row.text} wrap={wrap} />
          {change && (
            <span className="field-change-note" data-tip={change}>
              <Diff aria-label={change} />
            </span>
          )}
          {row.otherBases && (
            <span className={classNames("field-bases mono muted clip", !row.isShortBits && "field-on-hover")}>
              {" "}
              {row.otherBases.join("  ")}
            </span>
          )}
          {/* Every let beats the declaration. It is news when it beats more. */}
          {overrides > 1 && (
            <span className="count field-overrides" data-tip={`Overrides ${overrides} earlier writes`}>
              {" "}
              <Layers aria-label="overrides" />
              {overrides}
            </span>
          )}
          {row.isPattern && (
            <Link className="field-draw field-on-hover" tip="Draw as a tree" onFollow={() => onDraw(row.key)}>
              <Network aria-label="Draw as a tree" />
            </Link>
          )}
        </>
      );
    case "text":
      return <pre className="field-text">{row.text}</pre>;
    case "encoding":
      return <EncodingDiagram record={record} path={row.path} />;
    case "more":
      return <span className="link">Show more of the remaining {formatCount(row.count)}</span>;
  }
}
