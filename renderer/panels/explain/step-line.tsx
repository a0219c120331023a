import type { ReactElement } from "react";
import type { StepRow } from "../../../engine/tablegen/inspect/explain/step-rows.ts";
import { placeOf, plural } from "../../widgets/format.ts";
import { Twisty } from "../../widgets/twisty.tsx";

interface StepLineProps {
  readonly row: StepRow;
  readonly isSelected: boolean;
  readonly onChoose: (row: StepRow) => void;
  readonly onToggle: (row: StepRow) => void;
}

export function StepLine({ row, isSelected, onChoose, onToggle }: StepLineProps): ReactElement {
  const isWrite = row.kind === "declare" || row.kind === "let";
  if (row.standsFor !== undefined) {
    return (
      <div className="step-line" onClick={() => onChoose(row)}>
        <span className="twisty" />
        <span className="link">{plural(row.standsFor, "more step")}</span>
      </div>
    );
  }
  return (
    <div className="step-line" onClick={() => onChoose(row)} onDoubleClick={() => row.firstNested && onToggle(row)}>
      <Twisty expanded={row.firstNested && Boolean(row.expanded)} onToggle={() => onToggle(row)} />
      <span className="step-kind">{row.kind}</span> <span className="step-title mono clip">{row.title}</span>{" "}
      {!isSelected &&
        (row.result !== undefined ? (
          <span className="step-result mono clip">{row.result}</span>
        ) : (
          isWrite && <span className="step-result step-place clip">{placeOf(row.location)}</span>
        ))}
    </div>
  );
}
