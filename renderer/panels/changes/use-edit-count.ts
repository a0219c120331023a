import { useAnswer } from "../../state/use-answer.ts";
import { useDatabase } from "../../state/use-session.ts";

/** How many records the last edit changed, once that is known. */
export function useEditCount(): number | undefined {
  const { hasEditBaseline } = useDatabase();
  const { answer, pending } = useAnswer(
    "changes",
    hasEditBaseline ? { diff: { against: "edit" }, count: 0 } : undefined,
  );
  return pending ? undefined : answer?.total;
}
