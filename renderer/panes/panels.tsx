// Fills a pane with the panels whose entries name it.
import { createElement, type ReactElement, type ReactNode } from "react";
import { tabOf, type AnyPanel, type PaneId, type PaneProps, type Panel, type TabbedPane } from "../state/panel.ts";
import { useServices } from "../state/services.ts";
import { useNavigation, usePlace } from "../state/use-place.ts";
import { usePreference } from "../state/use-settings.ts";
import { Tabs } from "../widgets/tabs.tsx";
import { useArrangement } from "./arrangement.ts";
import { focusPane, restorePane } from "./pane-focus.ts";
import { LAYOUT } from "./panes.tsx";

/** The name of each pane's region, and the key of the place that holds its tab. */
const PANES = {
  side: { name: "Side", tabKey: "sideTab" },
  lists: { name: "Lists", tabKey: "listTab" },
  subject: { name: "Record", tabKey: undefined },
  record: { name: "Record", tabKey: "recordTab" },
  explanation: { name: "Explanation", tabKey: undefined },
  source: { name: "Source", tabKey: undefined },
} as const satisfies Record<PaneId, unknown>;

type HostProps<Panes extends PaneId> = { [Pane in Panes]: { readonly pane: Pane } & PaneProps[Pane] }[Panes];
/** A panel of any pane, for the code here that has checked which. */
type Hosted = Panel<"lists", string, string>;

export function PanelTabs({ pane, ...props }: HostProps<TabbedPane>): ReactElement {
  const { go } = useNavigation();
  const { name, tabKey } = PANES[pane];
  const selected = usePlace((place) => place[tabKey]);
  const panels = panelsIn(pane, useServices().panels);
  const headings = new Map(panels.map((panel) => [panel, panel.useTab(props)]));
  const tabs = useApplying(panels, props)
    .map((panel) => ({ ...headings.get(panel)!, id: tabOf(panel), content: viewOf(panel, props) }))
    .sort((left, right) => Number(right.isFirst ?? false) - Number(left.isFirst ?? false));
  return (
    <Tabs label={name} selected={selected} onSelect={(id) => go({ [tabKey]: id }, { replace: true })} tabs={tabs} />
  );
}

export function SinglePanel({ pane, ...props }: HostProps<Exclude<PaneId, TabbedPane>>): ReactNode {
  const panel = useApplying(panelsIn(pane, useServices().panels), props).at(0);
  return panel && viewOf(panel, props);
}

/** Returns the function that brings a panel into view, even in a hidden pane, and hands it the focus. */
export function useShowPanel(): (panel: AnyPanel) => void {
  const { go, stopExplaining } = useNavigation();
  const { hasSide, hasExplanation } = useArrangement();
  const [layout, setLayout] = usePreference(LAYOUT);
  return (panel) => {
    const { name, tabKey } = PANES[panel.pane];
    const hidden = layout.hidden.filter((pane) => pane !== panel.pane);
    if (hidden.length < layout.hidden.length) setLayout({ ...layout, hidden });
    restorePane();
    if (panel.pane === "side" && hasExplanation && !hasSide) stopExplaining();
    if (tabKey) go({ [tabKey]: tabOf(panel) }, { replace: true });
    requestAnimationFrame(() => focusPane(document.querySelector(`.pane[aria-label="${name}"]`), true));
  };
}

function panelsIn(pane: PaneId, panels: readonly AnyPanel[]): Hosted[] {
  return panels.filter((panel) => panel.pane === pane) as Hosted[];
}

/** A pane's panels never change, so their hooks run in the same order each time. */
function useApplying(panels: readonly Hosted[], props: object): Hosted[] {
  const applying = panels.filter((panel) => panel.useApplies?.(props) ?? true);
  for (const panel of applying) {
    const first = applying.find((other) => tabOf(other) === tabOf(panel))!;
    if (first !== panel) throw new Error(`The panels "${first.id}" and "${panel.id}" both apply in one place.`);
  }
  return applying;
}

function viewOf(panel: Hosted, props: object): ReactElement {
  return createElement(panel.View, props);
}
