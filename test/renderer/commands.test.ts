import type { MenuItemConstructorOptions as Item } from "electron";
import * as v from "valibot";
import { describe, expect, test, vi } from "vitest";
import { COMMANDS, commandsFor, type CommandSpec } from "../../electron/commands.ts";
import { requestSchemas } from "../../electron/request-schemas.ts";
import { menuTemplate } from "../../electron/window/menu.ts";
import { PANELS } from "../../renderer/panels/index.ts";
import { commandsOf } from "../../renderer/state/panel.ts";
import { matchesShortcut } from "../../renderer/state/shortcuts.ts";

/** As they reach the main process. */
const OF_PANELS = v.parse(requestSchemas.setPanelCommands, commandsOf(PANELS));

describe("menus", () => {
  const actions = { run: vi.fn(), openRecent: vi.fn(), clearRecent: vi.fn() };
  const menus = (platform: string, hasDatabase = true) =>
    menuTemplate(
      { platform, commands: commandsFor(platform, OF_PANELS), hasDatabase, recentFiles: ["/R&D/a.td"] },
      actions,
    );
  const flatten = (items: Item[]): Item[] =>
    items.flatMap((item) => [item, ...flatten((item.submenu as Item[]) ?? [])]);
  const find = (items: Item[], id: string) => flatten(items).find((item) => item.id === id)!;

  test.each(["linux", "win32", "darwin"])("on %s hold every command once, and no shortcut twice", (platform) => {
    const items = flatten(menus(platform));
    for (const { id } of [...COMMANDS, ...OF_PANELS]) expect(items.filter((item) => item.id === id)).toHaveLength(1);
    const shortcuts = items.flatMap((item) => item.accelerator ?? []);
    expect(shortcuts).toEqual([...new Set(shortcuts)]);
  });

  test("on macOS begin with the app's own, and use Cmd", () => {
    const mac = menus("darwin");
    expect(flatten([mac[0]]).map((item) => item.id ?? item.role)).toEqual(
      expect.arrayContaining(["about", "preferences", "hide", "quit"]),
    );
    expect(["open", "back"].map((id) => find(mac, id).accelerator)).toEqual(["Cmd+O", "Cmd+["]);
    expect(["open", "back"].map((id) => find(menus("win32"), id).accelerator)).toEqual(["Ctrl+O", "Alt+Left"]);
  });

  test("put the panels' commands among the app's, by group and order", () => {
    const idsIn = (label: string) =>
      (menus("linux").find((menu) => menu.label === label)!.submenu as Item[])
        .map((item) => item.id ?? item.role ?? "|")
        .join(" ");
    expect(idsIn("&File")).toBe(
      "newWindow open openFolder recent openExample | reload setup compare close openInEditor | tryEdit copyPatch savePatch discardTrial | preferences | close quit",
    );
    expect(idsIn("&Go")).toContain(
      "| showClasses showDefs showFields showMeaning showHierarchy showUsedBy showFiles fieldHistory |",
    );
  });

  test("grey out what needs a database, and show a recent file's name as it is", () => {
    const empty = menus("linux", false);
    expect([find(empty, "open").enabled, find(empty, "reload").enabled]).toEqual([true, false]);
    expect([find(empty, "showDefs").enabled, find(menus("linux"), "showDefs").enabled]).toEqual([false, true]);
    expect((find(empty, "recent").submenu as Item[])[0].label).toBe("/R&&D/a.td");
  });
});

test.each([
  ["linux", { key: "p", ctrlKey: true }, ["palette"]],
  ["linux", { key: "P", ctrlKey: true, shiftKey: true }, ["commands"]],
  ["linux", { key: "/", ctrlKey: true, shiftKey: true }, ["shortcuts"]],
  ["linux", { key: "ArrowLeft", altKey: true }, ["back"]],
  ["linux", { key: "2", ctrlKey: true }, ["showDefs"]],
  ["linux", { key: "p" }, []],
  ["darwin", { key: "p", metaKey: true }, ["palette"]],
  ["darwin", { key: "p", ctrlKey: true }, []],
])("on %s the keys %o run %o", (platform, keys, ids) => {
  const press = { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false, ...keys };
  const matching = commandsFor(platform, OF_PANELS).filter(
    ({ shortcut }) => shortcut && matchesShortcut(shortcut, press),
  );
  expect(matching.map(({ id }) => id)).toEqual(ids);
});

test.each<[string, Partial<CommandSpec>, string]>([
  ["linux", { id: "reload" }, 'id "reload"'],
  ["linux", { id: "showDefs" }, 'id "showDefs"'],
  ["linux", { label: "Fields" }, 'label "Fields"'],
  ["linux", { accelerator: "Ctrl+P" }, 'shortcut "Ctrl+P"'],
  ["linux", { accelerator: "Shift+CmdOrCtrl+m" }, 'shortcut "Shift+Ctrl+m"'],
  ["win32", { accelerator: "CmdOrCtrl+C" }, 'shortcut "Ctrl+C"'],
  ["darwin", { accelerator: "F9", macAccelerator: "Cmd+[" }, 'shortcut "Cmd+["'],
])("on %s a command with %o is refused", (platform, clash, named) => {
  const added: CommandSpec = { id: "showNew", label: "New", menu: "Go", group: 3, accelerator: "F9" };
  expect(commandsFor(platform, [...OF_PANELS, added]).find(({ id }) => id === "showNew")?.shortcut).toBe("F9");
  expect(() => commandsFor(platform, [...OF_PANELS, { ...added, ...clash }])).toThrow(
    `Two commands have the ${named}.`,
  );
});
