import "./tour.css";
import { X } from "lucide-react";
import { useEffect, useState, type ReactElement, type ReactNode } from "react";
import { useCommands, useRunCommand } from "../state/use-command.ts";
import { useNavigation } from "../state/use-place.ts";
import { useSession } from "../state/use-session.ts";
import { Button, IconButton } from "../widgets/buttons.tsx";
import { baseName } from "../widgets/format.ts";
import { STOPS } from "./stops.ts";

const EXAMPLE = "Finch.td";

/** A strip under the panes, which stay in the user's hands. It shows only while the example does. */
export function Tour(): ReactNode {
  const run = useRunCommand();
  const [index, setIndex] = useState<number>();
  const showsExample = useSession(
    ({ database, loading }) => loading?.purpose !== "open" && baseName(database?.path ?? "") === EXAMPLE,
  );
  useCommands({
    tour() {
      setIndex(0);
      if (!showsExample) run("openExample");
    },
  });
  return index !== undefined && showsExample && <TourStop index={index} onMove={setIndex} />;
}

function TourStop({ index, onMove }: { index: number; onMove: (index: number | undefined) => void }): ReactElement {
  const { go } = useNavigation();
  const { title, text, pane, place } = STOPS[index];
  useEffect(() => go(place), [go, place]);
  const isLast = index === STOPS.length - 1;
  return (
    <aside className="tour" aria-label="Tour" data-pane={pane}>
      <span className="muted">{`${index + 1} of ${STOPS.length}`}</span>
      <p aria-live="polite">
        <strong>{title}</strong> {text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}
      </p>
      <Button disabled={index === 0} onClick={() => onMove(index - 1)}>
        Previous
      </Button>
      <Button variant="primary" autoFocus onClick={() => onMove(isLast ? undefined : index + 1)}>
        {isLast ? "Done" : "Next"}
      </Button>
      <IconButton icon={X} label="End the tour" onClick={() => onMove(undefined)} />
    </aside>
  );
}
