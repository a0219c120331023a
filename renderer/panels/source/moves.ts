import type { StateEffect, TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { sightOf } from "./in-sight.ts";
import { documentOf, setPlaced, type Placed } from "./placed.ts";

/** Puts the cursor at a place and brings it into view. In one transaction, only the lines around it are ever drawn. */
export function moveTo(view: EditorView, place: Placed): void {
  const { document, target } = place;
  // While it is hidden, as it is before its first file, CodeMirror would draw every line of a text that is dispatched.
  if (!view.inView && documentOf(view.state) !== document) renew(view, place);
  const anchor = document.offsetOf(target.line, target.character);
  const scroll = documentOf(view.state) === document ? scrollIfHidden(view, anchor) : scrollTo(view, anchor);
  const sight = sightOf(view, document.cursorAt(anchor).line);
  const move = { selection: { anchor }, sequential: true };
  if (anchor <= view.state.doc.length)
    return view.dispatch(showing(view, place), { ...move, effects: [sight, scroll] });
  // CodeMirror would cut the effect's offset to the length of the text that is being replaced.
  view.dispatch(showing(view, place), { ...move, effects: sight, scrollIntoView: true });
  view.dispatch({ effects: scroll });
}

/** Swaps the text, as after a reload. The cursor and the scroll position stay. */
export function renew(view: EditorView, place: Placed): void {
  const { doc, selection } = view.state;
  const line = doc.lineAt(selection.main.head);
  const anchor = place.document.offsetOf(line.number, selection.main.head - line.from);
  // Dispatched, the change would take the scroll position along to its start.
  view.setState(view.state.update({ ...showing(view, place), selection: { anchor } }).state);
}

/** Selects text, and scrolls only if it is not well in view. */
export function reveal(view: EditorView, anchor: number, head: number): void {
  view.dispatch({ selection: { anchor, head }, effects: scrollIfHidden(view, head) });
}

function showing({ state }: EditorView, place: Placed): TransactionSpec {
  const isSame = documentOf(state) === place.document;
  return {
    changes: isSame ? undefined : { from: 0, to: state.doc.length, insert: place.document.text },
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
