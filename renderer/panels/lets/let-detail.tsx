import { X } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import type { LetSummary, Rival } from "../../../engine/tablegen/inspect/explain/answers.ts";
import { CopyReport } from "../../widgets/copy-report.tsx";
import { isRecord } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { usePage } from "../../state/use-page.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Button, IconButton } from "../../widgets/buttons.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { formatCount, placeOf, plural } from "../../widgets/format.ts";
import { displayName, SourceLink } from "../../widgets/links.tsx";
import { PaneHeader } from "../../widgets/pane-header.tsx";
import { VirtualRows } from "../../widgets/virtual-rows.tsx";
import { useShowLet } from "./use-selected-let.ts";

type Outcome = "wins" | "loses";

const FATES = { wins: "It wins in", loses: "It loses in", misses: "It does not reach" };

/** One let: the writes that beat it, and the defs where it wins and loses. */
export function LetDetail({ summary }: { summary: LetSummary }): ReactElement {
  const { id, target, text, wins, loses, location } = summary;
  const showLet = useShowLet();
  const [outcome, setOutcome] = useState<Outcome>(wins === 0 ? "loses" : "wins");
  const rivals = useAnswer("letOutcomes", { id }).answer?.beatenBy ?? [];
  return (
    <div className="panel" role="group" aria-label="Selected let">
      <PaneHeader title={<span className="mono">{`let ${target} = ${text}`}</span>}>
        <CopyReport of={{ of: "let", id }} />
        <IconButton icon={X} label="Close" onClick={() => showLet(undefined, { replace: true })} />
      </PaneHeader>
      <p className="let-verdict">
        <SourceLink location={location} /> {verdictOf(summary)}
      </p>
      <InSelectedRecord id={id} />
      {rivals.length > 0 && (
        <ol className="let-rivals" aria-label="Loses to" tabIndex={0}>
          {rivals.map((rival, index) => (
            <li key={index} className="write write-wins">
              <div className="write-head">
                <code className="write-text">{rival.text}</code> <SourceLink location={rival.location} />
              </div>
              <p className="write-note">
                {rival.kind === "declaration" ? "Declared" : "Let"} {rival.where}. Beats it in{" "}
                {plural(rival.defs, "def")}.
              </p>
            </li>
          ))}
        </ol>
      )}
      {wins + loses > 0 && (
        <>
          <div className="toolbar">
            <span className="segments">
              {(["wins", "loses"] as const).map((choice) => (
                <Button key={choice} aria-pressed={choice === outcome} onClick={() => setOutcome(choice)}>
                  {choice === "wins" ? "Wins" : "Loses"} in {formatCount(summary[choice])}
                </Button>
              ))}
            </span>
          </div>
          <LetDefs key={outcome} summary={summary} outcome={outcome} rivals={rivals} />
        </>
      )}
    </div>
  );
}

/** What the let does in the selected record, or why it does not get there. */
function InSelectedRecord({ id }: { id: number }): ReactNode {
  const subject = usePlace((place) => place.subject);
  const { answer, answered } = useAnswer(
    "letInRecord",
    subject && isRecord(subject) ? { record: subject, id } : undefined,
  );
  if (!answer || !answered) return null;
  return (
    <p className="let-verdict" role="note">
      {FATES[answer.fate]} <code>{answered.record.name}</code>. <span className="muted">{answer.reason}</span>
    </p>
  );
}

function verdictOf({ wins, loses }: LetSummary): string {
  if (wins + loses === 0) return "reaches no def: nothing that it applies to is ever made.";
  if (loses === 0) return "wins in every def that it reaches.";
  return wins === 0
    ? "never wins. It loses to:"
    : `loses in ${formatCount(loses)} of ${plural(wins + loses, "def")}, to:`;
}

function LetDefs(props: { summary: LetSummary; outcome: Outcome; rivals: readonly Rival[] }): ReactElement {
  const { summary, outcome, rivals } = props;
  const { select } = useNavigation();
  const subject = usePlace((place) => place.subject);
  const [{ start, end }, onRange] = usePage();
  const asked = useAnswer("letDefs", { id: summary.id, outcome, start, count: end - start });
  const first = asked.answered?.start ?? 0;
  if (summary[outcome] === 0) return <EmptyState title={`It ${outcome} in no def`} />;
  return (
    <Answered asked={asked} label="Listing the defs">
      {({ total, rows }) => {
        const at = rows.findIndex(({ record }) => subject?.kind === "def" && record.name === subject.name);
        return (
          <VirtualRows
            label={`Defs where it ${outcome}`}
            count={total}
            onRange={onRange}
            selected={at < 0 ? -1 : first + at}
            revealKey={subject?.name}
            onSelect={(index, { replace }) => {
              const row = rows[index - first];
              if (row) select(row.record, { field: summary.field, replace });
            }}
            renderRow={(index) => {
              const row = rows[index - first];
              const winner = row?.rival === undefined || rivals.length < 2 ? undefined : rivals[row.rival].location;
              return (
                <>
                  <span className="mono clip">{row && displayName(row.record)}</span>
                  {winner && <span className="count">{` to ${placeOf(winner)}`}</span>}
                </>
              );
            }}
          />
        );
      }}
    </Answered>
  );
}
