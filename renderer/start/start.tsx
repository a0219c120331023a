import "./start.css";
import { CircleX } from "lucide-react";
import type { ReactElement } from "react";
import type { Loading, SessionState } from "../../electron/contract.ts";
import { ProjectPage } from "../project/project-page.tsx";
import { useBridge, useSession } from "../state/use-session.ts";
import { Button } from "../widgets/buttons.tsx";
import { CommandButton } from "../widgets/command-button.tsx";
import { EmptyState } from "../widgets/empty-state.tsx";
import { baseName, formatCount, sentence } from "../widgets/format.ts";
import { ProgressBar } from "../widgets/progress.tsx";
import { Welcome } from "./welcome.tsx";

/** The window while it has no database to show. */
export function Start(): ReactElement {
  const { loading, folder, failure } = useSession((session) => session);
  if (folder && !loading) return <ProjectPage key={folder.path} folder={folder} />;
  return (
    <main className="start">
      {loading ? <LoadProgress loading={loading} /> : failure ? <Failure failure={failure} /> : <Welcome />}
    </main>
  );
}

function LoadProgress({ loading: { path, progress } }: { loading: Loading }): ReactElement {
  const bridge = useBridge();
  const title = `Loading ${baseName(path)}`;
  return (
    <div className="load-progress">
      <h1 className="clip">{title}</h1>
      <ProgressBar label={title} />
      <p className="muted">
        <span className="clip">{progress ? baseName(progress.file) : "Finding the root and its include folders"}</span>
        {progress && <span className="count"> {formatCount(progress.defs)} records</span>}
      </p>
      <Button autoFocus onClick={() => void bridge.call("cancelLoad")}>
        Cancel
      </Button>
    </div>
  );
}

function Failure({ failure }: { failure: NonNullable<SessionState["failure"]> }): ReactElement {
  const bridge = useBridge();
  const actions = (
    <>
      <Button variant="primary" autoFocus onClick={() => void bridge.call("reload")}>
        Reload
      </Button>
      <CommandButton run="open">Open another file…</CommandButton>
      <Button onClick={() => void bridge.call("dismiss")}>Dismiss</Button>
    </>
  );
  return (
    <div role="alert">
      <h1 className="visually-hidden">tdscope</h1>
      <EmptyState icon={CircleX} title={`${baseName(failure.path)} is not loaded`} actions={actions}>
        {sentence(failure.message)}
      </EmptyState>
    </div>
  );
}
