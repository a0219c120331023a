import { Blocks, Compass, Cpu, FileCode, FolderOpen, Waypoints, type LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import type { CommandId } from "../../electron/contract.ts";
import { useCommandInfo, useRunCommand } from "../state/use-command.ts";
import { useBridge } from "../state/use-session.ts";
import { useSettings } from "../state/use-settings.ts";
import { CommandButton } from "../widgets/command-button.tsx";
import { baseName, folderOf, shortPath } from "../widgets/format.ts";

const RECENT_SHOWN = 8;

export function Welcome(): ReactElement {
  const bridge = useBridge();
  const recentFiles = useSettings((settings) => settings.recentFiles);
  return (
    <div className="start-page">
      <h1>tdscope</h1>
      <p className="muted start-lead">Browse LLVM's records, and see why each value is what it is.</p>
      <div className="start-choices">
        <Choice command="open" icon={FileCode} title="Open a file" text="Any .td or .ll file, root or not" />
        <Choice command="openFolder" icon={FolderOpen} title="Open a folder" text="Choose among its root files" />
        <Choice command="tour" icon={Compass} title="Take the tour" text="Six stops, about two minutes" />
        <Choice command="openExample" icon={Cpu} title="Open the example" text="A small invented CPU" />
        <Choice command="openDialect" icon={Blocks} title="A dialect" text="An example of ops and traits" />
        <Choice command="openMetadata" icon={Waypoints} title="IR metadata" text="An example of a .ll file" />
      </div>
      {recentFiles.length > 0 && (
        <nav aria-label="Recent files">
          <h2 className="section-title">Recent</h2>
          {recentFiles.slice(0, RECENT_SHOWN).map((path) => (
            <button
              key={path}
              type="button"
              className="menu-item"
              data-tip={path}
              onClick={() => void bridge.call("open", { path })}
            >
              <span className="link">{baseName(path)}</span>{" "}
              <span className="muted clip">{shortPath(folderOf(path), 6)}</span>
            </button>
          ))}
        </nav>
      )}
      <p className="muted start-hint">
        You can also drop a file or folder on this window. <CommandButton run="manual">Read the manual</CommandButton>
      </p>
    </div>
  );
}

function Choice(props: { command: CommandId; icon: LucideIcon; title: string; text: string }): ReactElement {
  const { command, icon: Icon, title, text } = props;
  const run = useRunCommand();
  const { shortcut } = useCommandInfo(command);
  return (
    <button type="button" className="start-choice" onClick={() => run(command)}>
      <span>
        <Icon aria-hidden />
        {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
      </span>
      <strong>{title}</strong> <span className="muted">{text}</span>
    </button>
  );
}
