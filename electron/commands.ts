interface CommandSpec {
  readonly id: string;
  readonly label: string;
  readonly menu: "File" | "View" | "Go" | "Help";
  /** Commands of one menu and group stand together. */
  readonly group: number;
  readonly accelerator?: string;
  readonly macAccelerator?: string;
  readonly runsIn: "main" | "window";
  readonly needsDatabase?: boolean;
}

/** The one list behind the native menus, the shortcuts, the palette and the list of shortcuts. */
// prettier-ignore
export const COMMANDS = [
  { id: "open", label: "Open File…", menu: "File", group: 1, accelerator: "CmdOrCtrl+O", runsIn: "main" },
  { id: "openFolder", label: "Open Folder…", menu: "File", group: 1, accelerator: "CmdOrCtrl+Shift+O", runsIn: "main" },
  { id: "openExample", label: "Open the Example", menu: "File", group: 1, runsIn: "main" },
  { id: "reload", label: "Reload", menu: "File", group: 2, accelerator: "CmdOrCtrl+R", runsIn: "main", needsDatabase: true },
  { id: "setup", label: "Load Set-up…", menu: "File", group: 2, runsIn: "window", needsDatabase: true },
  { id: "compare", label: "Compare with Another File…", menu: "File", group: 2, runsIn: "window", needsDatabase: true },
  { id: "close", label: "Close File", menu: "File", group: 2, accelerator: "CmdOrCtrl+Shift+W", runsIn: "main", needsDatabase: true },
  { id: "openInEditor", label: "Open in Editor", menu: "File", group: 2, accelerator: "CmdOrCtrl+E", runsIn: "window", needsDatabase: true },
  { id: "preferences", label: "Preferences…", menu: "File", group: 3, accelerator: "CmdOrCtrl+,", runsIn: "window" },
  { id: "commands", label: "Commands…", menu: "View", group: 1, accelerator: "CmdOrCtrl+Shift+P", runsIn: "window" },
  { id: "problems", label: "Problems", menu: "View", group: 1, accelerator: "CmdOrCtrl+Shift+M", runsIn: "window", needsDatabase: true },
  { id: "toggleSide", label: "Show or Hide the Side Pane", menu: "View", group: 2, accelerator: "CmdOrCtrl+B", runsIn: "window", needsDatabase: true },
  { id: "toggleSource", label: "Show or Hide the Source", menu: "View", group: 2, accelerator: "CmdOrCtrl+J", runsIn: "window", needsDatabase: true },
  { id: "maximizePane", label: "Maximize or Restore the Pane", menu: "View", group: 2, accelerator: "CmdOrCtrl+Shift+X", runsIn: "window", needsDatabase: true },
  { id: "resetLayout", label: "Reset the Layout", menu: "View", group: 2, runsIn: "window", needsDatabase: true },
  { id: "toggleTheme", label: "Switch Between Light and Dark", menu: "View", group: 2, runsIn: "window" },
  { id: "palette", label: "Go to Anything…", menu: "Go", group: 1, accelerator: "CmdOrCtrl+P", runsIn: "window" },
  { id: "back", label: "Back", menu: "Go", group: 2, accelerator: "Alt+Left", macAccelerator: "Cmd+[", runsIn: "window", needsDatabase: true },
  { id: "forward", label: "Forward", menu: "Go", group: 2, accelerator: "Alt+Right", macAccelerator: "Cmd+]", runsIn: "window", needsDatabase: true },
  { id: "showClasses", label: "Classes", menu: "Go", group: 3, accelerator: "CmdOrCtrl+1", runsIn: "window", needsDatabase: true },
  { id: "showDefs", label: "Defs", menu: "Go", group: 3, accelerator: "CmdOrCtrl+2", runsIn: "window", needsDatabase: true },
  { id: "showFields", label: "Fields", menu: "Go", group: 3, accelerator: "CmdOrCtrl+3", runsIn: "window", needsDatabase: true },
  { id: "showHierarchy", label: "Hierarchy", menu: "Go", group: 3, accelerator: "CmdOrCtrl+4", runsIn: "window", needsDatabase: true },
  { id: "showUsedBy", label: "Used By", menu: "Go", group: 3, accelerator: "CmdOrCtrl+5", runsIn: "window", needsDatabase: true },
  { id: "showFiles", label: "Files", menu: "Go", group: 3, accelerator: "CmdOrCtrl+Shift+E", runsIn: "window", needsDatabase: true },
  { id: "nextPane", label: "Next Pane", menu: "Go", group: 4, accelerator: "F6", runsIn: "window", needsDatabase: true },
  { id: "previousPane", label: "Previous Pane", menu: "Go", group: 4, accelerator: "Shift+F6", runsIn: "window", needsDatabase: true },
  { id: "findInSource", label: "Find in the Source…", menu: "Go", group: 5, accelerator: "CmdOrCtrl+F", runsIn: "window", needsDatabase: true },
  { id: "findNext", label: "Find Next", menu: "Go", group: 5, accelerator: "F3", runsIn: "window", needsDatabase: true },
  { id: "findPrevious", label: "Find Previous", menu: "Go", group: 5, accelerator: "Shift+F3", runsIn: "window", needsDatabase: true },
  { id: "goToDefinition", label: "Go to Definition", menu: "Go", group: 5, accelerator: "F12", runsIn: "window", needsDatabase: true },
  { id: "findReferences", label: "Find References", menu: "Go", group: 5, accelerator: "Shift+F12", runsIn: "window", needsDatabase: true },
  { id: "shortcuts", label: "Keyboard Shortcuts", menu: "Help", group: 1, accelerator: "CmdOrCtrl+/", runsIn: "window" },
  { id: "about", label: "About tdscope", menu: "Help", group: 2, runsIn: "main" },
] as const satisfies readonly CommandSpec[];

