import { useMemo } from "react";
import type { Mark } from "../../engine/inspect/compare/marks.ts";
import { useAnswer } from "./use-answer.ts";
import { useDatabase } from "./use-session.ts";

/** By name, those of the records that the last edit, or the trial, has added or changed. */
export function useMarks(kind: "def" | "class", names: readonly string[]): ReadonlyMap<string, Mark> {
  const { hasEditBaseline } = useDatabase();
  const { answer, answered } = useAnswer("editMarks", hasEditBaseline ? { kind, names: [...names] } : undefined);
  const marks = answered?.kind === kind ? answer : undefined;
  return useMemo(() => new Map(marks?.map((mark) => [mark.name, mark])), [marks]);
}
