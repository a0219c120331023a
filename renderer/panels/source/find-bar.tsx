import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { CaseSensitive, ChevronDown, ChevronUp, Search as SearchIcon, WholeWord, X } from "lucide-react";
import {
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
} from "react";
import { flushSync } from "react-dom";
import { useCommands } from "../../state/use-command.ts";
import { IconButton } from "../../widgets/buttons.tsx";
import { CommandButton } from "../../widgets/command-button.tsx";
import { classNames, formatCount } from "../../widgets/format.ts";
import { countBefore, matchesIn, type Search } from "./matches.ts";
import { reveal } from "./moves.ts";
import { cursorOf, NO_EXTENSION, useExtension, type Editor } from "./use-editor.ts";

const MAX_SEEDED = 200;

/** Search in the file on show. It is a button until it is asked for. */
export function FindBar({ editor }: { editor: Editor }): ReactElement {
  const { view, document, text } = editor;
  const input = useRef<HTMLInputElement>(null);
  const [isOpen, setOpen] = useState(false);
  const [search, setSearch] = useState<Search>({ text: "", matchesCase: false, wholeWord: false });
  const [current, setCurrent] = useState<number>();
  const { length } = search.text;
  const starts = useMemo(
    () => matchesIn(text === document.text ? document.plain : text.toString(), search),
    [document, text, search],
  );
  useExtension(
    editor,
    useMemo(() => (isOpen ? highlights(starts, length, current) : NO_EXTENSION), [isOpen, starts, length, current]),
  );

  const show = (index: number): void => {
    const start = starts.at(index % starts.length);
    setCurrent(start);
    if (start !== undefined) reveal(view, start, start + length);
  };
  const showNearest = useEffectEvent(() => show(countBefore(starts, cursorOf(view))));
  useLayoutEffect(() => showNearest(), [search]);
  const change = (part: Partial<Search>): void => setSearch({ ...search, ...part });
  const step = (direction: 1 | -1): void => {
    const { from, to } = view.state.selection.main;
    setOpen(true);
    show(direction > 0 ? countBefore(starts, to) : countBefore(starts, from) - 1);
  };
  useCommands({
    findInSource() {
      const { from, to } = view.state.selection.main;
      const selected = view.hasFocus && to - from < MAX_SEEDED ? view.state.sliceDoc(from, to) : "";
      flushSync(() => {
        setOpen(true);
        if (selected !== "" && !selected.includes("\n")) change({ text: selected });
      });
      input.current?.select();
    },
    findNext: () => step(1),
    findPrevious: () => step(-1),
  });

  if (!isOpen) return <CommandButton run="findInSource" icon={SearchIcon} />;
  const close = (): void => {
    setOpen(false);
    view.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape") close();
    else if (event.key === "Enter" && event.target === input.current && !event.ctrlKey && !event.metaKey)
      step(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  };
  const { matchesCase, wholeWord } = search;
  return (
    <div className="source-find" role="search" onKeyDown={onKeyDown}>
      <div className="filter-box">
        <input
          ref={input}
          type="text"
          role="searchbox"
          aria-label="Find in this file"
          placeholder="Find in this file"
          spellCheck={false}
          value={search.text}
          onChange={(event) => change({ text: event.target.value })}
        />
        <span className="count" role="status">
          {length > 0 && tally(starts, current)}
        </span>
      </div>
      <IconButton
        icon={CaseSensitive}
        label="Match case"
        aria-pressed={matchesCase}
        onClick={() => change({ matchesCase: !matchesCase })}
      />
      <IconButton
        icon={WholeWord}
        label="Match whole words"
        aria-pressed={wholeWord}
        onClick={() => change({ wholeWord: !wholeWord })}
      />
      <CommandButton run="findPrevious" icon={ChevronUp} disabled={starts.length === 0} />
      <CommandButton run="findNext" icon={ChevronDown} disabled={starts.length === 0} />
      <IconButton icon={X} label="Close the search" shortcut="Esc" onClick={close} />
    </div>
  );
}

function highlights(starts: readonly number[], length: number, current: number | undefined): Extension {
  const mark = (start: number): Decoration =>
    Decoration.mark({ class: classNames("source-match", start === current && "source-match-current") });
  return EditorView.outerDecorations.of(({ visibleRanges }) => {
    const visible = visibleRanges.flatMap(({ from, to }) =>
      starts.slice(countBefore(starts, from - length + 1), countBefore(starts, to)),
    );
    return Decoration.set(
      visible.map((start) => mark(start).range(start, start + length)),
      true,
    );
  });
}

function tally(starts: readonly number[], current = -1): string {
  if (starts.length === 0) return "No matches";
  const total = formatCount(starts.length);
  const index = countBefore(starts, current);
  return starts[index] === current ? `${formatCount(index + 1)} of ${total}` : `${total} found`;
}
