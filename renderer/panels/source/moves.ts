import type { StateEffect, TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { sightOf } from "./in-sight.ts";
import { documentOf, draftOf, driftOf, setPlaced, shownText, type Placed } from "./placed.ts";
import { offsetIn } from "./source-document.ts";

/** Puts the cursor at a place and brings it into view. In one transaction, only the lines around it are ever drawn. */
export function moveTo(view: EditorView, place: Placed): void {
  const { document, target } = place;
  // While it is hidden, as it is before its first file, CodeMirror would draw every line of a text that is dispatched.
  if (!view.inView && documentOf(view.state) !== document) renew(view, place);
  const anchor = driftOf(place).mapPos(document.offsetOf(target.line, target.character));
  const scroll = hasTextOf(view, place) ? scrollIfHidden(view, anchor) : scrollTo(view, anchor);
  const sight = sightOf(view, shownText(place).lineAt(anchor).number);
  const move = { selection: { anchor }, sequential: true };
  if (anchor <= view.state.doc.length)
    return view.dispatch(showing(view, place), { ...move, effects: [sight, scroll] });
  // CodeMirror would cut the effect's offset to the length of the text that is being replaced.
  view.dispatch(showing(view, place), { ...move, effects: sight, scrollIntoView: true });
  view.dispatch({ effects: scroll });
}

/** Swaps the text, as after a reload. The cursor and the scroll position stay. */
export function renew(view: EditorView, place: Placed): void {
  if (hasTextOf(view, place)) return view.dispatch({ effects: setPlaced.of(place) });
  const { doc, selection } = view.state;
  const line = doc.lineAt(selection.main.head);
  const anchor = offsetIn(shownText(place), line.number, selection.main.head - line.from);
  // Dispatched, the change would take the scroll position along to its start.
  view.setState(view.state.update({ ...showing(view, place), selection: { anchor } }).state);
}

/** Selects text, and scrolls only if it is not well in view. */
export function reveal(view: EditorView, anchor: number, head: number): void {
  view.dispatch({ selection: { anchor, head }, effects: scrollIfHidden(view, head) });
}

function hasTextOf({ state }: EditorView, place: Placed): boolean {
  const shown = documentOf(state);
  if (shown?.file !== place.document.file) return false;
  return (shown === place.document && !place.draft && !draftOf(state)) || state.doc.eq(shownText(place));
}

function showing(view: EditorView, place: Placed): TransactionSpec {
  return {
    changes: hasTextOf(view, place) ? undefined : { from: 0, to: view.state.doc.length, insert: shownText(place) },
    effects: setPlaced.of(place),
  };
}

function scrollIfHidden(view: EditorView, offset: number): StateEffect<unknown> {
  const { top, bottom } = view.lineBlockAt(offset);
  const { scrollTop, clientHeight } = view.scrollDOM;
  const isInView = top >= scrollTop && bottom + view.defaultLineHeight <= scrollTop + clientHeight;
  return isInView ? EditorView.scrollIntoView(offset, { xMargin: 60 }) : scrollTo(view, offset);
}

/** A statement goes on below its first line, so that line is put high. */
function scrollTo(view: EditorView, offset: number): StateEffect<unknown> {
  return EditorView.scrollIntoView(offset, { y: "start", yMargin: view.scrollDOM.clientHeight / 4, xMargin: 120 });
}
