import { useEffect, useEffectEvent } from "react";
import { useServices } from "../state/services.ts";
import { useCommands } from "../state/use-command.ts";
import { useNavigation } from "../state/use-place.ts";
import { useNotify } from "../state/use-session.ts";
import { usePreference } from "../state/use-settings.ts";
import { useArrangement } from "../panes/arrangement.ts";
import { useShowPanel } from "../panes/panels.tsx";
import { focusPane, maximizeFocusedPane, restorePane, stepPane } from "../panes/pane-focus.ts";
import { LAYOUT } from "../panes/panes.tsx";

const MOUSE_BACK = 3;
const MOUSE_FORWARD = 4;

/** The commands that move among the panes and through the history. */
export function useWorkbenchCommands(): void {
  const navigation = useNavigation();
  const notify = useNotify();
  const [layout, setLayout] = usePreference(LAYOUT);
  const toggle = (pane: (typeof layout.hidden)[number]): void => {
    const others = layout.hidden.filter((hidden) => hidden !== pane);
    setLayout({ ...layout, hidden: layout.hidden.includes(pane) ? others : [...others, pane] });
  };
  const { panels } = useServices();
  const show = useShowPanel();
  const { hasSide, hasExplanation } = useArrangement();

  useCommands({
    ...Object.fromEntries(panels.flatMap((panel) => (panel.command ? [[panel.command.id, () => show(panel)]] : []))),
    back: navigation.back,
    forward: navigation.forward,
    toggleSide() {
      const isCrowdedOut = hasExplanation && !hasSide;
      if (isCrowdedOut) navigation.stopExplaining();
      if (!isCrowdedOut || layout.hidden.includes("side")) toggle("side");
    },
    toggleSource: () => toggle("source"),
    maximizePane() {
      if (!restorePane() && !maximizeFocusedPane()) notify("Click in the pane that you want to maximize");
    },
    nextPane: () => stepPane(1),
    previousPane: () => stepPane(-1),
  });

  const escape = useEffectEvent(() => {
    const pane = document.activeElement?.closest(".pane")?.ariaLabel;
    if (restorePane() || !hasExplanation || (pane !== "Record" && pane !== "Explanation")) return;
    navigation.stopExplaining();
    if (pane === "Explanation") focusPane(document.querySelector('.pane[aria-label="Record"]'), false);
  });

  useEffect(() => {
    const onMouseUp = ({ button }: MouseEvent): void => {
      if (button === MOUSE_BACK) navigation.back();
      if (button === MOUSE_FORWARD) navigation.forward();
    };
    const onKeyDown = ({ key, defaultPrevented }: KeyboardEvent): void => {
      if (key === "Escape" && !defaultPrevented && !document.querySelector(":modal, .popover:popover-open")) escape();
    };
    const listening = new AbortController();
    window.addEventListener("mouseup", onMouseUp, { signal: listening.signal });
    window.addEventListener("keydown", onKeyDown, { signal: listening.signal });
    return () => listening.abort();
  }, [navigation]);
}
