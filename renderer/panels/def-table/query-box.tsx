import { Search, X } from "lucide-react";
import { useId, useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactElement } from "react";
import type { QueryProblem } from "../../../engine/inspect/query/syntax.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { IconButton } from "../../widgets/buttons.tsx";
import { comboboxAttributes, optionAfterKey, OptionList, type Option } from "../../widgets/options.tsx";

interface QueryBoxProps {
  readonly query: string;
  readonly onChange: (query: string) => void;
  /** Underlined in the text. */
  readonly problem: (QueryProblem & { readonly severity: "error" | "hint" }) | undefined;
  /** The element that says what the problem is. */
  readonly describedBy: string;
  /** Offered in the empty box, before the examples. */
  readonly saved: readonly Option[];
  /** Down or Enter, with no suggestion to take. */
  readonly onLeave: () => void;
}

/** Tab takes the first suggestion; Enter takes one only after the arrow keys chose it, so typing a name is never derailed. */
export function QueryBox({ query, onChange, problem, describedBy, saved, onLeave }: QueryBoxProps): ReactElement {
  const listId = useId();
  const input = useRef<HTMLInputElement>(null);
  const marks = useRef<HTMLDivElement>(null);
  /** Where the user is typing, while suggestions are wanted. */
  const [cursor, setCursor] = useState<number>();
  const [active, setActive] = useState(-1);
  const suggestAt = (position: number | undefined): void => {
    setCursor(position);
    setActive(-1);
  };

  const cursorAfterInsert = useRef<number>(undefined);
  const alignMarks = (): void => marks.current?.scrollTo(input.current?.scrollLeft ?? 0, 0);
  useLayoutEffect(() => {
    const position = cursorAfterInsert.current;
    if (position !== undefined) input.current?.setSelectionRange(position, position);
    cursorAfterInsert.current = undefined;
    alignMarks();
  });

  const isSuggesting = cursor !== undefined;
  const examples = useAnswer("queryExamples", isSuggesting && query === "" ? {} : undefined).answer ?? [];
  const completion = useAnswer("completeQuery", isSuggesting && query !== "" ? { query, cursor } : undefined);
  const completions = (): Option[] => {
    if (!completion.answer || !completion.answered) return [];
    const { start, end, suggestions } = completion.answer;
    const text = completion.answered.query;
    const useful = suggestions.length === 1 && suggestions[0].text === text.slice(start, end) ? [] : suggestions;
    return useful.map((suggestion) => ({
      ...suggestion,
      content: suggestion.text,
      pick() {
        cursorAfterInsert.current = start + suggestion.text.length;
        onChange(text.slice(0, start) + suggestion.text + text.slice(end));
        suggestAt(/[:=]$/.test(suggestion.text) ? cursorAfterInsert.current : undefined);
      },
    }));
  };
  const starters = (): Option[] =>
    [
      ...saved.map((option, index) => ({ ...option, heading: index === 0 ? "Saved" : undefined })),
      ...examples.map((example, index) => ({
        content: example.query,
        detail: example.meaning,
        heading: index === 0 ? "Examples. Combine them: a b, a or b, -a" : undefined,
        pick: () => onChange(example.query),
      })),
    ].map((option) => ({
      ...option,
      pick() {
        suggestAt(undefined);
        option.pick();
      },
    }));
  const options = !isSuggesting ? [] : query === "" ? starters() : completions();

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    const next = optionAfterKey(event, active, options.length);
    if (next !== undefined) return setActive(next);
    const takesFirst = event.key === "Tab" && !event.shiftKey && query !== "" && !completion.pending;
    const chosen = takesFirst ? options[Math.max(active, 0)] : event.key === "Enter" ? options[active] : undefined;
    if (chosen) chosen.pick();
    else if (event.key === "Enter" || event.key === "ArrowDown") onLeave();
    else if (event.key === "Escape" && options.length > 0) suggestAt(undefined);
    else if (event.key === "Escape" && query !== "") onChange("");
    else if (event.key === " " && event.ctrlKey) suggestAt(event.currentTarget.selectionEnd ?? 0);
    else {
      if (/^(ArrowLeft|ArrowRight|Home|End)$/.test(event.key)) suggestAt(undefined);
      return;
    }
    event.preventDefault();
  };

  return (
    <div className="filter-box query-box">
      <Search aria-hidden />
      <div className="query-text">
        {problem && (
          <div ref={marks} className="query-marks" aria-hidden>
            {query.slice(0, problem.start)}
            <mark className={`query-${problem.severity}`}>{query.slice(problem.start, problem.end)}</mark>
            {query.slice(problem.end)}
          </div>
        )}
        <input
          ref={input}
          {...comboboxAttributes(listId, options.length > 0, active)}
          aria-label="Filter defs"
          aria-invalid={problem?.severity === "error"}
          aria-describedby={describedBy}
          placeholder="Filter by name, is:Class, Field=value…"
          value={query}
          onChange={({ target }) => {
            onChange(target.value);
            suggestAt(target.selectionEnd ?? 0);
          }}
          onFocus={() => query === "" && suggestAt(0)}
          onClick={() => suggestAt(query === "" ? 0 : undefined)}
          onBlur={() => suggestAt(undefined)}
          onScroll={alignMarks}
          onKeyDown={onKeyDown}
        />
      </div>
      {query !== "" && <IconButton icon={X} label="Clear" tabIndex={-1} onClick={() => onChange("")} />}
      {options.length > 0 && (
        <div className="query-options">
          <OptionList id={listId} label="Suggestions" options={options} active={active} />
        </div>
      )}
    </div>
  );
}
