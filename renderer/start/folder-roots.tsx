import { useState, type ReactElement } from "react";
import type { SessionState } from "../../electron/contract.ts";
import { useBridge } from "../state/use-session.ts";
import { Button } from "../widgets/buttons.tsx";
import { CommandButton } from "../widgets/command-button.tsx";
import { EmptyState } from "../widgets/empty-state.tsx";
import { FilterBox } from "../widgets/filter-box.tsx";
import { baseName, folderOf, plural } from "../widgets/format.ts";
import { VirtualRows } from "../widgets/virtual-rows.tsx";

export function FolderRoots({ folder }: { folder: NonNullable<SessionState["folder"]> }): ReactElement {
  const bridge = useBridge();
  const [filter, setFilter] = useState("");
  const roots = folder.roots.filter((root) => root.relativePath.toLowerCase().includes(filter.trim().toLowerCase()));
  return (
    <div className="start-page">
      <h1 className="clip">{baseName(folder.path)}</h1>
      <p className="muted start-lead clip">
        {plural(folder.roots.length, "root")} in {folder.path}
      </p>
      <div className="panel start-roots">
        <div className="toolbar">
          <FilterBox label="Filter roots" value={filter} onChange={setFilter} autoFocus />
        </div>
        {roots.length === 0 ? (
          <EmptyState title={folder.roots.length === 0 ? "This folder has no file to open" : "No root matches"} />
        ) : (
          <VirtualRows
            label="Roots"
            count={roots.length}
            onSelect={(index, { replace }) => replace || void bridge.call("open", { path: roots[index].path })}
            renderRow={(index) => (
              <>
                <span className="link">{baseName(roots[index].path)}</span>{" "}
                <span className="muted clip">{folderOf(roots[index].relativePath)}</span>
              </>
            )}
          />
        )}
      </div>
      <div className="start-actions">
        <CommandButton run="openFolder">Open another folder…</CommandButton>
        <Button onClick={() => void bridge.call("dismiss")}>Cancel</Button>
      </div>
    </div>
  );
}
