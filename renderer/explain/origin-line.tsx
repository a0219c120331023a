import "./origin.css";
import { ChevronRight } from "lucide-react";
import { Fragment, type ReactElement, type ReactNode } from "react";
import type { RecordKey } from "../../engine/inspect/browse/record-ref.ts";
import { sameSubject } from "../state/place.ts";
import { useAnswer } from "../state/use-answer.ts";
import { useNavigation } from "../state/use-place.ts";
import { baseName } from "../widgets/format.ts";
import { Link, SourceLink } from "../widgets/links.tsx";
import { keywordOf, tintOf } from "./origin-words.ts";

/** The record's name in the header. Each piece of a generated name leads to the line that gave it. */
export function OriginName({ record }: { record: RecordKey }): ReactNode {
  const { showSource } = useNavigation();
  const { answer, answered } = useAnswer("recordOrigin", { record });
  if (!answer || !sameSubject(answered?.record, record) || answer.namePieces.length < 2) return record.name;
  return answer.namePieces.map(({ text, location }, index) => (
    <span
      key={index}
      className="origin-piece"
      style={tintOf(answer, index)}
      data-tip={`${text} comes from ${baseName(location.file)}:${location.line}`}
      onClick={() => showSource(location)}
    >
      {text}
    </span>
  ));
}

/** The header's "made by" line. */
export function OriginLine({ record }: { record: RecordKey }): ReactElement {
  const { go } = useNavigation();
  const entries = useAnswer("recordOrigin", { record }).answer?.entries ?? [];
  return (
    <p className="record-line origin-line">
      <Link
        className="muted"
        tip="Show the whole origin"
        onFollow={() => go({ field: undefined, recordTab: "fields" })}
      >
        made by
      </Link>
      {entries.map((entry, index) => (
        <Fragment key={index}>
          {" "}
          {index > 0 && <ChevronRight aria-hidden />}
          <SourceLink location={entry.location}>
            <span className="mono">
              {`${entry.kind === "multiclass" ? "" : keywordOf(entry)} ${entry.name}`.trim()}
            </span>
          </SourceLink>
        </Fragment>
      ))}
    </p>
  );
}
