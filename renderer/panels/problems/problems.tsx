import "./problems.css";
import { CircleCheck } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactElement, type ReactNode } from "react";
import type { Problem } from "../../../engine/inspect/browse/problems.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useUsualWarnings } from "../../state/use-lint.ts";
import { useNavigation } from "../../state/use-place.ts";
import { useDatabase } from "../../state/use-session.ts";
import { useIsTrialShown } from "../../trial/trial-store.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Button } from "../../widgets/buttons.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { placeOf } from "../../widgets/format.ts";
import { Link } from "../../widgets/links.tsx";
import { SeverityIcon } from "../../widgets/severity-icon.tsx";
import { Tree } from "../../widgets/tree.tsx";
import { Value } from "../../widgets/value.tsx";
import { LintStatus } from "./lint-status.tsx";
import { MissingInclude } from "./missing-include.tsx";
import { NotMadeBy } from "./not-made-by.tsx";

const AT_ONCE = 200;
const SEVERITIES: readonly Problem["severity"][] = ["error", "warning", "note"];

type Location = Problem["location"];

export function Problems(): ReactElement {
  const { go, select, showSource } = useNavigation();
  const database = useDatabase();
  const [end, setEnd] = useState(AT_ONCE);
  const [selected, setSelected] = useState<string>();
  const asked = useAnswer("problems", { start: 0, end });
  const [showsAll, setShowsAll] = useState(false);
  const usual = useUsualWarnings();
  const lint = useAnswer("lint", { warnings: showsAll ? "all" : usual, count: end });
  const found = database.errors > 0 ? undefined : lint.answer;
  const isClean = found?.leftOut === 0 && found.whyNothing === undefined && !lint.isOutdated;

  const follow = (location: Location, replace = false): void => {
    if (location) showSource(location, { replace });
  };
  const first = asked.answer?.rows[0];
  const isTrial = useIsTrialShown();
  const showFirst = useEffectEvent(() => {
    // Half-typed text makes errors elsewhere, and the source must stay where the user types.
    if (first?.severity === "error" && !isTrial) follow(first.location, true);
  });
  useEffect(() => showFirst(), [first]);

  return (
    <div className="panel">
      {database.setup.missingInclude && <MissingInclude database={database} missing={database.setup.missingInclude} />}
      <Answered asked={asked}>
        {(load) => {
          const total = load.total + (found?.total ?? 0);
          const rows = [
            ...load.rows.map((problem, at) => ({ key: String(at), problem, rule: undefined })),
            ...(found?.rows ?? []).map((problem, at) => ({ key: `lint ${at}`, problem, rule: problem.code })),
          ].sort(
            (left, right) => SEVERITIES.indexOf(left.problem.severity) - SEVERITIES.indexOf(right.problem.severity),
          );
          return total === 0 ? (
            <EmptyState
              icon={isClean ? CircleCheck : undefined}
              title={isClean ? "No problems" : found?.leftOut ? "No errors" : "No load errors"}
              actions={<Button onClick={() => go({ listTab: "defs" })}>Back to the table</Button>}
            >
              Errors, warnings, failed asserts, the output of dump and what lint finds appear here.
            </EmptyState>
          ) : (
            <>
              <Tree
                label="Problems"
                rows={rows.map((row) => ({ ...row, depth: 0, tall: true, className: "problem" }))}
                selectedKey={selected}
                onToggle={() => undefined}
                onSelect={({ key, problem }, { replace }) => {
                  setSelected(key);
                  follow(problem.location, replace);
                }}
                renderRow={({ key, problem, rule }) => (
                  <ProblemView problem={problem} rule={rule} onFollow={(at) => follow(at)}>
                    <NotMadeBy
                      problem={problem}
                      row={Number(key)}
                      onFollow={(at) => follow(at)}
                      onOpen={(record) => select(record, { recordTab: "timeline" })}
                    />
                  </ProblemView>
                )}
              />
              {total > rows.length && (
                <div className="toolbar">
                  <Button onClick={() => setEnd(end * 2)}>Show more of the remaining {total - rows.length}</Button>
                </div>
              )}
            </>
          );
        }}
      </Answered>
      <LintStatus asked={lint} showsAll={showsAll} onShowAll={setShowsAll} />
    </div>
  );
}

interface ProblemViewProps {
  readonly problem: Problem;
  /** Of lint, if that found it. */
  readonly rule: string | undefined;
  readonly onFollow: (at: Location) => void;
  readonly children: ReactNode;
}

function ProblemView({ problem, rule, onFollow, children }: ProblemViewProps): ReactElement {
  const { severity, text, location, excerpt, notes, includedFrom } = problem;
  const link = (at: Location): ReactElement | undefined =>
    at && (
      <Link tip={`${at.file}:${at.line}:${at.column}`} onFollow={() => onFollow(at)}>
        {placeOf(at)}:{at.column}
      </Link>
    );
  return (
    <>
      <SeverityIcon severity={severity} />
      <div className="problem-body">
        <p>
          <Value text={text} wrap />
        </p>
        {link(location)} {rule && <span className="badge">{rule}</span>}
        {excerpt && (
          <pre>
            {excerpt[0]}
            <mark className={`severity-${severity}`}>{excerpt[1]}</mark>
            {excerpt[2]}
          </pre>
        )}
        {notes.map((note, index) => (
          <p key={index} className="muted">
            <Value text={note.text} wrap /> {link(note.location)}
          </p>
        ))}
        {includedFrom.map((at, index) => (
          <p key={index} className="muted">
            included from {link(at)}
          </p>
        ))}
        {children}
      </div>
    </>
  );
}
