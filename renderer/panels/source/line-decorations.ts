import type { Extension, Line, Range } from "@codemirror/state";
import { Decoration, ViewPlugin, type DecorationSet, type EditorView, type ViewUpdate } from "@codemirror/view";
import { inSight } from "./in-sight.ts";
import type { LineCache } from "./line-cache.ts";
import { documentOf } from "./placed.ts";
import type { SourceDocument } from "./source-document.ts";

/** How far ahead of scrolling lines are fetched. */
const MARGIN_LINES = 100;

interface LineSource<Entry> {
  cacheOf(document: SourceDocument): LineCache<Entry>;
  decorate(entry: Entry, line: Line): Range<Decoration>[];
}

/** Decorates the lines in view from one of the document's caches, and fetches those that it lacks. */
export function lineDecorations<Entry>(source: LineSource<Entry>): Extension {
  return ViewPlugin.define((view) => new LineDecorator(view, source), { decorations: (plugin) => plugin.decorations });
}

class LineDecorator<Entry> {
  decorations: DecorationSet = Decoration.none;
  private isLacking = false;

  constructor(
    private readonly view: EditorView,
    private readonly source: LineSource<Entry>,
  ) {
    this.refresh();
  }

  update({ viewportChanged, docChanged, state, startState }: ViewUpdate): void {
    if (viewportChanged || docChanged || this.isLacking || state.field(inSight) !== startState.field(inSight))
      this.refresh();
  }

  destroy(): void {
    this.isLacking = false;
  }

  private refresh(): void {
    const { state, viewport } = this.view;
    const document = documentOf(state);
    if (!document) return;
    const cache = this.source.cacheOf(document);
    const sight = state.field(inSight);
    const first = Math.max(state.doc.lineAt(viewport.from).number, sight?.first ?? 1);
    const last = Math.min(state.doc.lineAt(viewport.to).number, sight?.last ?? Infinity);
    const margin = sight ? 0 : MARGIN_LINES;
    const ranges = Array.from({ length: last - first + 1 }, (_, at) => {
      const entry = cache.at(first + at);
      return entry === undefined ? [] : this.source.decorate(entry, state.doc.line(first + at));
    });
    this.decorations = Decoration.set(ranges.flat(), true);
    this.isLacking = !cache.has({ first, last });
    // An empty transaction makes the view update its plugins.
    void cache
      .fetch({ first: first - margin, last: last + margin })
      .then(() => this.isLacking && this.view.dispatch({}));
  }
}
