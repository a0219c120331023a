import { StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import { drift, setPlaced, type Placed } from "./placed.ts";

const FIRST_TOKEN = /^(?:[!$%@]?\w+|"[^"]*"|\S)/;
const MARK = Decoration.mark({ tagName: "mark", class: "source-marked" });

/** Marks the place on show. */
export const mark: Extension = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, changes, selection, state }) {
    const place = effects.find((effect) => effect.is(setPlaced))?.value;
    // The place's line and column are from before the typing, so only a move may read them again.
    return place && (selection || !place.draft) ? marksOf(place).map(state.field(drift)) : old.map(changes);
  },
  provide: (field) => EditorView.outerDecorations.from(field),
});

/** The length of the token that a text starts with. */
export function tokenLength(text: string): number {
  return FIRST_TOKEN.exec(text)?.[0].length ?? 0;
}

function marksOf({ document, target }: Placed): DecorationSet {
  const { line, character, endLine = line, endCharacter } = target;
  const start = document.offsetOf(line, character);
  const first = document.text.lineAt(start);
  const ranges = [Decoration.line({ class: "source-marked-line" }).range(first.from)];
  let end = document.offsetOf(endLine, endCharacter ?? character);
  // A place without an extent stands for the token that starts there.
  if (character !== undefined && end <= start) end = start + tokenLength(first.text.slice(start - first.from));
  // Line by line, to leave out the indentation, which is often wider than the text.
  for (let row = first; ; row = document.text.line(row.number + 1)) {
    const from = Math.max(start, row.to - row.text.trimStart().length);
    if (from < Math.min(end, row.to)) ranges.push(MARK.range(from, Math.min(end, row.to)));
    if (row.to >= end) break;
  }
  return Decoration.set(ranges, true);
}
