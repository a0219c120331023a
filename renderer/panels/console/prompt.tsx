import { ChevronRight } from "lucide-react";
import { useId, useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactElement } from "react";
import * as v from "valibot";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { comboboxAttributes, optionAfterKey, OptionList, type Option } from "../../widgets/options.tsx";

/** Newest first. */
const HISTORY = preference("consoleHistory", v.array(v.string()), []);
const HISTORY_LENGTH = 100;
const LONGEST_REMEMBERED = 2_000;

interface PromptProps {
  readonly inside: RecordKey | undefined;
  readonly onEnter: (expression: string) => void;
}

/** Tab takes the first suggestion, and Enter only one that the arrow keys chose. Without any, those go through the history. */
export function Prompt({ inside, onEnter }: PromptProps): ReactElement {
  const listId = useId();
  const input = useRef<HTMLInputElement>(null);
  const [history, setHistory] = usePreference(HISTORY);
  const [draft, setDraft] = useState("");
  const [recalled, setRecalled] = useState(-1);
  const expression = history[recalled] ?? draft;
  /** Where the user is typing. Between words there is only a hint, unless suggestions were asked for. */
  const [typing, setTyping] = useState<{ cursor: number; isAskedFor?: boolean }>();
  const [active, setActive] = useState(-1);
  const suggest = (at: typeof typing): void => {
    setTyping(at);
    setActive(-1);
  };
  const edit = (text: string, cursor?: number): void => {
    setDraft(text);
    setRecalled(-1);
    suggest(cursor === undefined ? undefined : { cursor });
  };

  const cursorAfterInsert = useRef<number>(undefined);
  useLayoutEffect(() => {
    const position = cursorAfterInsert.current;
    if (position !== undefined) input.current?.setSelectionRange(position, position);
    cursorAfterInsert.current = undefined;
  });

  const { answer, answered, pending } = useAnswer(
    "completeExpression",
    typing && { expression, cursor: typing.cursor, inside },
  );
  const isInWord = typing && (typing.isAskedFor || /[\w.!]/.test(expression.charAt(typing.cursor - 1)));
  const completions = (): Option[] => {
    if (!isInWord || !answer || !answered) return [];
    const { start, end, suggestions } = answer;
    const text = answered.expression;
    if (suggestions.length === 1 && suggestions[0].text === text.slice(start, end)) return [];
    return suggestions.map((suggestion) => ({
      content: suggestion.text,
      detail: suggestion.detail,
      pick() {
        const cursor = (cursorAfterInsert.current = start + suggestion.text.length);
        edit(
          text.slice(0, start) + suggestion.text + text.slice(end),
          /\w$/.test(suggestion.text) ? undefined : cursor,
        );
      },
    }));
  };
  const options = completions();

  const submit = (): void => {
    const text = expression.trim();
    if (text === "") return;
    onEnter(text);
    if (text.length <= LONGEST_REMEMBERED)
      setHistory([text, ...history.filter((other) => other !== text)].slice(0, HISTORY_LENGTH));
    edit("");
  };
  const recall = (index: number): void => {
    setRecalled(Math.max(-1, Math.min(index, history.length - 1)));
    suggest(undefined);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    if (event.nativeEvent.isComposing) return;
    const next = optionAfterKey(event, active, options.length);
    if (next !== undefined) return setActive(next);
    const isTab = event.key === "Tab" && !event.shiftKey;
    const chosen = isTab ? options[Math.max(active, 0)] : event.key === "Enter" ? options[active] : undefined;
    // Suggestions for an earlier text would undo what has been typed since.
    if (pending && (chosen || (isTab && isInWord))) return event.preventDefault();
    if (chosen) chosen.pick();
    else if (event.key === "Enter") submit();
    else if (event.key === "ArrowUp") recall(recalled + 1);
    else if (event.key === "ArrowDown") recall(recalled - 1);
    else if (event.key === "Escape" && options.length > 0) suggest(undefined);
    else if (event.key === "Escape" && expression !== "") edit("");
    else if (event.key === " " && event.ctrlKey)
      suggest({ cursor: event.currentTarget.selectionEnd ?? 0, isAskedFor: true });
    else {
      if (/^(ArrowLeft|ArrowRight|Home|End)$/.test(event.key)) suggest(undefined);
      return;
    }
    event.preventDefault();
  };

  const signature = typing && answer?.signature;
  return (
    <div className="filter-box console-prompt">
      <ChevronRight aria-hidden />
      <input
        ref={input}
        {...comboboxAttributes(listId, options.length > 0, active)}
        aria-label="Expression"
        aria-busy={pending}
        placeholder="An expression; ↑ for earlier ones"
        value={expression}
        onChange={({ target }) => edit(target.value, target.selectionEnd ?? 0)}
        onClick={() => suggest(undefined)}
        onBlur={() => suggest(undefined)}
        onKeyDown={onKeyDown}
      />
      {(options.length > 0 || signature) && (
        <div className="query-options">
          {signature && <p className="console-signature mono">{signature}</p>}
          {options.length > 0 && <OptionList id={listId} label="Suggestions" options={options} active={active} />}
        </div>
      )}
    </div>
  );
}
