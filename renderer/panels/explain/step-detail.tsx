import { ArrowRight } from "lucide-react";
import type { ReactElement } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { MarkedText, Step, StepLink } from "../../../engine/tablegen/inspect/explain/answers.ts";
import { plural } from "../../widgets/format.ts";
import { Link, SourceLink } from "../../widgets/links.tsx";
import { Marked } from "./marked-text.tsx";

interface StepDetailProps {
  readonly step: Step;
  /** How many of the steps inside it are left out of the list. */
  readonly hidden: number;
  readonly onShowWhole: () => void;
  readonly onFollow: (record: RecordKey, field?: string) => void;
}

export function StepDetail({ step, hidden, onShowWhole, onFollow }: StepDetailProps): ReactElement {
  const { why, before, after, links, location, isOverridden } = step;
  // Two values that were cut short may differ further on.
  const isCut = step.kind !== "waiting" && after.at(-1)?.role === "elided";
  const changes = plain(before) !== plain(after) || (step.matters && isCut);
  return (
    <div className="step-detail">
      <p>
        {why} {isOverridden && "A later write overrides it. "}
        <SourceLink location={location} />
      </p>
      <dl>
        {changes && before.length > 0 && (
          <>
            <dt>before</dt>
            <dd>
              <Marked text={before} side="before" onShowWhole={onShowWhole} />
            </dd>
          </>
        )}
        <dt>{changes ? "after" : "stays"}</dt>
        <dd>
          <Marked text={after} side="after" onShowWhole={onShowWhole} />
        </dd>
      </dl>
      {links.length > 0 && (
        <ul className="step-links" aria-label="Follow">
          {links.map((link, index) => (
            <li key={index}>
              <ArrowRight aria-hidden />
              <span>{renderLink(link, onFollow)}</span>
            </li>
          ))}
        </ul>
      )}
      {hidden > 0 && (
        <p className="muted">
          {plural(hidden, "step")} inside it {hidden === 1 ? "changes" : "change"} nothing.
        </p>
      )}
    </div>
  );
}

function renderLink(link: StepLink, onFollow: StepDetailProps["onFollow"]): ReactElement {
  if (link.kind === "source") {
    return (
      <>
        {link.label} <SourceLink location={link.location} />
      </>
    );
  }
  return (
    <Link onFollow={() => onFollow(link.record, link.kind === "field" ? link.field : undefined)}>{link.label}</Link>
  );
}

function plain(text: MarkedText): string {
  return text.map((segment) => segment.text).join("");
}
