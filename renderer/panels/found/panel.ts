import type { Panel } from "../../state/panel.ts";
import { useFound } from "../source/use-found.ts";
import { LastFound } from "./found.tsx";

export const foundPanel: Panel<"lists", "found"> = {
  id: "found",
  pane: "lists",
  useApplies: () => useFound() !== undefined,
  useTab: () => ({ label: "Found" }),
  View: LastFound,
};
