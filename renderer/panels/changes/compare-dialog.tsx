import { useState, type ReactElement, type ReactNode } from "react";
import { useCommands } from "../../state/use-command.ts";
import { useNavigation } from "../../state/use-place.ts";
import { useBridge, useDatabase, useSession } from "../../state/use-session.ts";
import { Button } from "../../widgets/buttons.tsx";
import { Dialog } from "../../widgets/dialog.tsx";
import "./changes.css";

/** Opens the dialog on the Compare command. */
export function CompareDialogHost(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useCommands({ compare: () => setOpen(true) });
  return isOpen && <CompareDialog onClose={() => setOpen(false)} />;
}

function CompareDialog({ onClose }: { onClose: () => void }): ReactElement {
  const bridge = useBridge();
  const { go } = useNavigation();
  const database = useDatabase();
  const last = useSession((session) => session.comparison);
  const [path, setPath] = useState(last?.path ?? database.setup.root);
  const [folders, setFolders] = useState(last?.ownFolders.join("\n") ?? "");
  const [defines, setDefines] = useState((last ?? database).setup.defines.join(" "));

  const browse = async (): Promise<void> => {
    setPath((await bridge.call("pickPath", { kind: "file", title: "Compare with" })) ?? path);
  };
  const submit = (): void => {
    const overrides = {
      includeDirs: folders.split("\n").flatMap((line) => line.trim() || []),
      defines: defines.split(/[\s,]+/).flatMap((word) => word.replace(/^-D/, "") || []),
    };
    void bridge.call("compareWith", { path: path.trim(), overrides });
    go({ listTab: "changes" });
    onClose();
  };
  return (
    <Dialog title="Compare with another file" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <div className="dialog-body compare-form">
          <p className="muted">
            Pick the same target in another checkout, or keep this file and give other defines. It is the old side; the
            open database is the new one.
          </p>
          <div className="compare-file">
            <label className="spacer">
              File
              <input className="input mono" value={path} onChange={(event) => setPath(event.target.value)} />
            </label>
            <Button onClick={() => void browse()}>Browse…</Button>
          </div>
          {database.can.setup && (
            <>
              <label>
                Defines
                <input
                  className="input mono"
                  placeholder="None"
                  value={defines}
                  onChange={(event) => setDefines(event.target.value)}
                />
              </label>
              <label>
                Include folders, one a line
                <textarea
                  className="input mono"
                  rows={2}
                  placeholder="Found automatically"
                  value={folders}
                  onChange={(event) => setFolders(event.target.value)}
                />
              </label>
            </>
          )}
        </div>
        <div className="dialog-actions">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={path.trim() === ""}>
            Compare
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
