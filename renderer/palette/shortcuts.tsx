import type { ReactElement } from "react";
import type { Command } from "../../electron/contract.ts";
import type { KeyGroup } from "../state/panel.ts";
import { useServices } from "../state/services.ts";
import { Dialog } from "../widgets/dialog.tsx";

/** The keys of widgets that many panels use. Like a panel's own keys, they have no menu item. */
const LIST_KEYS: KeyGroup = {
  title: "Lists and trees",
  entries: [
    ["Move", "Up Down"],
    ["Close or open a row", "Left Right"],
    ["Follow a row", "Enter"],
    ["Into the row's links", "Tab"],
    ["From a filter to its rows", "Down"],
    ["Clear a filter, or the field", "Esc"],
  ],
};
const GRAPH_KEYS: KeyGroup = {
  title: "Graphs",
  entries: [
    ["Pan", "Arrows"],
    ["Zoom", "+ -"],
    ["Fit", "0"],
    ["Next node", "Tab"],
  ],
};
/** In this order the columns come out even, and fit the smallest window. */
const MENU_ORDER: readonly Command["menu"][] = ["File", "View", "Help", "Go"];

export function Shortcuts({ onClose }: { onClose: () => void }): ReactElement {
  const { commands, panels } = useServices();
  const ofMenus = MENU_ORDER.map((title): KeyGroup => ({
    title,
    entries: commands.flatMap(({ menu, label, shortcut }) =>
      menu === title && shortcut ? [[label.replace("…", ""), shortcut] as const] : [],
    ),
  }));
  const sections = [...ofMenus, LIST_KEYS, ...panels.flatMap((panel) => panel.keys ?? []), GRAPH_KEYS];
  return (
    <Dialog title="Keyboard shortcuts" className="shortcuts" onClose={onClose}>
      <div className="dialog-body" tabIndex={0}>
        <div className="shortcuts-columns">
          {sections.map(({ title, entries }) => (
            <div key={title}>
              <h3 className="section-title">{title}</h3>
              <dl>
                {entries.map(([action, keys]) => (
                  <div key={action}>
                    <dt>{action}</dt>
                    <dd>
                      {keys.split(" ").map((key) => (
                        <kbd key={key}>{key}</kbd>
                      ))}
                    </dd>
                  </div>
                ))}
              </dl>
            </div>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
