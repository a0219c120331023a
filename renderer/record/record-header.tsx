import { Copy } from "lucide-react";
import { Fragment, type ReactElement } from "react";
import type { RecordSummary } from "../../engine/inspect/browse/record-page.ts";
import { OriginLine, OriginName } from "../explain/origin-line.tsx";
import { useNavigation } from "../state/use-place.ts";
import { useCopy, useDatabase, useWords } from "../state/use-session.ts";
import { IconButton } from "../widgets/buttons.tsx";
import { Link, RecordLink, SourceLink } from "../widgets/links.tsx";

export function RecordHeader({ summary }: { summary: RecordSummary }): ReactElement {
  const { record, location, parents, indirect } = summary;
  const { go } = useNavigation();
  const words = useWords();
  const copy = useCopy();
  const isTableGen = useDatabase().language === "tablegen";
  const hasOrigin = isTableGen && record.kind === "def";
  const key = { kind: record.kind, name: record.name };
  return (
    <div className="record-header">
      <div className="record-title">
        {record.kind === "class" && <span className="record-kind mono">{words.class}</span>}
        <h2 className="mono clip">{hasOrigin ? <OriginName record={key} /> : record.name}</h2>
        {record.label !== undefined && <span className="mono muted clip record-label">{record.label}</span>}
        <IconButton icon={Copy} label="Copy the name" onClick={() => copy(record.name)} />
        <span className="spacer" />
        <SourceLink location={location} />
      </div>
      {hasOrigin && <OriginLine record={key} />}
      {parents.length > 0 && (
        <p className="record-line">
          <span className="muted">is a</span>{" "}
          {parents.map((name, index) => (
            <Fragment key={index}>
              <RecordLink to={{ kind: "class", name }} />
              {index < parents.length - 1 ? <span className="muted">, </span> : " "}
            </Fragment>
          ))}
          {indirect.length > 0 && isTableGen && (
            <Link className="muted" tip={indirect.join(", ")} onFollow={() => go({ recordTab: "overview" })}>
              and {indirect.length} indirect
            </Link>
          )}
        </p>
      )}
    </div>
  );
}
