import "./frame.css";
import type { ReactElement } from "react";
import { Start } from "../start/start.tsx";
import { useSession } from "../state/use-session.ts";
import { Tour } from "../tour/tour.tsx";
import { ErrorBoundary } from "../widgets/error-boundary.tsx";
import { Tooltip } from "../widgets/tooltip.tsx";
import { Banners } from "./banners.tsx";
import { Dialogs } from "./dialogs.tsx";
import { DropTarget } from "./drop-target.tsx";
import { Notices } from "./notices.tsx";
import { StatusBar } from "./status-bar.tsx";
import { TopBar } from "./top-bar.tsx";
import { Workbench } from "./workbench.tsx";

export function App(): ReactElement {
  // Panels start afresh for another root, and keep their state through reloads of one.
  const root = useSession(({ database, folder, loading }) =>
    folder || loading?.purpose === "open" ? undefined : database?.setup.root,
  );
  return (
    <div className="panel app">
      <ErrorBoundary>
        {root === undefined ? (
          <Start />
        ) : (
          <>
            <TopBar />
            <main className="panel">
              <Banners />
              <Workbench key={root} />
            </main>
            <StatusBar />
          </>
        )}
        <Tour />
        <Dialogs />
      </ErrorBoundary>
      <DropTarget />
      <Notices />
      <Tooltip />
    </div>
  );
}
