import { useEffect, useState } from "react";
import { useAnswer, type Answer, type Arguments } from "./use-answer.ts";
import { useDatabase } from "./use-session.ts";

/** Lets the panels have their answers first, and spares a trial a lint for each key. */
const PAUSE_MS = 300;

/** Which warnings to show unless the user asks for all. */
export function useUsualWarnings(): Arguments<"lint">["warnings"] {
  return useDatabase().hasEditBaseline ? "changed" : "faulty";
}

/** The counts of a lint that follows each load and update in the background. Until it is `isCurrent`, the last one's. */
export function useBackgroundLint(): { counts: Answer<"lint"> | undefined; isCurrent: boolean; error?: string } {
  const { id } = useDatabase();
  const warnings = useUsualWarnings();
  const [settled, setSettled] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setSettled(id), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [id]);
  const { answer, pending, isOutdated, error } = useAnswer("lint", settled === id ? { warnings, count: 0 } : undefined);
  const current = pending || isOutdated ? undefined : answer;
  const [last, setLast] = useState(current);
  if (current && current !== last) setLast(current);
  return { counts: current ?? last, isCurrent: current !== undefined, error };
}
