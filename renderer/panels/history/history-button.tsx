import { GitCommitVertical } from "lucide-react";
import type { ReactNode } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { isRecord } from "../../state/place.ts";
import { useCommands } from "../../state/use-command.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { useBridge, useDatabase, useNotify } from "../../state/use-session.ts";
import { IconButton } from "../../widgets/buttons.tsx";

export function HistoryButton({ record, field }: { record: RecordKey; field: string }): ReactNode {
  const { obstacle, show } = useHistoryOf(record, field);
  return !obstacle && <IconButton icon={GitCommitVertical} label="Commits that changed this value" onClick={show} />;
}

export function HistoryCommand(): null {
  const notify = useNotify();
  const subject = usePlace((place) => place.subject);
  const field = usePlace((place) => place.field);
  const { obstacle, show } = useHistoryOf(subject && isRecord(subject) ? subject : undefined, field);
  useCommands({ fieldHistory: () => (obstacle ? notify(obstacle) : show?.()) });
  return null;
}

function useHistoryOf(
  record: RecordKey | undefined,
  field: string | undefined,
): { obstacle?: string; show?: () => void } {
  const bridge = useBridge();
  const { go } = useNavigation();
  const { isInRepository, can } = useDatabase();
  if (!isInRepository) return { obstacle: "This file is not in a git repository." };
  if (!record || field === undefined) return { obstacle: "Select a field first." };
  if (!can.namedDefs || /anonymous_\d/.test(record.name))
    return { obstacle: "A numbered record is another one in each commit, so it has no history." };
  const subject = { kind: record.kind, record: record.name, field };
  return { show: () => void bridge.call("findHistory", subject).then(() => go({ listTab: "history" })) };
}
