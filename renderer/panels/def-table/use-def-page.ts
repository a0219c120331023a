import { useCallback, useEffect, useState } from "react";
import type { DefPage } from "../../../engine/inspect/table/page.ts";
import type { View } from "../../../engine/inspect/table/view.ts";
import { useAnswer, type Arguments, type AnswerState } from "../../state/use-answer.ts";
import { usePage } from "../../state/use-page.ts";
import { useDatabase } from "../../state/use-session.ts";

const IDLE_MS = 1_500;

interface Shown {
  readonly page: DefPage;
  readonly view: View;
  readonly columns: readonly string[];
  readonly first: number;
}

export interface DefPageState {
  readonly asked: AnswerState<DefPage>;
  /** The last page of a query that could run. It stays on show while the query is half typed. */
  readonly shown: Shown | undefined;
  readonly onRange: (start: number, end: number) => void;
}

/** After an update another often follows, and indexes built meanwhile would only be in its way. */
function useIsIdle(): boolean {
  const { id } = useDatabase();
  const [idleId, setIdleId] = useState(id);
  useEffect(() => {
    const timer = setTimeout(() => setIdleId(id), IDLE_MS);
    return () => clearTimeout(timer);
  }, [id]);
  return idleId === id;
}

export function useDefPage(view: View, columns: readonly string[], cellLength: number): DefPageState {
  const [range, setRange] = usePage();
  const [shown, setShown] = useState<Shown>();
  // A new view starts at its top, wherever the old one was scrolled to.
  const [scrolledView, setScrolledView] = useState<string>();
  const shownView = shown && JSON.stringify(shown.view);
  const onRange = useCallback(
    (first: number, last: number) => {
      setScrolledView(shownView);
      setRange(first, last);
    },
    [shownView, setRange],
  );
  const pageOf = (of: View): Arguments<"defPage"> => ({
    view: of,
    columns: [...columns],
    cellLength,
    start: scrolledView === JSON.stringify(of) ? range.start : 0,
    count: range.end - range.start,
  });
  const asked = useAnswer("defPage", pageOf(view));
  // The rows that stay on show can still be scrolled through.
  const kept = useAnswer("defPage", asked.answer?.error && shown ? pageOf(shown.view) : undefined);
  const isIdle = useIsIdle();
  useAnswer("prepareQueries", shown && isIdle ? {} : undefined);
  const { answer, answered } = kept.answer && !kept.pending ? kept : asked;
  if (answer && answered && !answer.error && answer !== shown?.page) {
    setShown({
      page: answer,
      view: answered.view as View,
      columns: answered.columns ?? [],
      first: answered.start ?? 0,
    });
  }
  return { asked, shown, onRange };
}
