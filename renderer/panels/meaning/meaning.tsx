import { useMemo, useState, type ReactElement } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { FactSection } from "../../../engine/inspect/views/view.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { Answered } from "../../widgets/answered.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { Facts } from "../../widgets/facts.tsx";
import { FilterBox } from "../../widgets/filter-box.tsx";
import { IncompleteNote } from "../../widgets/not-made.tsx";

/** Nothing if no view applies to the record. */
export function useMeaningTitle(record: RecordKey): string | undefined {
  return useAnswer("meaningTitle", record.kind === "def" ? record : undefined).answer?.title;
}

export function Meaning({ record }: { record: RecordKey }): ReactElement {
  const asked = useAnswer("meaning", record);
  const { name } = asked.answered ?? record;
  const [typed, setTyped] = useState("");
  const hasCpus = asked.answer?.some(({ facts }) => facts.some(({ cpus }) => cpus)) ?? false;
  const cpu = hasCpus ? typed.trim().toLowerCase() : "";
  const narrowed = useMemo(() => (cpu === "" ? undefined : onProcessors(asked.answer ?? [], cpu)), [asked.answer, cpu]);
  return (
    <div className="panel">
      {hasCpus && (
        <div className="toolbar">
          <FilterBox label="Schedule on a processor" value={typed} onChange={setTyped} />
        </div>
      )}
      <Answered asked={asked}>
        {(sections) =>
          sections.length === 0 ? (
            <EmptyState title={`Nothing to list for ${name}`} />
          ) : narrowed?.length === 0 ? (
            <EmptyState title={`No processor's name has “${typed.trim()}”`} />
          ) : (
            <Facts key={`${name} ${cpu}`} label="Meaning" sections={narrowed ?? sections} />
          )
        }
      </Answered>
      <IncompleteNote />
    </div>
  );
}

/** Only the facts about processors whose names have the text. That of a whole name, or a sole one, starts open. */
function onProcessors(sections: readonly FactSection[], text: string): FactSection[] {
  const isWhole = (cpu: string): boolean => cpu.toLowerCase() === text;
  return sections.flatMap(({ title, facts }) => {
    const kept = facts.flatMap((fact) => {
      const cpus = fact.cpus?.filter((cpu) => cpu.toLowerCase().includes(text)) ?? [];
      return cpus.length > 0 ? { ...fact, cpus: cpus.some(isWhole) ? cpus.filter(isWhole) : cpus } : [];
    });
    const shown = kept.map((fact) => ({ ...fact, startsClosed: kept.length > 1 && !fact.cpus.some(isWhole) }));
    return shown.length > 0 ? { title, facts: shown } : [];
  });
}
