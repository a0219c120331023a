import type { Panel } from "../../state/panel.ts";
import { usePlace } from "../../state/use-place.ts";
import { Compare } from "./compare.tsx";

export const comparePanel: Panel<"record", "compare"> = {
  id: "compare",
  pane: "record",
  useTab: () => ({ label: "Compare", count: usePlace((place) => place.compared.length) }),
  useWantsRoom: () => true,
  View: Compare,
};
