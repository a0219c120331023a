export const MENUS = ["File", "View", "Go", "Help"] as const;

/** What the menus, the palette and the list of shortcuts show of a command. */
export interface CommandSpec<Id extends string = string> {
  readonly id: Id;
  readonly label: string;
  readonly menu: (typeof MENUS)[number];
  /** Commands of one menu and group stand together. */
  readonly group: number;
  /** Within the group; 0 if left out. Among equals, the app's commands come before the panels'. */
  readonly order?: number;
  readonly accelerator?: string;
  readonly macAccelerator?: string;
}

interface AppCommandSpec extends CommandSpec {
  readonly runsIn: "main" | "window";
  readonly needsDatabase?: boolean;
}

/** The app's own commands. A panel declares its commands in its entry, and the window hands those over. */
// prettier-ignore
export const COMMANDS = [
  { id: "newWindow", label: "New Window", menu: "File", group: 1, accelerator: "CmdOrCtrl+N", runsIn: "main" },
  { id: "open", label: "Open File…", menu: "File", group: 1, accelerator: "CmdOrCtrl+O", runsIn: "main" },
  { id: "openFolder", label: "Open Folder…", menu: "File", group: 1, accelerator: "CmdOrCtrl+Shift+O", runsIn: "main" },
  { id: "openExample", label: "Open the Example", menu: "File", group: 1, runsIn: "main" },
  { id: "reload", label: "Reload", menu: "File", group: 2, accelerator: "CmdOrCtrl+R", runsIn: "main", needsDatabase: true },
  { id: "setup", label: "Load Set-up…", menu: "File", group: 2, runsIn: "window", needsDatabase: true },
  { id: "close", label: "Close File", menu: "File", group: 2, order: 2, accelerator: "CmdOrCtrl+Shift+W", runsIn: "main", needsDatabase: true },
  { id: "preferences", label: "Preferences…", menu: "File", group: 3, accelerator: "CmdOrCtrl+,", runsIn: "window" },
  { id: "commands", label: "Commands…", menu: "View", group: 1, accelerator: "CmdOrCtrl+Shift+P", runsIn: "window" },
  { id: "toggleSide", label: "Show or Hide the Side Pane", menu: "View", group: 2, accelerator: "CmdOrCtrl+B", runsIn: "window", needsDatabase: true },
  { id: "toggleSource", label: "Show or Hide the Source", menu: "View", group: 2, accelerator: "CmdOrCtrl+J", runsIn: "window", needsDatabase: true },
  { id: "maximizePane", label: "Maximize or Restore the Pane", menu: "View", group: 2, accelerator: "CmdOrCtrl+Shift+X", runsIn: "window", needsDatabase: true },
  { id: "resetLayout", label: "Reset the Layout", menu: "View", group: 2, runsIn: "window", needsDatabase: true },
  { id: "toggleTheme", label: "Switch Between Light and Dark", menu: "View", group: 2, runsIn: "window" },
  { id: "palette", label: "Go to Anything…", menu: "Go", group: 1, accelerator: "CmdOrCtrl+P", runsIn: "window" },
  { id: "showProject", label: "Whole Project", menu: "Go", group: 1, accelerator: "CmdOrCtrl+Shift+A", runsIn: "main", needsDatabase: true },
  { id: "back", label: "Back", menu: "Go", group: 2, accelerator: "Alt+Left", macAccelerator: "Cmd+[", runsIn: "window", needsDatabase: true },
  { id: "forward", label: "Forward", menu: "Go", group: 2, accelerator: "Alt+Right", macAccelerator: "Cmd+]", runsIn: "window", needsDatabase: true },
  { id: "nextPane", label: "Next Pane", menu: "Go", group: 4, accelerator: "F6", runsIn: "window", needsDatabase: true },
  { id: "previousPane", label: "Previous Pane", menu: "Go", group: 4, accelerator: "Shift+F6", runsIn: "window", needsDatabase: true },
  { id: "copyCommand", label: "Copy This Place as a Command", menu: "Go", group: 6, runsIn: "window", needsDatabase: true },
  { id: "copyLink", label: "Copy This Place as a Link", menu: "Go", group: 6, runsIn: "window", needsDatabase: true },
  { id: "manual", label: "Manual", menu: "Help", group: 1, accelerator: "F1", runsIn: "window" },
  { id: "queryReference", label: "Query Reference", menu: "Help", group: 1, runsIn: "window" },
  { id: "shortcuts", label: "Keyboard Shortcuts", menu: "Help", group: 1, accelerator: "CmdOrCtrl+/", runsIn: "window" },
  { id: "tour", label: "Take the Tour", menu: "Help", group: 2, runsIn: "window" },
  { id: "openDialect", label: "Open the Example Dialect", menu: "Help", group: 2, runsIn: "main" },
  { id: "openMetadata", label: "Open the Example of IR Metadata", menu: "Help", group: 2, runsIn: "main" },
  { id: "about", label: "About tdscope", menu: "Help", group: 3, runsIn: "main" },
] as const satisfies readonly AppCommandSpec[];

