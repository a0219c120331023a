import { useAnswer } from "./use-answer.ts";
import { useDatabase } from "./use-session.ts";

/** How many records the last edit or the trial changed, once that is known. Mostly it comes with the update. */
export function useEditCount(): number | undefined {
  const { hasEditBaseline, editCount } = useDatabase();
  const mustAsk = hasEditBaseline && editCount === undefined;
  const asked = useAnswer("changes", mustAsk ? { diff: { against: "edit" }, count: 0 } : undefined);
  return editCount ?? (asked.pending || asked.isOutdated ? undefined : asked.answer?.total);
}
