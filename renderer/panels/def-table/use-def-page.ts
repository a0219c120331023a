import { useCallback, useState } from "react";
import type { DefPage } from "../../../engine/inspect/table/page.ts";
import type { View } from "../../../engine/inspect/table/view.ts";
import { useAnswer, type Arguments, type AnswerState } from "../../state/use-answer.ts";
import { usePage } from "../../state/use-page.ts";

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
  useAnswer("prepareQueries", shown && {});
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
