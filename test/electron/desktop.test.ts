import type { MenuItemConstructorOptions as Item } from "electron";
import { describe, expect, test, vi } from "vitest";
import { ownArguments } from "../../electron/app-arguments.ts";
import { COMMANDS, commandsFor, matchesShortcut } from "../../electron/commands.ts";
import { fitToScreens } from "../../electron/window/bounds.ts";
import { menuTemplate } from "../../electron/window/menu.ts";

describe("menus", () => {
  const actions = { run: vi.fn(), openRecent: vi.fn(), clearRecent: vi.fn() };
  const menus = (platform: string, hasDatabase = true) =>
    menuTemplate({ platform, hasDatabase, recentFiles: ["/R&D/a.td"] }, actions);
  const flatten = (items: Item[]): Item[] =>
    items.flatMap((item) => [item, ...flatten((item.submenu as Item[]) ?? [])]);
  const find = (items: Item[], id: string) => flatten(items).find((item) => item.id === id)!;

  test.each(["linux", "win32", "darwin"])("on %s hold every command once, and no shortcut twice", (platform) => {
    const items = flatten(menus(platform));
    for (const { id } of COMMANDS) expect(items.filter((item) => item.id === id)).toHaveLength(1);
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

  test("grey out what needs a database, and show a recent file's name as it is", () => {
    const empty = menus("linux", false);
    expect([find(empty, "open").enabled, find(empty, "reload").enabled]).toEqual([true, false]);
    expect((find(empty, "recent").submenu as Item[])[0].label).toBe("/R&&D/a.td");
  });
});

test.each([
  ["linux", { key: "p", ctrlKey: true }, ["palette"]],
  ["linux", { key: "P", ctrlKey: true, shiftKey: true }, ["commands"]],
  ["linux", { key: "/", ctrlKey: true, shiftKey: true }, ["shortcuts"]],
  ["linux", { key: "ArrowLeft", altKey: true }, ["back"]],
  ["linux", { key: "p" }, []],
  ["darwin", { key: "p", metaKey: true }, ["palette"]],
  ["darwin", { key: "p", ctrlKey: true }, []],
])("on %s the keys %o run %o", (platform, keys, ids) => {
  const press = { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false, ...keys };
  const matching = commandsFor(platform).filter(({ shortcut }) => shortcut && matchesShortcut(shortcut, press));
  expect(matching.map(({ id }) => id)).toEqual(ids);
});

describe("the window", () => {
  const laptop = { x: 0, y: 0, width: 1280, height: 720 };
  const monitor = { x: 1280, y: 0, width: 2560, height: 1440 };
  const saved = { x: 1500, y: 100, width: 1800, height: 1000 };

  test("comes back where it was", () => expect(fitToScreens(saved, [laptop, monitor])).toEqual(saved));
  test("moves to the main screen when its own is gone", () => expect(fitToScreens(saved, [laptop])).toEqual(laptop));
  test("starts in the middle", () => {
    expect(fitToScreens(undefined, [monitor])).toEqual({ x: 1760, y: 250, width: 1600, height: 940 });
  });
});

test("Chromium's switches and the app's folder are not tdscope's arguments", () => {
  const own = ["a.td", "-I", "dir", "-DX", "--llvm=23", "--record", "R"];
  expect(ownArguments(["electron", "--no-sandbox", "--inspect=0", "/app", ...own], true)).toEqual(own);
  expect(ownArguments(["tdscope", "-psn_0_42", ...own, "--ozone-platform=wayland"], false)).toEqual(own);
});
