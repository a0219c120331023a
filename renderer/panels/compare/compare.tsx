import { Columns2, Plus } from "lucide-react";
import { useState, type ReactElement } from "react";
import * as v from "valibot";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import { isRecord } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { usePlace } from "../../state/use-place.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Checkbox } from "../../widgets/buttons.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { FilterBox } from "../../widgets/filter-box.tsx";
import { Picker } from "../../widgets/picker.tsx";
import { PopoverButton } from "../../widgets/popover.tsx";
import { NotMerged } from "./not-merged.tsx";
import { SideBySideTable } from "./side-by-side-table.tsx";
import { useCompared } from "./use-compared.ts";
import "./compare.css";

const DIFFERENCES_ONLY = preference("compare.differencesOnly", v.boolean(), true);

export function Compare(): ReactElement {
  const compared = useCompared();
  const subject = usePlace((place) => place.subject);
  const [filter, setFilter] = useState("");
  const [differencesOnly, setDifferencesOnly] = usePreference(DIFFERENCES_ONLY);
  // With one record picked, walking down the table compares each def with it.
  const joins = compared.records.length < 2 && subject !== undefined && isRecord(subject) && !compared.has(subject);
  const records = joins ? [...compared.records, subject] : [...compared.records];
  const asked = useAnswer("sideBySide", records.length > 1 ? { records } : undefined);

  const addButton = (variant: "plain" | "quiet", text: string): ReactElement => (
    <PopoverButton icon={Plus} label="Add a record" text={text} variant={variant}>
      {(close) => (
        <RecordPicker
          shown={records}
          onPick={(record) => {
            close();
            compared.set([...records, record]);
          }}
        />
      )}
    </PopoverButton>
  );
  if (records.length < 2) {
    return (
      <EmptyState icon={Columns2} title="Compare records side by side" actions={addButton("plain", "Add a record")}>
        Add another record here, or tick rows in the table.
      </EmptyState>
    );
  }
  return (
    <div className="panel">
      <div className="toolbar compare-toolbar">
        <FilterBox label="Filter fields" value={filter} onChange={setFilter} />
        <Checkbox checked={differencesOnly} onChange={setDifferencesOnly}>
          Differences only
        </Checkbox>
        {addButton("quiet", "Add")}
      </div>
      {records.length === 2 && <NotMerged left={records[0]} right={records[1]} />}
      <Answered asked={asked}>
        {(answer) => <SideBySideTable answer={answer} filter={filter} differencesOnly={differencesOnly} />}
      </Answered>
    </div>
  );
}

interface RecordPickerProps {
  readonly shown: readonly RecordKey[];
  readonly onPick: (record: RecordKey) => void;
}

function RecordPicker({ shown, onPick }: RecordPickerProps): ReactElement {
  const [typed, setTyped] = useState("");
  const { answer = [], pending } = useAnswer("recordsToCompare", { typed, shown: [...shown] });
  const options = answer.map((record) => ({ content: record.name, detail: record.label, pick: () => onPick(record) }));
  return <Picker label="Name of a record" typed={typed} onType={setTyped} options={options} pending={pending} />;
}
