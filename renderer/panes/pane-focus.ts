// Which pane has the focus, and which fills the window. Both are kept in the DOM, so that neither renders anything.
const MAXIMIZED = "data-maximized";

export function maximizedPane(): Element | null {
  return document.querySelector(`[${MAXIMIZED}]`);
}

/** Calls back when a pane is maximized or restored. Returns the function that stops it. */
export function onMaximizedChange(listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  observer.observe(document.body, { subtree: true, attributeFilter: [MAXIMIZED] });
  return () => observer.disconnect();
}

/** Says whether a pane had the focus. */
export function maximizeFocusedPane(): boolean {
  const pane = document.activeElement?.closest(".pane");
  pane?.setAttribute(MAXIMIZED, "");
  return Boolean(pane);
}

/** Says whether a pane was maximized. */
export function restorePane(): boolean {
  const pane = maximizedPane();
  pane?.removeAttribute(MAXIMIZED);
  return pane !== null;
}

export function stepPane(step: 1 | -1): void {
  restorePane();
  const panes = [...document.querySelectorAll(".pane")].filter((pane) => pane.checkVisibility());
  const at = panes.findLastIndex((pane) => pane.contains(document.activeElement));
  focusPane(panes.at(at < 0 ? Math.min(step, 0) : (at + step) % panes.length), false);
}

/** Focuses what the user most likely wants in a pane: its filter or its rows. */
export function focusPane(pane: Element | null | undefined, prefersFilter: boolean): void {
  const rows = ".rows, .cm-content, .graph-canvas";
  const choices = [...(prefersFilter ? ["input:not([type=checkbox])"] : []), rows, "[role=tab][aria-selected=true]"];
  const target = choices.map((choice) => pane?.querySelector(choice)).find(Boolean) ?? pane;
  (target as HTMLElement | undefined)?.focus();
  if (target instanceof HTMLInputElement) target.select();
}
