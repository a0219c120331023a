import { useEffect, useEffectEvent, useMemo, useState, type ReactElement } from "react";
import { maximizedPane, restorePane } from "../../panes/pane-focus.ts";
import { LAYOUT } from "../../panes/panes.tsx";
import { isRecord } from "../../state/place.ts";
import { useServices } from "../../state/services.ts";
import { useCommands } from "../../state/use-command.ts";
import { usePlace } from "../../state/use-place.ts";
import { useDatabase } from "../../state/use-session.ts";
import { usePreference } from "../../state/use-settings.ts";
import { useSummary } from "../../state/use-summary.ts";
import { useTrialCommands } from "../../trial/use-trial-commands.ts";
import { Source } from "./source.tsx";

/** The line that the user chose, or else where the subject is written. */
export function SubjectSource(): ReactElement {
  const { setup, dump } = useDatabase();
  const subject = usePlace((place) => place.subject);
  const chosen = usePlace((place) => place.source);
  const written = useSummary(subject && isRecord(subject) ? subject : undefined);
  const wanted = chosen ?? (written.pending ? undefined : written.answer?.location);
  // Until the next place is known the last one stays, so that the pane does not flicker.
  const [shown, setShown] = useState(wanted ?? { file: setup.opened, line: 1 });
  if (wanted && wanted !== shown) setShown(wanted);
  // The lines above a log's open dump are left empty.
  const location = useMemo(
    () => (dump && shown.line < dump.line ? { file: shown.file, line: dump.line } : shown),
    [dump, shown],
  );
  return <Source location={location} isLeaving={!chosen && written.pending} />;
}

/** A source link or a search must show its line, even if the pane was hidden or another one maximized. */
export function SourceRevealer(): null {
  const { places } = useServices();
  const [layout, setLayout] = usePreference(LAYOUT);
  const reveal = (): void => {
    const hidden = layout.hidden.filter((pane) => pane !== "source");
    if (hidden.length < layout.hidden.length) setLayout({ ...layout, hidden });
    if (maximizedPane()?.ariaLabel !== "Source") restorePane();
  };
  useCommands({ findInSource: reveal });
  useTrialCommands(() => {
    reveal();
    requestAnimationFrame(() =>
      document.querySelector<HTMLElement>(".source .cm-content")?.focus({ preventScroll: true }),
    );
  });
  const onVisit = useEffectEvent(() => reveal());
  useEffect(() => places.subscribe((now, before) => now.sourceVisits !== before.sourceVisits && onVisit()), [places]);
  return null;
}
