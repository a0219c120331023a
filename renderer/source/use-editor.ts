import { standardKeymap } from "@codemirror/commands";
import { highlightSelectionMatches } from "@codemirror/search";
import { Compartment, EditorState, StateEffect, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useState, type RefObject } from "react";
import { baseName } from "../widgets/format.ts";
import { colours } from "./colours.ts";
import type { SourceDocument } from "./documents.ts";

/** The pane keeps one view, and with it the focus. This object is new for each file that the view shows. */
export interface Editor {
  readonly view: EditorView;
  readonly document: SourceDocument;
}

export function useEditor(parent: RefObject<HTMLElement | null>, document?: SourceDocument): Editor | undefined {
  const [view, setView] = useState<EditorView>();
  const [editor, setEditor] = useState<Editor>();
  useLayoutEffect(() => {
    const created = new EditorView({ parent: parent.current ?? undefined });
    setView(created);
    return () => created.destroy();
  }, [parent]);
  useLayoutEffect(() => {
    if (view && document) {
      // A reload brings the same file anew, and the cursor stays. For another file, the place on show moves it.
      const { doc, selection } = view.state;
      const line = doc.lineAt(selection.main.head);
      view.setState(stateFor(document, document.offsetOf(line.number, selection.main.head - line.from)));
    }
    setEditor(view && document && { view, document });
  }, [view, document]);
  return editor;
}

/** Keeps an extension in the editor, whatever file it shows. Memoize the extension. */
export function useExtension(editor: Editor | undefined, extension: Extension): void {
  const [slot] = useState(() => new Compartment());
  useLayoutEffect(() => {
    const isThere = editor && slot.get(editor.view.state) !== undefined;
    editor?.view.dispatch({
      effects: isThere ? slot.reconfigure(extension) : StateEffect.appendConfig.of(slot.of(extension)),
    });
  }, [editor, extension, slot]);
}

export function cursorOf({ view }: Editor): number {
  return view.state.selection.main.from;
}

function stateFor(document: SourceDocument, anchor: number): EditorState {
  return EditorState.create({
    doc: document.text,
    selection: { anchor },
    extensions: [
      // Not `editable: false`, which would take away the caret that the keyboard moves.
      EditorState.readOnly.of(true),
      EditorState.tabSize.of(8),
      EditorView.contentAttributes.of({ "aria-label": baseName(document.file), tabindex: "0" }),
      lineNumbers(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      highlightSelectionMatches({ minSelectionLength: 2 }),
      keymap.of(standardKeymap),
      colours(document),
    ],
  });
}
