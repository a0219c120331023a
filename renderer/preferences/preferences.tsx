import { useId, useState, type ReactElement } from "react";
import type { RequestInput } from "../../electron/contract.ts";
import { useBridge } from "../state/use-session.ts";
import { useSettings } from "../state/use-settings.ts";
import { Button, Checkbox } from "../widgets/buttons.tsx";
import { Dialog } from "../widgets/dialog.tsx";

const THEMES = [
  ["system", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

const EDITORS = [
  ["VS Code", "code --goto {file}:{line}:{column}"],
  ["CLion", "clion --line {line} {file}"],
  ["Emacs", "emacsclient -n +{line}:{column} {file}"],
  ["gVim", "gvim --remote-silent +{line} {file}"],
  ["Sublime Text", "subl {file}:{line}:{column}"],
  ["Zed", "zed {file}:{line}:{column}"],
];

/** Every change takes effect at once. */
export function Preferences({ onClose }: { onClose: () => void }): ReactElement {
  const bridge = useBridge();
  const id = useId();
  // Its own copy, so that typing does not wait for the main process.
  const [settings, setSettings] = useState(useSettings((all) => all));
  const change = (changes: RequestInput<"changeSettings">): void => {
    setSettings({ ...settings, ...changes });
    void bridge.call("changeSettings", changes);
  };
  return (
    <Dialog title="Preferences" onClose={onClose}>
      <div className="dialog-body">
        <fieldset className="form-field">
          <legend>Theme</legend>
          <span className="segments">
            {THEMES.map(([theme, label]) => (
              <Button key={theme} aria-pressed={settings.theme === theme} onClick={() => change({ theme })}>
                {label}
              </Button>
            ))}
          </span>
        </fieldset>
        <div className="form-field">
          <label htmlFor={id}>Editor command</label>
          <input
            id={id}
            className="input mono"
            spellCheck={false}
            value={settings.editorCommand}
            onChange={(event) => change({ editorCommand: event.target.value })}
          />
          <p className="muted">
            It runs without a shell, with <code>{"{file}"}</code>, <code>{"{line}"}</code> and <code>{"{column}"}</code>{" "}
            filled in.
          </p>
          <span className="segments">
            {EDITORS.map(([name, editorCommand]) => (
              <Button
                key={name}
                aria-pressed={settings.editorCommand === editorCommand}
                onClick={() => change({ editorCommand })}
              >
                {name}
              </Button>
            ))}
          </span>
        </div>
        <fieldset className="form-field">
          <legend>Files</legend>
          <Checkbox checked={settings.reloadOnChange} onChange={(reloadOnChange) => change({ reloadOnChange })}>
            Reload when a file changes
          </Checkbox>
        </fieldset>
      </div>
      <div className="dialog-actions">
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
