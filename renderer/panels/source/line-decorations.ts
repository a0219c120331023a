import { MapMode, type ChangeDesc, type Extension, type Line, type Range, type Text } from "@codemirror/state";
import { Decoration, ViewPlugin, type DecorationSet, type EditorView, type ViewUpdate } from "@codemirror/view";
import { inSight } from "./in-sight.ts";
import type { LineCache } from "./line-cache.ts";
import { documentOf, documentPlaceAt, drift } from "./placed.ts";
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
  /** The decorations are those of the file's last document, and stay until the next one's have come. */
  private areOld = false;

  constructor(
    private readonly view: EditorView,
    private readonly source: LineSource<Entry>,
  ) {
    this.refresh();
  }

  update({ viewportChanged, docChanged, changes, state, startState }: ViewUpdate): void {
    const [now, before] = [documentOf(state), documentOf(startState)];
    if (now !== before) this.areOld = now?.file === before?.file;
    if (this.areOld) this.decorations = mapped(this.decorations, changes, state.doc);
    const hasMoved = viewportChanged || state.field(inSight) !== startState.field(inSight);
    if (hasMoved || docChanged || now !== before || this.isLacking) this.refresh();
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
    const first = Math.max(documentPlaceAt(state, viewport.from)!.line, sight?.first ?? 1);
    const last = Math.min(documentPlaceAt(state, viewport.to)!.line, sight?.last ?? Infinity);
    const margin = sight ? 0 : MARGIN_LINES;
    const ranges = Array.from({ length: last - first + 1 }, (_, at) => {
      const entry = cache.at(first + at);
      return entry === undefined ? [] : this.source.decorate(entry, document.text.line(first + at));
    });
    this.isLacking = !cache.has({ first, last });
    this.areOld &&= this.isLacking;
    if (!this.areOld) this.decorations = mapped(Decoration.set(ranges.flat(), true), state.field(drift), state.doc);
    // An empty transaction makes the view update its plugins.
    void cache
      .fetch({ first: first - margin, last: last + margin })
      .then(() => this.isLacking && cache.has({ first, last }) && this.view.dispatch({}));
  }
}

/** A widget stays at the end of its line, where mapping would take it along to a new one. */
function mapped(decorations: DecorationSet, changes: ChangeDesc, text: Text): DecorationSet {
  if (changes.empty) return decorations;
  const add: Range<Decoration>[] = [];
  for (const each = decorations.iter(); each.value; each.next()) {
    const at = each.value.spec.widget ? changes.mapPos(each.from, -1, MapMode.TrackDel) : null;
    if (at !== null) add.push(each.value.range(text.lineAt(at).to));
  }
  return decorations.map(changes).update({ filter: (_from, _to, { spec }) => !spec.widget, add, sort: true });
}
