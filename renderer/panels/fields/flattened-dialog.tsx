import type { ReactElement } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Dialog } from "../../widgets/dialog.tsx";
import { Facts } from "../../widgets/facts.tsx";

interface FlattenedDialogProps {
  readonly record: RecordKey;
  readonly field: string;
  readonly onClose: () => void;
}

/** A list of records, with all that those lead to. */
export function FlattenedDialog({ record, field, onClose }: FlattenedDialogProps): ReactElement {
  const asked = useAnswer("flattened", { record, field });
  return (
    <Dialog title={`${record.name}.${field}`} className="flattened-dialog" onClose={onClose}>
      <Answered asked={asked}>{(section) => <Facts label="Flattened" sections={[section]} />}</Answered>
    </Dialog>
  );
}
