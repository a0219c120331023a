import { ArrowLeft, ArrowRight, RotateCw, Search, Settings } from "lucide-react";
import type { ReactElement } from "react";
import { useStore } from "zustand";
import { ProjectButton } from "../project/project-button.tsx";
import { useServices } from "../state/services.ts";
import { useCommandInfo } from "../state/use-command.ts";
import { useDatabase } from "../state/use-session.ts";
import { CommandButton } from "../widgets/command-button.tsx";
import { baseName, folderOf, shortPath } from "../widgets/format.ts";
import { ProblemCount } from "./problem-count.tsx";
import { ShareMenu } from "./share-menu.tsx";

export function TopBar(): ReactElement {
  const { places } = useServices();
  const { setup } = useDatabase();
  const canGoBack = useStore(places, (state) => state.past.length > 0);
  const canGoForward = useStore(places, (state) => state.future.length > 0);
  return (
    <header className="top-bar">
      <div>
        <CommandButton run="back" icon={ArrowLeft} disabled={!canGoBack} />
        <CommandButton run="forward" icon={ArrowRight} disabled={!canGoForward} />
        <ProjectButton />
        <h1>{baseName(setup.root)}</h1>
        <CommandButton run="setup" variant="quiet" className="top-bar-folder" data-tip={`Set-up of ${setup.root}`}>
          <span className="clip">{shortPath(folderOf(setup.root))}</span>
        </CommandButton>
      </div>
      <CommandButton run="palette" icon={Search} className="top-bar-search" data-tip={undefined}>
        <span className="clip">Go to a record, class, file or command</span>
        <kbd>{useCommandInfo("palette").shortcut}</kbd>
      </CommandButton>
      <div className="top-bar-end">
        <ProblemCount />
        <ShareMenu />
        <CommandButton run="reload" icon={RotateCw} />
        <CommandButton run="preferences" icon={Settings} />
      </div>
    </header>
  );
}