type Spec = (typeof COMMANDS)[number];
export type CommandId = Spec["id"];
export type WindowCommandId = Extract<Spec, { runsIn: "window" }>["id"];
export type MainCommandId = Extract<Spec, { runsIn: "main" }>["id"];

export interface Command {
  readonly id: CommandId;
  readonly label: string;
  readonly menu: CommandSpec["menu"];
  readonly group: number;
  /** For this system: `Ctrl+Shift+P` or `Cmd+Shift+P`. */
  readonly shortcut: string | undefined;
  readonly needsDatabase: boolean;
}

export function commandsFor(platform: string): Command[] {
  const isMac = platform === "darwin";
  return COMMANDS.map((spec: CommandSpec & { id: CommandId }) => ({
    id: spec.id,
    label: spec.label,
    menu: spec.menu,
    group: spec.group,
    shortcut: ((isMac && spec.macAccelerator) || spec.accelerator)?.replace("CmdOrCtrl", isMac ? "Cmd" : "Ctrl"),
    needsDatabase: spec.needsDatabase ?? false,
  }));
}

export function isWindowCommand(id: CommandId): id is WindowCommandId {
  return COMMANDS.some((command) => command.id === id && command.runsIn === "window");
}

export type KeyPress = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

export function matchesShortcut(shortcut: string, press: KeyPress): boolean {
  const parts = shortcut.split("+");
  const key = parts[parts.length - 1].toLowerCase();
  // Some keyboard layouts need Shift to type a mark or a digit.
  const ignoresShift = /^[^a-z]$/.test(key) && !parts.includes("Shift");
  return (
    press.key.replace(/^Arrow/, "").toLowerCase() === key &&
    press.ctrlKey === parts.includes("Ctrl") &&
    press.metaKey === parts.includes("Cmd") &&
    press.altKey === parts.includes("Alt") &&
    (ignoresShift || press.shiftKey === parts.includes("Shift"))
  );
}
