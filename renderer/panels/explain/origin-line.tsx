import "./origin.css";
import { ChevronRight } from "lucide-react";
import { Fragment, useRef, type ReactElement, type ReactNode } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { OriginEntry } from "../../../engine/tablegen/inspect/explain/answers.ts";
import { sameSubject } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation } from "../../state/use-place.ts";
import { placeOf } from "../../widgets/format.ts";
import { Icon } from "../../widgets/icon.tsx";
import { Link, SourceLink } from "../../widgets/links.tsx";
import { useWidth } from "../../widgets/use-width.ts";
import { keywordOf, tintOf } from "./origin-words.ts";

const CHARACTER_PIXELS = 7.3;
// In characters.
const LEAD_WIDTH = 6;
const SEPARATOR_WIDTH = 2;
const FOLD_WIDTH = 8;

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
      data-tip={`${text} comes from ${placeOf(location)}`}
      onClick={() => showSource(location)}
    >
      {text}
    </span>
  ));
}

/** The header's "made by" line. The middle of a long chain is folded away. */
export function OriginLine({ record }: { record: RecordKey }): ReactElement {
  const { go } = useNavigation();
  const entries = useAnswer("recordOrigin", { record }).answer?.entries ?? [];
  const showAll = (): void => go({ field: undefined, showsOrigin: true, recordTab: "fields" });
  const line = useRef<HTMLParagraphElement>(null);
  const leading = leadingCount(entries, useWidth(line) / CHARACTER_PIXELS - LEAD_WIDTH);
  const folded = entries.length - leading - 1;
  const links = entries.map((entry, index) => (
    <SourceLink key={index} location={entry.location}>
      <span className="mono">{labelOf(entry)}</span>
    </SourceLink>
  ));
  if (folded > 0) {
    links.splice(leading, folded, <Link tip="Show the whole origin" onFollow={showAll} children={`${folded} more`} />);
  }
  return (
    <p ref={line} className="record-line origin-line">
      <Link className="muted" tip="Show the whole origin" onFollow={showAll}>
        made by
      </Link>
      {links.map((link, index) => (
        <Fragment key={index}>
          {" "}
          {index > 0 && <Icon of={ChevronRight} />}
          {link}
        </Fragment>
      ))}
    </p>
  );
}

/** How many entries fit before the last one. At least the first does. */
function leadingCount(entries: readonly OriginEntry[], room: number): number {
  const widths = entries.map((entry) => labelOf(entry).length + SEPARATOR_WIDTH);
  let width = widths.reduce((sum, each) => sum + each, 0);
  let count = entries.length - 1;
  if (width <= room) return count;
  for (width += FOLD_WIDTH; count > 1 && width > room;) width -= widths[--count];
  return count;
}

function labelOf(entry: OriginEntry): string {
  return entry.kind === "multiclass" ? entry.name : `${keywordOf(entry)} ${entry.name}`.trim();
}
