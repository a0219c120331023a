import type { ReactElement } from "react";
import { useServices } from "../state/services.ts";
import { Dialog } from "../widgets/dialog.tsx";

type Entry = readonly [action: string, keys: string];

/** Keys that work where the focus is, and so have no menu item. */
const LOCAL_KEYS: Readonly<Record<string, readonly Entry[]>> = {
  "Lists and trees": [
    ["Move", "Up Down"],
    ["Close or open a row", "Left Right"],
    ["Follow a row", "Enter"],
    ["Into the row's links", "Tab"],
    ["From a filter to its rows", "Down"],
    ["Clear a filter, or the field", "Esc"],
  ],
  "Def table": [
    ["Take the first suggestion", "Tab"],
    ["Show suggestions", "Ctrl+Space"],
    ["Pick a row to compare", "Space"],
    ["Resize a column, on its header", "Left Right"],
  ],
  Source: [
    ["Show the value of a name", "Space"],
    ["Open a name, or follow the line's note", "Enter"],
    ["Go to definition", "Ctrl+Click"],
  ],
  Steps: [
    ["Back or forward", "Up Down"],
    ["Out or into", "Left Right"],
    ["Over", "Shift+Down"],
    ["Follow the step's link", "Enter"],
  ],
  Graphs: [
    ["Pan", "Arrows"],
    ["Zoom", "+ -"],
    ["Fit", "0"],
    ["Next node", "Tab"],
  ],
};

export function Shortcuts({ onClose }: { onClose: () => void }): ReactElement {
  const groups: Record<string, Entry[]> = {};
  for (const { menu, label, shortcut } of useServices().commands) {
    if (shortcut) (groups[menu] ??= []).push([label.replace("…", ""), shortcut]);
  }
  // In this order the columns come out even, and fit the smallest window.
  const { Go, ...others } = groups;
  const sections = { ...others, Go, ...LOCAL_KEYS };
  return (
    <Dialog title="Keyboard shortcuts" className="shortcuts" onClose={onClose}>
      <div className="dialog-body" tabIndex={0}>
        <div className="shortcuts-columns">
          {Object.entries(sections).map(([title, entries]) => (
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
