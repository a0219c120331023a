import type { StateEffect, TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { difference } from "../../trial/draft.ts";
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

/** Swaps the text, as after a save. The cursor and the scroll position stay with their text, or else their line. */
export function renew(view: EditorView, place: Placed): void {
  const effects = setPlaced.of(place);
  if (hasTextOf(view, place)) return view.dispatch({ effects });
  const { doc, selection } = view.state;
  const text = shownText(place);
  const change = difference(doc.toString(), text.toString());
  const changes = view.state.changes(change);
  const isReplaced = (offset: number): boolean => change.from < offset && offset < change.to;
  const follow = (offset: number): number => {
    const line = doc.lineAt(offset);
    return isReplaced(offset) ? offsetIn(text, line.number, offset - line.from) : changes.mapPos(offset);
  };
  const swap = { changes, effects, selection: { anchor: follow(selection.main.head) } };
  if (!view.inView) return view.setState(view.state.update(swap).state);
  const top = view.lineBlockAtHeight(view.scrollDOM.scrollTop).from;
  view.dispatch(swap);
  // The change would take the scroll position along to its start.
  if (isReplaced(top)) view.dispatch({ effects: EditorView.scrollIntoView(follow(top), { y: "start", yMargin: 0 }) });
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
