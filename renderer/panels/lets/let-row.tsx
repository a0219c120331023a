import type { ReactElement } from "react";
import type { LetSummary, NeverWinningLet } from "../../../engine/tablegen/inspect/explain/answers.ts";
import { formatCount, placeOf } from "../../widgets/format.ts";

export type ListedLet = LetSummary & Partial<NeverWinningLet>;

/** In the order of the list: those most likely to be mistakes first. */
export const VERDICTS: Record<NeverWinningLet["verdict"], { readonly label: string; readonly tip: string }> = {
  overridden: { label: "overridden", tip: "It loses everywhere, and some def ends up with another value" },
  equal: { label: "same value", tip: "It loses everywhere, but every def ends up with the value that it gives" },
  unused: { label: "no defs", tip: "It reaches no def" },
};

/** `scope` is the statement that it is in or around, once that is known. */
export function LetRow({ summary, scope }: { summary: ListedLet; scope: string | undefined }): ReactElement {
  const { target, text, wins, loses, verdict, location } = summary;
  return (
    <>
      <span className="let-line">
        <span className="mono clip spacer">
          {target} <span className="muted">= {text}</span>
        </span>{" "}
        {verdict && (
          <span className={`badge let-${verdict}`} data-tip={VERDICTS[verdict].tip}>
            {VERDICTS[verdict].label}
          </span>
        )}{" "}
        <span className="let-facts muted">
          {wins > 0 && `wins ${formatCount(wins)}`}
          {wins > 0 && loses > 0 && ", "}
          {loses > 0 && <span className={wins === 0 ? "let-losing" : undefined}>loses {formatCount(loses)}</span>}
          {wins + loses === 0 && !verdict && "no defs"}
        </span>
      </span>{" "}
      <span className="let-line let-facts muted">
        <span className="clip spacer">{scope}</span> <span className="clip let-place">{placeOf(location)}</span>
      </span>
    </>
  );
}
