import { Minimize2 } from "lucide-react";
import { useEffect, useReducer, useSyncExternalStore, type ReactElement, type ReactNode } from "react";
import { maximizedPane, onMaximizedChange, restorePane } from "../panes/pane-focus.ts";
import { isRecord } from "../state/place.ts";
import { usePlace } from "../state/use-place.ts";
import { useSummary } from "../state/use-summary.ts";
import { Button } from "../widgets/buttons.tsx";
import { displayName } from "../widgets/links.tsx";

/** A maximized pane hides the record's header, so this names the record above it. */
export function MaximizedBar(): ReactNode {
  // A move can take the maximized pane away.
  const [, checkAgain] = useReducer((count: number) => count + 1, 0);
  useEffect(checkAgain, [usePlace((place) => place), checkAgain]);
  return useSyncExternalStore(onMaximizedChange, maximizedPane) && <Bar />;
}

function Bar(): ReactElement {
  const subject = usePlace((place) => place.subject);
  const field = usePlace((place) => place.field);
  const summary = useSummary(subject && isRecord(subject) ? subject : undefined).answer;
  return (
    <div className="maximized-bar" role="group" aria-label="Maximized pane">
      <span className="mono clip">
        {subject && <strong>{displayName(summary?.record ?? subject)}</strong>}
        {field !== undefined && summary?.fields.includes(field) && `.${field}`}
      </span>
      <span className="spacer" />
      <Button variant="quiet" icon={Minimize2} onClick={restorePane}>
        Restore <kbd aria-hidden>Esc</kbd>
      </Button>
    </div>
  );
}
