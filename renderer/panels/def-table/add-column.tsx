import { Plus } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { View } from "../../../engine/inspect/table/view.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { Picker } from "../../widgets/picker.tsx";
import { PopoverButton } from "../../widgets/popover.tsx";
import { CLASS_COLUMN, columnTitle } from "./preferences.ts";

const NUMBER_TYPE = /^(int|bit|bits<\d>)$/;

interface AddColumnProps {
  readonly view: View;
  readonly columns: readonly string[];
  /** `isNarrow` if the column holds numbers. */
  readonly onAdd: (column: string, isNarrow: boolean) => void;
}

export function AddColumn({ onAdd, ...props }: AddColumnProps): ReactElement {
  return (
    <PopoverButton icon={Plus} label="Add a column" text="Column">
      {(close) => (
        <ColumnPicker
          {...props}
          onAdd={(column, isNarrow) => {
            close();
            onAdd(column, isNarrow);
          }}
        />
      )}
    </PopoverButton>
  );
}

function ColumnPicker({ view, columns, onAdd }: AddColumnProps): ReactElement {
  const [typed, setTyped] = useState("");
  const { answer = [], pending } = useAnswer("completeColumn", { view, typed: typed.trim() });
  const classes = "class".startsWith(typed.toLowerCase()) ? [{ text: CLASS_COLUMN, detail: "direct parents" }] : [];
  const options = [...classes, ...answer]
    .filter(({ text }) => !columns.includes(text))
    .map((field) => ({
      ...field,
      content: columnTitle(field.text),
      pick: () => onAdd(field.text, NUMBER_TYPE.test(field.detail ?? "")),
    }));
  return <Picker label="Field, or Field.Field" typed={typed} onType={setTyped} options={options} pending={pending} />;
}
