import { useState, type ReactElement } from "react";
import type { RootFile } from "../../engine/host/setup.ts";
import { useBridge } from "../state/use-session.ts";
import { EmptyState } from "../widgets/empty-state.tsx";
import { FilterBox } from "../widgets/filter-box.tsx";
import { baseName, folderOf } from "../widgets/format.ts";
import { VirtualRows } from "../widgets/virtual-rows.tsx";

export function FolderRoots({ roots: all }: { roots: readonly RootFile[] }): ReactElement {
  const bridge = useBridge();
  const [filter, setFilter] = useState("");
  const roots = all.filter((root) => root.relativePath.toLowerCase().includes(filter.trim().toLowerCase()));
  return (
    <div className="panel project-roots">
      <div className="toolbar project-form">
        <FilterBox label="Filter roots" value={filter} onChange={setFilter} autoFocus={wantsFocus()} />
      </div>
      {roots.length === 0 ? (
        <EmptyState title={all.length === 0 ? "This folder has no file to open" : "No root matches"} />
      ) : (
        <VirtualRows
          label="Roots"
          count={roots.length}
          onSelect={(index, { replace }) => replace || void bridge.call("openRoot", { path: roots[index].path })}
          renderRow={(index) => (
            <>
              <span className="link">{baseName(roots[index].path)}</span>{" "}
              <span className="muted clip">{folderOf(roots[index].relativePath)}</span>
            </>
          )}
        />
      )}
    </div>
  );
}

/** Not while the arrow keys move along the tabs. */
export function wantsFocus(): boolean {
  return !document.activeElement?.matches("[role=tab]:focus-visible");
}
