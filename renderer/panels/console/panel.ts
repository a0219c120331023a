import type { Panel } from "../../state/panel.ts";
import { usePlace } from "../../state/use-place.ts";
import { useCan } from "../../state/use-session.ts";
import { Console } from "./console.tsx";
import { useEntries } from "./use-entries.ts";

export const consolePanel: Panel<"lists", "console", "console"> = {
  id: "console",
  pane: "lists",
  useApplies() {
    const isAskedFor = usePlace((place) => place.listTab === "console");
    const isInUse = useEntries().entries.length > 0;
    return useCan("expressions") && (isAskedFor || isInUse);
  },
  useTab: () => ({ label: "Console" }),
  View: Console,
  command: {
    id: "console",
    label: "Console",
    menu: "View",
    group: 1,
    accelerator: "CmdOrCtrl+Shift+Y",
  },
};
