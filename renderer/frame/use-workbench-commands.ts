import { useEffect, useEffectEvent } from "react";
import type { Place } from "../state/place.ts";
import { useServices } from "../state/services.ts";
import { useCommands } from "../state/use-command.ts";
import { useNavigation } from "../state/use-place.ts";
import { useNotify } from "../state/use-session.ts";
import { usePreference } from "../state/use-settings.ts";
import { focusPane, maximizedPane, maximizeFocusedPane, restorePane, stepPane } from "./pane-focus.ts";
import { LAYOUT } from "./panes.tsx";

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
  const show = (pane: string, change: Partial<Place>): void => {
    restorePane();
    navigation.go(change, { replace: true });
    requestAnimationFrame(() => focusPane(document.querySelector(`.pane[aria-label="${pane}"]`), true));
  };
  // A source link must show its line, even if the pane was hidden or another one maximized.
  const revealSource = (): void => {
    if (layout.hidden.includes("source")) toggle("source");
    if (maximizedPane()?.ariaLabel !== "Source") restorePane();
  };

  useCommands({
    findInSource: revealSource,
    back: navigation.back,
    forward: navigation.forward,
    toggleSide: () => toggle("side"),
    toggleSource: () => toggle("source"),
    maximizePane() {
      if (!restorePane() && !maximizeFocusedPane()) notify("Click in the pane that you want to maximize");
    },
    showClasses() {
      if (layout.hidden.includes("side")) toggle("side");
      show("Side", { sideTab: "classes" });
    },
    showFiles() {
      if (layout.hidden.includes("side")) toggle("side");
      show("Side", { sideTab: "files" });
    },
    showDefs: () => show("Lists", { listTab: "defs" }),
    problems: () => show("Lists", { listTab: "problems" }),
    showFields: () => show("Record", { recordTab: "fields" }),
    showHierarchy: () => show("Record", { recordTab: "hierarchy" }),
    showUsedBy: () => show("Record", { recordTab: "used-by" }),
    nextPane: () => stepPane(1),
    previousPane: () => stepPane(-1),
  });

  const onSourceVisit = useEffectEvent(() => revealSource());
  const { places } = useServices();
  useEffect(
    () => places.subscribe((now, before) => now.sourceVisits !== before.sourceVisits && onSourceVisit()),
    [places],
  );

  useEffect(() => {
    const onMouseUp = ({ button }: MouseEvent): void => {
      if (button === MOUSE_BACK) navigation.back();
      if (button === MOUSE_FORWARD) navigation.forward();
    };
    const onKeyDown = ({ key, defaultPrevented }: KeyboardEvent): void => {
      if (key === "Escape" && !defaultPrevented && !document.querySelector(":modal, .popover:popover-open"))
        restorePane();
    };
    const listening = new AbortController();
    window.addEventListener("mouseup", onMouseUp, { signal: listening.signal });
    window.addEventListener("keydown", onKeyDown, { signal: listening.signal });
    return () => listening.abort();
  }, [navigation]);
}
