import type { ReactElement, ReactNode } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { Answered } from "../../widgets/answered.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { Facts } from "../../widgets/facts.tsx";
import { IncompleteNote } from "../../widgets/not-made.tsx";

/** The defs whose lists lead to a record when they are flattened. */
export function FlattenedHolders({ record, control }: { record: RecordKey; control: ReactNode }): ReactElement {
  const asked = useAnswer("flattenedHolders", record);
  return (
    <div className="panel">
      <div className="toolbar">
        <span className="spacer" />
        {control}
      </div>
      <Answered asked={asked}>
        {(sections) =>
          sections.length === 0 ? (
            <EmptyState title={`No list leads to ${record.name}`} />
          ) : (
            <Facts label="Flattened users" sections={sections} />
          )
        }
      </Answered>
      <IncompleteNote />
    </div>
  );
}
