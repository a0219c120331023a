import type { ReactElement } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useCan } from "../../state/use-session.ts";
import { Answered } from "../../widgets/answered.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { Facts } from "../../widgets/facts.tsx";
import { IncompleteNote } from "../../widgets/not-made.tsx";

/** Nothing if no view applies to the record. */
export function useMeaningTitle(record: RecordKey): string | undefined {
  return useAnswer("meaningTitle", useCan("meaning") && record.kind === "def" ? record : undefined).answer?.title;
}

export function Meaning({ record }: { record: RecordKey }): ReactElement {
  const asked = useAnswer("meaning", record);
  const { name } = asked.answered ?? record;
  return (
    <div className="panel">
      <Answered asked={asked}>
        {(sections) =>
          sections.length === 0 ? (
            <EmptyState title={`Nothing to list for ${name}`} />
          ) : (
            <Facts key={name} label="Meaning" sections={sections} />
          )
        }
      </Answered>
      <IncompleteNote />
    </div>
  );
}
