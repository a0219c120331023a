import type { ReactNode } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useIsNode } from "../../state/use-is-node.ts";
import { Value } from "../../widgets/value.tsx";

export function NotMerged({ left, right }: { left: RecordKey; right: RecordKey }): ReactNode {
  const areNodes = [useIsNode(left), useIsNode(right)].every(Boolean);
  const { answer } = useAnswer("whyNotMerged", areNodes ? { left: left.name, right: right.name } : undefined);
  return (
    answer && (
      <p className="not-merged" role="note">
        {answer.reason !== "merged" && <strong>Why not merged? </strong>}
        <Value text={answer.text} wrap />
      </p>
    )
  );
}
