import { Decoration, EditorView } from "@codemirror/view";
import { CaseSensitive, ChevronDown, ChevronUp, Search as SearchIcon, WholeWord, X } from "lucide-react";
import { useMemo, useRef, useState, type KeyboardEvent, type ReactElement } from "react";
import { flushSync } from "react-dom";
import { useCommands } from "../state/use-command.ts";
import { IconButton } from "../widgets/buttons.tsx";
import { CommandButton } from "../widgets/command-button.tsx";
import { formatCount } from "../widgets/format.ts";
import { matchesIn, MAX_MATCHES, type Search } from "./matches.ts";
import { cursorOf, useExtension, type Editor } from "./use-editor.ts";
import { reveal } from "./use-mark.ts";

const MAX_SEEDED = 200;

/** Search in the file on show. It is a button until it is asked for. */
export function FindBar({ editor }: { editor: Editor }): ReactElement {
  const { view, document } = editor;
  const input = useRef<HTMLInputElement>(null);
  const [isOpen, setOpen] = useState(false);
  const [search, setSearch] = useState<Search>({ text: "", matchesCase: false, wholeWord: false });
  const [current, setCurrent] = useState<number>();
  const { length } = search.text;
  const starts = useMemo(() => (isOpen ? matchesIn(document.plain, search) : []), [isOpen, document, search]);

  const extension = useMemo(
    () =>
      EditorView.outerDecorations.of(({ visibleRanges }) => {
        const visible = starts.filter((start) =>
          visibleRanges.some(({ from, to }) => start + length > from && start < to),
        );
        const mark = (start: number): Decoration =>
          Decoration.mark({ class: start === current ? "source-match source-match-current" : "source-match" });
        return Decoration.set(visible.map((start) => mark(start).range(start, start + length)));
      }),
    [starts, length, current],
  );
  useExtension(editor, extension);

  const show = (start: number | undefined, text: string): void => {
    setCurrent(start);
    if (start !== undefined) reveal(view, start, start + text.length);
  };
  const change = (part: Partial<Search>): void => {
    const next = { ...search, ...part };
    const found = matchesIn(document.plain, next);
    const from = cursorOf(editor);
    setSearch(next);
    show(found.find((start) => start >= from) ?? found.at(0), next.text);
  };
  const step = (direction: 1 | -1): void => {
    const found = isOpen ? starts : matchesIn(document.plain, search);
    const { from, to } = view.state.selection.main;
    const next = direction > 0 ? found.find((start) => start >= to) : found.findLast((start) => start < from);
    setOpen(true);
    show(next ?? found.at(Math.min(direction, 0)), search.text);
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

function tally(starts: readonly number[], current: number | undefined): string {
  if (starts.length === 0) return "No matches";
  const total = formatCount(starts.length) + (starts.length === MAX_MATCHES ? "+" : "");
  const index = starts.indexOf(current ?? -1);
  return index < 0 ? `${total} found` : `${formatCount(index + 1)} of ${total}`;
}
