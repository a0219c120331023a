import { RangeSetBuilder, type Extension } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type DecorationSet } from "@codemirror/view";
import type { SourceDocument } from "./documents.ts";

/** Colours the lines in view with the engine's tokens, and fetches those that are missing. */
export function colours(document: SourceDocument): Extension {
  const fetcher = ViewPlugin.define((view) => {
    let isShown = true;
    const fetch = (): void => {
      const [first, last] = linesInView(view);
      const isLacking = (): boolean => !document.runsOf(first) || !document.runsOf(last);
      const wasLacking = isLacking();
      // An empty transaction makes the view read its decorations again.
      void document.colour(first, last).then(() => isShown && wasLacking && !isLacking() && view.dispatch({}));
    };
    fetch();
    return { update: ({ viewportChanged }) => viewportChanged && fetch(), destroy: () => (isShown = false) };
  });
  return [fetcher, EditorView.decorations.of((view) => decorate(view, document))];
}

function linesInView({ state, viewport }: EditorView): [first: number, last: number] {
  return [state.doc.lineAt(viewport.from).number, state.doc.lineAt(viewport.to).number];
}

function decorate(view: EditorView, document: SourceDocument): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  const [first, last] = linesInView(view);
  for (let line = first; line <= last; line++) {
    const { from } = document.text.line(line);
    for (const [start, end, style] of document.runsOf(line) ?? []) {
      if (style === "off") marks.add(from, from, Decoration.line({ class: "source-off" }));
      else marks.add(from + start, from + end, Decoration.mark({ class: `source-${style}` }));
    }
  }
  return marks.finish();
}
