import type { Panel } from "../../state/panel.ts";
import { SubjectArea } from "./subject-area.tsx";

export const recordPanel: Panel<"subject", "subject"> = {
  id: "subject",
  pane: "subject",
  View: SubjectArea,
};
