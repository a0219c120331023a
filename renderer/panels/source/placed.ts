import { ChangeSet, StateEffect, StateField, type ChangeDesc, type EditorState, type Text } from "@codemirror/state";
import type { SourceTarget } from "../../state/place.ts";
import { difference, type Draft } from "../../trial/draft.ts";
import type { SourceDocument } from "./source-document.ts";

export interface Placed {
  readonly document: SourceDocument;
  readonly target: SourceTarget;
  /** During a trial the editor has this text, which the document follows as the engine catches up. */
  readonly draft?: Draft;
}

export const setPlaced = StateEffect.define<Placed>();

/** What the editor shows. Extensions read it from here, so that a move to another file is one transaction. */
export const placed = StateField.define<Placed | undefined>({
  create: () => undefined,
  update: (old, { effects }) => effects.find((effect) => effect.is(setPlaced))?.value ?? old,
});

/** Leads from the document's text to the editor's: what has been typed, and not yet evaluated. */
export const drift = StateField.define<ChangeDesc>({
  create: ({ doc }) => ChangeSet.empty(doc.length),
  update(old, { effects, changes }) {
    const place = effects.find((effect) => effect.is(setPlaced))?.value;
    return place ? driftOf(place) : old.composeDesc(changes);
  },
});

export function driftOf({ document: { plain }, draft }: Placed): ChangeDesc {
  return ChangeSet.of(draft ? difference(plain, draft.text.toString()) : [], plain.length);
}

export function shownText({ document, draft }: Placed): Text {
  return draft?.text ?? document.text;
}

export function documentOf(state: EditorState): SourceDocument | undefined {
  return state.field(placed)?.document;
}

export function draftOf(state: EditorState): Draft | undefined {
  return state.field(placed)?.draft;
}

/** The place that the engine knows for an offset in the editor. */
export function documentPlaceAt(
  state: EditorState,
  offset: number,
): ReturnType<SourceDocument["cursorAt"]> | undefined {
  return documentOf(state)?.cursorAt(state.field(drift).invertedDesc.mapPos(offset));
}

/** The offset in the editor of a place that the engine names. */
export function editorOffsetOf(state: EditorState, line: number, character?: number): number {
  return state.field(drift).mapPos(documentOf(state)?.offsetOf(line, character) ?? 0);
}
