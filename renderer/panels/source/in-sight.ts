import { StateEffect, StateField, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Lines } from "./line-cache.ts";

const setInSight = StateEffect.define<Lines | undefined>();

/**
 * The lines that can be seen after a jump, until the user turns to the pane. CodeMirror draws five times as many, ready
 * for scrolling, and leaving those plain makes following a selection quicker.
 */
export const inSight = StateField.define<Lines | undefined>({
  create: () => undefined,
  update(old, { effects, selection }) {
    const effect = effects.find((each) => each.is(setInSight));
    if (effect) return effect.value;
    return selection ? undefined : old;
  },
  provide: (): Extension => [
    EditorView.domEventObservers({
      pointerover: (_, view) => widen(view),
      focus: (_, view) => widen(view),
      scroll: (_, view) => widenIfNeeded(view),
    }),
    EditorView.updateListener.of(({ geometryChanged, transactions, view }) => {
      if (geometryChanged && transactions.length === 0) widenIfNeeded(view);
    }),
  ],
});

/** For the transaction that brings a line into view, wherever in the pane it comes to rest. */
export function sightOf(view: EditorView, line: number): StateEffect<unknown> {
  const reach = Math.ceil(view.scrollDOM.clientHeight / view.defaultLineHeight);
  const isInUse = view.hasFocus || view.dom.matches(":hover");
  return setInSight.of(isInUse ? undefined : { first: line - reach, last: line + reach });
}

function widenIfNeeded(view: EditorView): void {
  const lines = view.state.field(inSight);
  if (!lines) return;
  // A shorter file scrolls the pane by itself. Asking for a height first completes the jump that is under way.
  view.lineBlockAtHeight(0);
  const { scrollTop, clientHeight } = view.scrollDOM;
  const lineAt = (height: number): number => view.state.doc.lineAt(view.lineBlockAtHeight(height).from).number;
  if (lineAt(scrollTop) < lines.first || lineAt(scrollTop + clientHeight) > lines.last) widen(view);
}

function widen(view: EditorView): void {
  if (view.state.field(inSight)) view.dispatch({ effects: setInSight.of(undefined) });
}
