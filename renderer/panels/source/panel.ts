import type { Panel } from "../../state/panel.ts";
import { SourceRevealer, SubjectSource } from "./subject-source.tsx";

const COMMANDS = [
  { id: "openInEditor", label: "Open in Editor", menu: "File", group: 2, order: 3, accelerator: "CmdOrCtrl+E" },
  { id: "tryEdit", label: "Try an Edit", menu: "File", group: 2.5, accelerator: "CmdOrCtrl+T" },
  { id: "copyPatch", label: "Copy the Trial's Patch", menu: "File", group: 2.5 },
  { id: "savePatch", label: "Save the Trial's Patch…", menu: "File", group: 2.5 },
  { id: "discardTrial", label: "Discard the Trial…", menu: "File", group: 2.5 },
  { id: "findInSource", label: "Find in the Source…", menu: "Go", group: 5, accelerator: "CmdOrCtrl+F" },
  { id: "findNext", label: "Find Next", menu: "Go", group: 5, accelerator: "F3" },
  { id: "findPrevious", label: "Find Previous", menu: "Go", group: 5, accelerator: "Shift+F3" },
  { id: "goToDefinition", label: "Go to Definition", menu: "Go", group: 5, accelerator: "F12" },
  { id: "findReferences", label: "Find References", menu: "Go", group: 5, accelerator: "Shift+F12" },
] as const;

export const sourcePanel: Panel<"source", "source", (typeof COMMANDS)[number]["id"]> = {
  id: "source",
  pane: "source",
  View: SubjectSource,
  otherCommands: COMMANDS,
  Resident: SourceRevealer,
  keys: {
    title: "Source",
    entries: [
      ["Show the value of a name", "Space"],
      ["The same during a trial", "Ctrl+Space"],
      ["Open a name, or follow the line's note", "Enter"],
      ["Go to definition", "Ctrl+Click"],
    ],
  },
};