/** The keys of the items that Electron makes: the Edit menu's, zooming, closing and quitting. */
const SYSTEM_SHORTCUTS = ["A", "C", "V", "X", "Y", "Z", "Shift+Z", "=", "-", "0", "W", "Q"].map(
  (key) => `CmdOrCtrl+${key}`,
);

type Spec = (typeof COMMANDS)[number];
export type CommandId = Spec["id"];
export type WindowCommandId = Extract<Spec, { runsIn: "window" }>["id"];
export type MainCommandId = Extract<Spec, { runsIn: "main" }>["id"];

export interface Command extends Pick<CommandSpec, "id" | "label" | "menu" | "group"> {
  /** For this system: `Ctrl+Shift+P` or `Cmd+Shift+P`. */
  readonly shortcut: string | undefined;
  readonly needsDatabase: boolean;
}

/** All commands, in the order of the menus. Throws if two have one id, one label or one shortcut. */
export function commandsFor(platform: string, ofPanels: readonly CommandSpec[] = []): Command[] {
  const isMac = platform === "darwin";
  const forSystem = (accelerator: string): string => accelerator.replace("CmdOrCtrl", isMac ? "Cmd" : "Ctrl");
  const specs: (CommandSpec & { needsDatabase?: boolean })[] = [
    ...COMMANDS,
    ...ofPanels.map((spec) => ({ ...spec, needsDatabase: true })),
  ];
  const commands = specs
    .sort(
      (a, b) => MENUS.indexOf(a.menu) - MENUS.indexOf(b.menu) || a.group - b.group || (a.order ?? 0) - (b.order ?? 0),
    )
    .map(({ id, label, menu, group, accelerator, macAccelerator, needsDatabase = false }) => {
      const keys = (isMac && macAccelerator) || accelerator;
      return { id, label, menu, group, shortcut: keys && forSystem(keys), needsDatabase };
    });
  refuseRepeats(
    "id",
    commands.map(({ id }) => id),
  );
  refuseRepeats(
    "label",
    commands.map(({ label }) => label),
  );
  refuseRepeats(
    "shortcut",
    [...SYSTEM_SHORTCUTS.map(forSystem), ...commands.flatMap(({ shortcut }) => shortcut ?? [])],
    (shortcut) => shortcut.toLowerCase().split("+").sort().join("+"),
  );
  return commands;
}

function refuseRepeats(what: string, names: readonly string[], keyOf = (name: string): string => name): void {
  const keys = names.map(keyOf);
  const repeated = names.find((_, index) => keys.indexOf(keys[index]) < index);
  if (repeated !== undefined) throw new Error(`Two commands have the ${what} "${repeated}".`);
}

export function isMainCommand(id: string): id is MainCommandId {
  return COMMANDS.some((command) => command.id === id && command.runsIn === "main");
}
