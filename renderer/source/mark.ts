import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import { placed, type Placed } from "./placed.ts";

const FIRST_TOKEN = /^(?:[!$%@]?\w+|"[^"]*"|\S)/;

/** Marks the place on show. */
export const mark: Extension = EditorView.outerDecorations.compute([placed], (state) => {
  const shown = state.field(placed);
  return shown ? marksOf(shown) : Decoration.none;
});

function marksOf({ document, target }: Placed): DecorationSet {
  const { line, character, endLine = line, endCharacter } = target;
  const start = document.offsetOf(line, character);
  const first = document.text.lineAt(start);
  const ranges = [Decoration.line({ class: "source-marked-line" }).range(first.from)];
  let end = document.offsetOf(endLine, endCharacter ?? character);
  // A place without an extent stands for the token that starts there.
  if (character !== undefined && end <= start)
    end = start + (FIRST_TOKEN.exec(first.text.slice(start - first.from))?.[0].length ?? 0);
  if (end > start) ranges.push(Decoration.mark({ tagName: "mark", class: "source-marked" }).range(start, end));
  return Decoration.set(ranges, true);
}
