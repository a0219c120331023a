import { ArrowUp, X } from "lucide-react";
import type { ReactElement } from "react";
import type { Setup } from "../../electron/contract.ts";
import { useBridge } from "../state/use-session.ts";
import { Button, IconButton } from "../widgets/buttons.tsx";

const ORIGINS: Record<Setup["includeDirs"][number]["origin"], string> = {
  explicit: "yours",
  "compile-commands": "from the build",
  "own-folder": "the file's folder",
  checkout: "from the checkout",
  project: "found in the project",
  "other-side": "from the other side",
  "working-folder": "the working folder",
  installed: "installed LLVM",
};

interface IncludeFoldersProps {
  readonly used: Setup["includeDirs"];
  /** The user's own, which are searched first. */
  readonly chosen: readonly string[];
  readonly onChange: (chosen: readonly string[]) => void;
}

export function IncludeFolders({ used, chosen, onChange }: IncludeFoldersProps): ReactElement {
  const bridge = useBridge();
  const discovered = used.filter(({ origin }) => origin !== "explicit");
  const add = async (): Promise<void> => {
    const folder = await bridge.call("pickPath", { kind: "folder", title: "Add an include folder" });
    if (folder !== undefined && !chosen.includes(folder)) onChange([...chosen, folder]);
  };
  return (
    <fieldset className="form-field">
      <legend>Include folders, in the order of searching</legend>
      {chosen.length + discovered.length === 0 && <p className="muted">None is in use.</p>}
      <ul>
        {chosen.map((path, index) => (
          <li key={index}>
            <span className="mono path">{path}</span>
            {index > 0 && (
              <IconButton
                icon={ArrowUp}
                label="Search earlier"
                onClick={() => onChange(chosen.toSpliced(index - 1, 2, path, chosen[index - 1]))}
              />
            )}
            <IconButton icon={X} label="Remove" onClick={() => onChange(chosen.toSpliced(index, 1))} />
          </li>
        ))}
        {discovered.map(({ path, origin }) => (
          <li key={path}>
            <span className="mono path">{path}</span> <span className="badge">{ORIGINS[origin]}</span>
          </li>
        ))}
      </ul>
      <Button onClick={() => void add()}>Add a folder…</Button>
    </fieldset>
  );
}
