import { Keyboard, Maximize2, PanelBottom, PanelLeft } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useBridge, useDatabase, useSession } from "../state/use-session.ts";
import { useSettings } from "../state/use-settings.ts";
import { Button } from "../widgets/buttons.tsx";
import { CommandButton } from "../widgets/command-button.tsx";
import { baseName, plural } from "../widgets/format.ts";
import { ProgressBar } from "../widgets/progress.tsx";
import { useNotMadeCount } from "../widgets/not-made.tsx";

export function StatusBar(): ReactElement {
  const { can, words, defs, classes, files, loadMilliseconds, updateMilliseconds, setup, dump } = useDatabase();
  const isWatching = useSettings((settings) => settings.reloadOnChange);
  const notMade = useNotMadeCount();
  const facts = [
    ...(dump ? [`Dump ${dump.number} of ${dump.count}, ${dump.title}`] : []),
    plural(defs, words.def),
    ...(can.inheritance ? [plural(classes, words.class, words.classes)] : []),
    ...(notMade > 0 ? [`${plural(notMade, "statement")} not made`] : []),
    `${isWatching ? "watching " : ""}${plural(files, "file")}`,
    updateMilliseconds === undefined
      ? `loaded in ${duration(loadMilliseconds)}`
      : `updated in ${duration(updateMilliseconds)}`,
  ];
  return (
    <footer className="status-bar">
      <span role="status" className="clip">
        {facts.join(" · ")}
      </span>
      <BackgroundLoad />
      <span className="spacer" />
      {can.setup && (
        <CommandButton run="setup" variant="quiet" data-tip="Change the set-up">
          {[`LLVM ${setup.llvmVersion}`, ...setup.defines.map((name) => `-D${name}`)].join(" ")}
        </CommandButton>
      )}
      <CommandButton run="toggleSide" icon={PanelLeft} />
      <CommandButton run="toggleSource" icon={PanelBottom} />
      {/* The pane to maximize is the one with the focus, so the button must not take it. */}
      <CommandButton run="maximizePane" icon={Maximize2} onMouseDown={(event) => event.preventDefault()} />
      <CommandButton run="shortcuts" icon={Keyboard} />
    </footer>
  );
}

function BackgroundLoad(): ReactNode {
  const bridge = useBridge();
  const loading = useSession((session) => session.loading);
  const isUpdating = useSession((session) => session.isUpdating);
  if (!loading) {
    return (
      isUpdating && (
        <span className="status-load after-a-moment">
          <ProgressBar label="Updating" />
          Updating
        </span>
      )
    );
  }
  const label = loading.purpose === "comparison" ? `Loading ${baseName(loading.path)} to compare` : "Reloading";
  return (
    <span className="status-load">
      <ProgressBar label={label} />
      <Button variant="quiet" onClick={() => void bridge.call("cancelLoad")}>
        Cancel
      </Button>
      <span className="clip">
        {label}
        {loading.progress && `: ${plural(loading.progress.defs, "def")}, ${baseName(loading.progress.file)}`}
      </span>
    </span>
  );
}

function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}
