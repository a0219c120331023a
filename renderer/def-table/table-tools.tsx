import { Download, Plus } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { View } from "../../engine/inspect/table/view.ts";
import { useAnswer } from "../state/use-answer.ts";
import { useBridge, useCopy, useDatabase, useNotify } from "../state/use-session.ts";
import { sentence } from "../widgets/answered.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { baseName } from "../widgets/format.ts";
import { Picker } from "../widgets/picker.tsx";
import { MenuButton, PopoverButton } from "../widgets/popover.tsx";
import { Progress } from "../widgets/progress.tsx";
import { CLASS_COLUMN, columnTitle } from "./preferences.ts";

const NUMBER_TYPE = /^(int|bit|bits<\d>)$/;

interface ToolProps {
  readonly view: View;
  readonly columns: readonly string[];
}

interface AddColumnProps extends ToolProps {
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

export function ExportMenu({ view, columns }: ToolProps): ReactElement {
  const bridge = useBridge();
  const notify = useNotify();
  const copy = useCopy();
  const stem = baseName(useDatabase().setup.root).replace(/\.\w+$/, "");
  // Only an export that takes a while reports progress.
  const [underWay, setUnderWay] = useState<{ readonly fraction: number; readonly cancel: () => void }>();
  const exported = async (format: "csv" | "json" | "table"): Promise<string | undefined> => {
    const onProgress = (fraction: number): void => setUnderWay({ fraction, cancel: asked.cancel });
    const asked = bridge.ask("exportDefs", { view, columns: [...columns], format }, { onProgress });
    const reply = await asked.reply;
    setUnderWay(undefined);
    if (reply.kind === "refused") notify(sentence(reply.message), "error");
    return reply.kind === "answer" ? reply.answer : undefined;
  };
  const save = async (format: "csv" | "json"): Promise<void> => {
    const text = await exported(format);
    if (text === undefined) return;
    // Without a byte-order mark, Excel takes a CSV file for the system's own code page.
    const mark = format === "csv" && /\P{ASCII}/u.test(text) ? "\uFEFF" : "";
    const path = await bridge.call("saveExport", { name: `${stem}-defs.${format}`, text: mark + text });
    if (path !== undefined) notify(`Saved ${baseName(path)}`);
  };
  const items = [
    { label: "Save as CSV…", run: () => void save("csv") },
    { label: "Save as JSON…", run: () => void save("json") },
    { label: "Copy as text", run: () => void exported("table").then((text) => text !== undefined && copy(text)) },
  ];
  return (
    <>
      <MenuButton icon={Download} label="Export" items={items} />
      {underWay && (
        <Dialog title="Export" onClose={underWay.cancel}>
          <div className="dialog-body">
            <Progress label="Exporting" fraction={underWay.fraction} onCancel={underWay.cancel} />
          </div>
        </Dialog>
      )}
    </>
  );
}
