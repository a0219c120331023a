import type { Extension } from "@codemirror/state";
import { Decoration } from "@codemirror/view";
import { lineDecorations } from "./line-decorations.ts";

const SWITCHED_OFF = Decoration.line({ class: "source-off" });

/** Colours the lines in view with the engine's tokens. */
export const colours: Extension = lineDecorations({
  cacheOf: (document) => document.colours,
  decorate: (runs, { from }) =>
    runs.map(([start, end, style]) =>
      style === "off"
        ? SWITCHED_OFF.range(from)
        : Decoration.mark({ class: `source-${style}` }).range(from + start, from + end),
    ),
});
