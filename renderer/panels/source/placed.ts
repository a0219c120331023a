import { StateEffect, StateField, type EditorState } from "@codemirror/state";
import type { SourceTarget } from "../../state/place.ts";
import type { SourceDocument } from "./source-document.ts";

export interface Placed {
  readonly document: SourceDocument;
  readonly target: SourceTarget;
}

export const setPlaced = StateEffect.define<Placed>();

/** What the editor shows. Extensions read it from here, so that a move to another file is one transaction. */
export const placed = StateField.define<Placed | undefined>({
  create: () => undefined,
  update: (old, { effects }) => effects.find((effect) => effect.is(setPlaced))?.value ?? old,
});

export function documentOf(state: EditorState): SourceDocument | undefined {
  return state.field(placed)?.document;
}
