// What the editor does during a trial.
import { Annotation, EditorState, type Extension, type Range } from "@codemirror/state";
import { Decoration, EditorView, keymap, type DecorationSet } from "@codemirror/view";
import { diffLines } from "diff";
import type { Direction } from "../../trial/draft.ts";
import { draftOf, placed, setPlaced } from "./placed.ts";

/** Comparing takes time by the square of this, and is done for each key. Past it, no line is marked. */
const MAX_MARKED_LINES = 500;
const CHANGED = Decoration.line({ class: "source-tried" });
const AFTER_REMOVED = Decoration.line({ class: "source-tried-gap" });

const followsDraft = Annotation.define<true>();

export const typing: Extension = [
  // Not `editable: false`, which would take away the caret that the keyboard moves.
  EditorState.readOnly.compute([placed], (state) => !draftOf(state)),
  EditorView.updateListener.of(({ transactions }) => {
    for (const edit of transactions) {
      const isOwn = edit.annotation(followsDraft) || edit.effects.some((effect) => effect.is(setPlaced));
      if (edit.docChanged && !isOwn) draftOf(edit.state)?.record(edit);
    }
  }),
  keymap.of([
    { key: "Mod-z", run: (view) => step(view, "undo") },
    { key: "Mod-Shift-z", run: (view) => step(view, "redo") },
    { key: "Mod-y", run: (view) => step(view, "redo") },
  ]),
  // The items of the Edit menu.
  EditorView.domEventHandlers({
    beforeinput: ({ inputType }, view) =>
      inputType.startsWith("history") && step(view, inputType === "historyUndo" ? "undo" : "redo"),
  }),
  EditorView.decorations.compute(["doc", placed], changedLines),
];

/** Says whether the editor has a draft. */
export function step(view: EditorView, direction: Direction): boolean {
  const draft = draftOf(view.state);
  const taken = draft?.step(direction);
  if (taken) {
    const { changes, newSelection: selection } = taken;
    view.dispatch({
      changes,
      selection,
      scrollIntoView: true,
      userEvent: direction,
      annotations: followsDraft.of(true),
    });
  }
  return draft !== undefined;
}

function changedLines(state: EditorState): DecorationSet {
  const { doc } = state;
  const draft = draftOf(state);
  const parts = (draft && diffLines(draft.original, doc.toString(), { maxEditLength: MAX_MARKED_LINES })) ?? [];
  const ranges: Range<Decoration>[] = [];
  let line = 1;
  for (const [index, { added, removed, count }] of parts.entries()) {
    if (removed && !parts[index + 1]?.added) ranges.push(AFTER_REMOVED.range(doc.line(Math.min(line, doc.lines)).from));
    if (added) for (let at = line; at < line + count; at++) ranges.push(CHANGED.range(doc.line(at).from));
    if (!removed) line += count;
  }
  return Decoration.set(ranges);
}
