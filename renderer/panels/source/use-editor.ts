import { standardKeymap } from "@codemirror/commands";
import { highlightSelectionMatches } from "@codemirror/search";
import { Compartment, EditorState, StateEffect, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useMemo, useReducer, useRef, useState, type RefObject } from "react";
import type { Draft } from "../../trial/draft.ts";
import { baseName } from "../../widgets/format.ts";
import { colours } from "./colours.ts";
import { inSight } from "./in-sight.ts";
import { mark } from "./mark.ts";
import { moveTo, renew } from "./moves.ts";
import { documentOf, draftOf, drift, placed } from "./placed.ts";
import type { SourceDocument } from "./source-document.ts";
import { typing } from "./typing.ts";
import type { Shown } from "./use-shown.ts";

export const NO_EXTENSION: Extension = [];

const EXTENSIONS: Extension = [
  EditorState.tabSize.of(8),
  placed,
  drift,
  typing,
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

/** The pane keeps one view, and with it the focus. This object is new for each text that the view shows. */
export interface Editor {
  readonly view: EditorView;
  readonly document: SourceDocument;
  /** What the view has. During a trial it can be ahead of the document's. */
  readonly text: Text;
}

export function useEditor(
  parent: RefObject<HTMLElement | null>,
  shown: Shown | undefined,
  draft: Draft | undefined,
): Editor | undefined {
  const [view, setView] = useState<EditorView>();
  const [, noteEdit] = useReducer((edits: number) => edits + 1, 0);
  useLayoutEffect(() => {
    const extensions = [
      EXTENSIONS,
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && draftOf(state) && noteEdit()),
    ];
    const created = new EditorView({ parent: parent.current ?? undefined, extensions });
    setView(created);
    return () => created.destroy();
  }, [parent]);

  const lastVisit = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (!view || !shown?.document) return;
    const { document, target, visit } = shown;
    const isSameFile = documentOf(view.state)?.file === document.file;
    // After an update the user may have scrolled away from the place, or be typing.
    (visit === lastVisit.current && isSameFile ? renew : moveTo)(view, { document, target, draft });
    lastVisit.current = visit;
  }, [view, shown, draft]);

  const document = shown?.document;
  const text = draft?.text ?? document?.text;
  return useMemo(() => view && document && text && { view, document, text }, [view, document, text]);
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
