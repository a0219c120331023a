import { Fragment, type ReactElement } from "react";
import type { RecordSummary } from "../../../engine/inspect/browse/record-page.ts";
import { OriginLine, OriginName } from "../explain/origin-line.tsx";
import { useIsNode } from "../../state/use-is-node.ts";
import { useNavigation } from "../../state/use-place.ts";
import { useDatabase } from "../../state/use-session.ts";
import { Link, RecordLink } from "../../widgets/links.tsx";
import { SubjectNotMade, SubjectTitle } from "./subject-parts.tsx";

export function RecordHeader({ summary }: { summary: RecordSummary }): ReactElement {
  const { record, location, parents, indirect, notMade } = summary;
  const { go } = useNavigation();
  const { can, words } = useDatabase();
  const isNode = useIsNode(record);
  const hasOrigin = can.histories && record.kind === "def";
  const key = { kind: record.kind, name: record.name, via: record.via };
  return (
    <div className="record-header">
      <SubjectTitle
        keyword={record.kind === "class" ? words.class : undefined}
        name={record.name}
        label={record.label}
        location={location}
      >
        {hasOrigin ? <OriginName record={key} /> : undefined}
      </SubjectTitle>
      {hasOrigin && !notMade && <OriginLine record={key} />}
      {parents.length > 0 && (
        <p className="record-line">
          <span className="muted">is a</span>{" "}
          {parents.map((name, index) => (
            <Fragment key={index}>
              <RecordLink to={{ kind: "class", name }} />
              {index < parents.length - 1 ? <span className="muted">, </span> : " "}
            </Fragment>
          ))}
          {indirect.length > 0 && can.inheritance && (
            <Link className="muted" tip={indirect.join(", ")} onFollow={() => go({ recordTab: "overview" })}>
              and {indirect.length} indirect
            </Link>
          )}
          {isNode && (
            <>
              <span className="muted">· </span>
              <Link
                tip="How it was defined, uniqued and resolved"
                onFollow={() => go({ showsOrigin: true, recordTab: "fields" })}
              >
                Story
              </Link>
            </>
          )}
        </p>
      )}
      <SubjectNotMade cause={notMade} />
    </div>
  );
}
