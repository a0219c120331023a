import type { Panel } from "../../state/panel.ts";
import { usePlace } from "../../state/use-place.ts";
import { useDecoding } from "../../state/use-decoding.ts";
import { Decode } from "./decode.tsx";

export const decodePanel: Panel<"lists", "decode", "decode"> = {
  id: "decode",
  pane: "lists",
  useApplies() {
    const [{ text }] = useDecoding();
    return usePlace((place) => place.listTab === "decode") || text !== "";
  },
  useTab: () => ({ label: "Decode" }),
  View: Decode,
  command: { id: "decode", label: "Decode a Word or Map Opcodes", menu: "View", group: 1 },
};
