import type { Services } from "./services.ts";

/** Takes shortcuts from the page, so that they work alike with the menu bar shown, hidden or detached. */
export function listenForShortcuts({ bridge, commands }: Services): void {
  window.addEventListener("keydown", (event) => {
    const command = commands.find(({ shortcut }) => shortcut && matchesShortcut(shortcut, event));
    if (!command || event.defaultPrevented) return;
    event.preventDefault();
    void bridge.call("runCommand", { id: command.id });
  });
}

type KeyPress = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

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
