import { Download } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { View } from "../../../engine/inspect/table/view.ts";
import { useBridge, useCopy, useDatabase, useNotify } from "../../state/use-session.ts";
import { Button } from "../../widgets/buttons.tsx";
import { Dialog } from "../../widgets/dialog.tsx";
import { baseName, sentence } from "../../widgets/format.ts";
import { MenuButton } from "../../widgets/popover.tsx";
import { ProgressBar } from "../../widgets/progress.tsx";

interface ExportMenuProps {
  readonly view: View;
  readonly columns: readonly string[];
}

export function ExportMenu({ view, columns }: ExportMenuProps): ReactElement {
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
        <Dialog title="Exporting" className="export-dialog" onClose={underWay.cancel}>
          <div className="dialog-body">
            <ProgressBar label="Exporting" fraction={underWay.fraction} />
          </div>
          <div className="dialog-actions">
            <Button onClick={underWay.cancel}>Cancel</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
