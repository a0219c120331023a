import type { ReactNode } from "react";
import type { Answer, AnswerState } from "../../state/use-answer.ts";
import { Button } from "../../widgets/buttons.tsx";
import { plural, sentence } from "../../widgets/format.ts";

interface LintStatusProps {
  readonly asked: AnswerState<Answer<"lint">>;
  readonly showsAll: boolean;
  readonly onShowAll: (showsAll: boolean) => void;
}

/** What lint has and has not looked at, so that a short list is not taken for more than it says. */
export function LintStatus({ asked, showsAll, onShowAll }: LintStatusProps): ReactNode {
  const { answer, error, pending, isOutdated } = asked;
  const line = (text: string): ReactNode => <p className="lint-status muted">{text}</p>;
  if (error !== undefined) return line(`Lint failed: ${error}.`);
  if (!answer || (isOutdated && answer.whyNothing === undefined)) return line("Lint is checking…");
  const { whyNothing, checked, skipped, leftOut } = answer;
  if (whyNothing !== undefined) return line(`${sentence(whyNothing)}.`);
  return (
    <div className="lint-status muted">
      <details>
        <summary>
          Lint ran {checked.length} of {plural(checked.length + skipped.flatMap(({ names }) => names).length, "rule")}
          {leftOut > 0 && `; ${plural(leftOut, "warning")} hidden`}
        </summary>
        {leftOut > 0 && <p>Warnings are shown for defs that have an error, and for those in Changes.</p>}
        {checked.map(({ name, finds }) => (
          <p key={name}>
            <code>{name}</code> finds {finds}.
          </p>
        ))}
        {skipped.map(({ names, reason }) => (
          <p key={reason}>
            Not checked, since {reason}: <code>{names.join(", ")}</code>.
          </p>
        ))}
      </details>
      {(leftOut > 0 || showsAll) && (
        <Button aria-pressed={showsAll} disabled={pending} onClick={() => onShowAll(!showsAll)}>
          All warnings
        </Button>
      )}
    </div>
  );
}
