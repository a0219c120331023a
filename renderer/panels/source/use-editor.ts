import { standardKeymap } from "@codemirror/commands";
import { highlightSelectionMatches } from "@codemirror/search";
import { Compartment, EditorState, StateEffect, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useMemo, useRef, useState, type RefObject } from "react";
import { baseName } from "../../widgets/format.ts";
import { colours } from "./colours.ts";
import { inSight } from "./in-sight.ts";
import { mark } from "./mark.ts";
import { moveTo, renew } from "./moves.ts";
import { documentOf, placed } from "./placed.ts";
import type { SourceDocument } from "./source-document.ts";
import type { Shown } from "./use-shown.ts";

export const NO_EXTENSION: Extension = [];

const EXTENSIONS: Extension = [
  // Not `editable: false`, which would take away the caret that the keyboard moves.
  EditorState.readOnly.of(true),
  EditorState.tabSize.of(8),
  placed,
  inSight,
  EditorView.contentAttributes.compute([placed], (state) => ({
    "aria-label": baseName(documentOf(state)?.file ?? ""),
    tabindex: "0",
  })),
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches({ minSelectionLength: 2 }),
  keymap.of(standardKeymap),
  colours,
  mark,
];

/** The pane keeps one view, and with it the focus. This object is new for each file that the view shows. */
export interface Editor {
  readonly view: EditorView;
  readonly document: SourceDocument;
}

export function useEditor(parent: RefObject<HTMLElement | null>, shown: Shown | undefined): Editor | undefined {
  const [view, setView] = useState<EditorView>();
  useLayoutEffect(() => {
    const created = new EditorView({ parent: parent.current ?? undefined, extensions: EXTENSIONS });
    setView(created);
    return () => created.destroy();
  }, [parent]);

  const lastVisit = useRef<string>(undefined);
  useLayoutEffect(() => {
    if (!view || !shown?.document) return;
    const { document, target, visit } = shown;
    if (visit !== lastVisit.current) moveTo(view, { document, target });
    // After a reload the place is the same, and the user may have scrolled away from it.
    else if (documentOf(view.state) !== document) renew(view, { document, target });
    lastVisit.current = visit;
  }, [view, shown]);

  const document = shown?.document;
  return useMemo(() => view && document && { view, document }, [view, document]);
}

/** Keeps an extension in the editor. Each new one makes the view redraw, so memoize it, and not by file. */
export function useExtension(editor: Editor | undefined, extension: Extension): void {
  const [slot] = useState(() => new Compartment());
  const view = editor?.view;
  useLayoutEffect(() => {
    if (!view) return;
    const isThere = slot.get(view.state) !== undefined;
    view.dispatch({ effects: isThere ? slot.reconfigure(extension) : StateEffect.appendConfig.of(slot.of(extension)) });
  }, [view, extension, slot]);
}

export function cursorOf(view: EditorView): number {
  return view.state.selection.main.from;
}
