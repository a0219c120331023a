import "../../widgets/inline-value.css";
import { Fragment, type ReactElement, type ReactNode } from "react";
import type { EvaluatedExpression, Run } from "../../../engine/tablegen/inspect/expression/answers.ts";
import { SourceLink } from "../../widgets/links.tsx";
import { Breakable } from "../../widgets/value.tsx";

type Toggle = (key: string) => void;

export function Expressions({
  expressions,
  onToggle,
}: {
  expressions: readonly EvaluatedExpression[];
  onToggle: Toggle;
}): ReactNode {
  return expressions.map((expression) => (
    <Expression key={expression.key} expression={expression} onToggle={onToggle} />
  ));
}

interface ExpressionProps {
  readonly expression: EvaluatedExpression;
  readonly onToggle: Toggle;
  /** Follows the last line. */
  readonly children?: ReactNode;
}

/** Text as its author wrote it, with values. What an open name stands for is under its line. */
export function Expression({ expression, onToggle, children }: ExpressionProps): ReactElement {
  const { name, owner, location, lines, remark } = expression;
  return (
    <div className="expression">
      {lines.map(({ runs, opened }, index) => (
        <Fragment key={index}>
          <div className="expression-line">
            <code>
              {index === 0 && name && <span className="expression-name">{name} </span>}
              {runs.map((run, at) => (
                <RunView
                  key={at}
                  run={run}
                  isOpen={opened.some(({ key }) => key.startsWith(`${run.opens}.`))}
                  onToggle={onToggle}
                />
              ))}
              {index === lines.length - 1 && children}
            </code>{" "}
            {index === 0 && (
              <span className="expression-place">
                {owner && <span>{owner}</span>} <SourceLink location={location} />
              </span>
            )}
          </div>
          {opened.length > 0 && (
            <div className="expression-opened">
              <Expressions expressions={opened} onToggle={onToggle} />
            </div>
          )}
        </Fragment>
      ))}
      {remark && <p className="expression-remark">{remark}</p>}
    </div>
  );
}

function RunView({ run, isOpen, onToggle }: { run: Run; isOpen: boolean; onToggle: Toggle }): ReactNode {
  const { text, role, longer, opens } = run;
  if (role === "value") {
    return (
      <span className="expression-value">
        {" "}
        <samp className="inline-value" data-tip={longer}>
          {text}
        </samp>
      </span>
    );
  }
  if (role === "untaken") {
    return (
      <span className="untaken" data-tip="Not taken">
        <Breakable text={text} />
      </span>
    );
  }
  if (opens === undefined) return <Breakable text={text} />;
  return (
    <button type="button" className="expression-opener" aria-expanded={isOpen} onClick={() => onToggle(opens)}>
      {text}
    </button>
  );
}
