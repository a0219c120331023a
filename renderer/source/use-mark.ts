import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { useLayoutEffect, useMemo, useRef } from "react";
import type { SourceTarget } from "../state/place.ts";
import type { SourceDocument } from "./documents.ts";
import { useExtension, type Editor } from "./use-editor.ts";
import type { Shown } from "./use-shown.ts";

const FIRST_TOKEN = /^(?:[!$%@]?\w+|"[^"]*"|\S)/;

/** Marks the place on show, puts the cursor there and brings it into view. */
export function useMark(editor: Editor | undefined, shown: Shown | undefined): void {
  const current = editor?.document === shown?.document ? shown : undefined;
  useExtension(
    editor,
    useMemo(() => (current?.document ? marks(current.document, current.target) : []), [current]),
  );

  const last = useRef<{ visit: string; editor: Editor }>(undefined);
  useLayoutEffect(() => {
    if (!editor || !current) return;
    const before = last.current;
    last.current = { visit: current.visit, editor };
    // After a reload the place is the same, and the user may have scrolled away from it.
    if (before?.visit === current.visit) return;
    const anchor = editor.document.offsetOf(current.target.line, current.target.character);
    if (before?.editor === editor) reveal(editor.view, anchor);
    else editor.view.dispatch({ selection: { anchor }, effects: scrollTo(editor.view, anchor) });
  }, [editor, current]);
}

/** Selects text, and scrolls only if it is not well in view. */
export function reveal(view: EditorView, anchor: number, head = anchor): void {
  const { top, bottom } = view.lineBlockAt(anchor);
  const { scrollTop, clientHeight } = view.scrollDOM;
  const isInView = top >= scrollTop && bottom + view.defaultLineHeight <= scrollTop + clientHeight;
  const effects = isInView ? EditorView.scrollIntoView(head, { xMargin: 60 }) : scrollTo(view, head);
  view.dispatch({ selection: { anchor, head }, effects });
}

/** A statement goes on below its first line, so that line is put high. */
function scrollTo(view: EditorView, offset: number): ReturnType<typeof EditorView.scrollIntoView> {
  return EditorView.scrollIntoView(offset, { y: "start", yMargin: view.scrollDOM.clientHeight / 4, xMargin: 120 });
}

function marks(document: SourceDocument, { line, character, endLine = line, endCharacter }: SourceTarget): Extension {
  const start = document.offsetOf(line, character);
  const first = document.text.lineAt(start);
  const ranges = [Decoration.line({ class: "source-marked-line" }).range(first.from)];
  let end = document.offsetOf(endLine, endCharacter ?? character);
  // A place without an extent stands for the token that starts there.
  if (character !== undefined && end <= start)
    end = start + (FIRST_TOKEN.exec(first.text.slice(start - first.from))?.[0].length ?? 0);
  if (end > start) ranges.push(Decoration.mark({ tagName: "mark", class: "source-marked" }).range(start, end));
  return EditorView.outerDecorations.of(Decoration.set(ranges, true));
}
