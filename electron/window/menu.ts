import type { BaseWindow, MenuItemConstructorOptions as Item } from "electron";
import type { Command, CommandId } from "../commands.ts";

export interface MenuState {
  readonly platform: string;
  /** In the order to show them. */
  readonly commands: readonly Command[];
  readonly hasDatabase: boolean;
  readonly recentFiles: readonly string[];
}

export interface MenuActions {
  run(id: string, window: BaseWindow | undefined): void;
  openRecent(path: string, window: BaseWindow | undefined): void;
  clearRecent(): void;
}

const SEPARATOR: Item = { type: "separator" };
/** Electron's own key for zooming in is the plus sign, which needs Shift on most keyboards. */
const ZOOM_ITEMS: Item[] = [{ role: "zoomIn", accelerator: "CmdOrCtrl+=" }, { role: "zoomOut" }, { role: "resetZoom" }];
const CLOSE_WINDOW: Item = { role: "close", label: "Close Window" };
/** macOS keeps these in the menu that has the app's name. */
const APP_COMMANDS: readonly string[] = ["about", "preferences"] satisfies CommandId[];

export function menuTemplate(state: MenuState, actions: MenuActions): Item[] {
  const isMac = state.platform === "darwin";
  const { commands } = state;
  const item = ({ id, label, shortcut, needsDatabase }: Command): Item => ({
    id,
    label,
    accelerator: shortcut,
    enabled: state.hasDatabase || !needsDatabase,
    click: (_, window) => actions.run(id, window),
  });
  const items = (menu: Command["menu"]): Item[] =>
    commands
      .filter((command) => command.menu === menu && !(isMac && APP_COMMANDS.includes(command.id)))
      .flatMap((command, index, all) => [
        ...(index > 0 && all[index - 1].group !== command.group ? [SEPARATOR] : []),
        item(command),
        ...(command.id === "openFolder" ? [recentMenu(state, actions)] : []),
      ]);
  const roles = (...names: Item["role"][]): Item[] => [SEPARATOR, ...names.map((role) => ({ role }))];

  const appItems = APP_COMMANDS.flatMap((id) => commands.filter((command) => command.id === id).map(item));
  const appMenu: Item = {
    label: "tdscope",
    submenu: [...appItems, ...roles("services"), ...roles("hide", "hideOthers", "unhide"), ...roles("quit")],
  };
  return [
    ...(isMac ? [appMenu] : []),
    {
      label: "&File",
      submenu: [...items("File"), ...(isMac ? roles("close") : [SEPARATOR, CLOSE_WINDOW, { role: "quit" } as const])],
    },
    { role: "editMenu" },
    { label: "&View", submenu: [...items("View"), SEPARATOR, ...ZOOM_ITEMS, ...roles("togglefullscreen")] },
    { label: "&Go", submenu: items("Go") },
    ...(isMac ? [{ role: "windowMenu" } as const] : []),
    { role: "help", submenu: items("Help") },
  ];
}

function recentMenu({ recentFiles }: MenuState, actions: MenuActions): Item {
  // A single & would mark the next letter as the item's key.
  const files = recentFiles.map((path): Item => ({
    label: path.replaceAll("&", "&&"),
    click: (_, window) => actions.openRecent(path, window),
  }));
  const clear = { id: "clearRecent", label: "Clear the List", click: () => actions.clearRecent() };
  return { id: "recent", label: "Open Recent", enabled: files.length > 0, submenu: [...files, SEPARATOR, clear] };
}
