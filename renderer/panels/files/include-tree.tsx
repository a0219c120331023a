import { FileSymlink } from "lucide-react";
import { useMemo, useState, type ReactElement } from "react";
import * as v from "valibot";
import type { IncludedFile } from "../../../engine/inspect/source/include-tree.ts";
import { isRecord } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useSummary } from "../../state/use-summary.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Button, IconButton } from "../../widgets/buttons.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { FilterBox } from "../../widgets/filter-box.tsx";
import { baseName, classNames, formatCount, placeOf, plural } from "../../widgets/format.ts";
import { SeverityIcon } from "../../widgets/severity-icon.tsx";
import { Tree, useToggledKeys } from "../../widgets/tree.tsx";
import { fileRows, type FileRow } from "./file-rows.ts";

const SHOWS_REPEATS = preference("showsRepeatedIncludes", v.boolean(), false);

/** It follows the file that the source pane shows. */
export function IncludeTree(): ReactElement {
  const { showSource } = useNavigation();
  const [filter, setFilter] = useState("");
  const [closed, toggle] = useToggledKeys();
  const [picked, setPicked] = useState<FileRow>();
  const [showsRepeats, setShowsRepeats] = usePreference(SHOWS_REPEATS);
  const tree = useAnswer("includeTree", {});
  const chosen = usePlace((place) => place.source?.file);
  const subject = usePlace((place) => place.subject);
  const written = useSummary(!chosen && subject && isRecord(subject) ? subject : undefined);
  const current = chosen ?? written.answer?.location?.file;
  const rows = useMemo(
    () => fileRows(tree.answer ?? [], { filter, closed, showsRepeats }),
    [tree.answer, filter, closed, showsRepeats],
  );
  const selected = picked && targetOf(picked).file === current ? picked : rows.find((row) => row.file === current);

  return (
    <div className="panel">
      <div className="toolbar">
        <FilterBox label="Filter files" value={filter} onChange={setFilter} />
        {tree.answer?.some(({ isRepeat }) => isRepeat) && (
          <IconButton
            icon={FileSymlink}
            label="Show repeated includes"
            aria-pressed={showsRepeats}
            onClick={() => setShowsRepeats(!showsRepeats)}
          />
        )}
      </div>
      <Answered asked={tree}>
        {() =>
          rows.length === 0 ? (
            <EmptyState
              title={filter === "" ? "No file could be read" : "No file matches"}
              actions={filter !== "" && <Button onClick={() => setFilter("")}>Clear the filter</Button>}
            />
          ) : (
            <Tree
              label="Files"
              rows={rows}
              selectedKey={selected?.key}
              onToggle={(row) => toggle(row.key)}
              onSelect={(row, options) => {
                setPicked(row);
                showSource(targetOf(row), options);
              }}
              renderRow={(row) => <FileName row={row} />}
            />
          )
        }
      </Answered>
    </div>
  );
}

/** A file that was read before has its own row, so a later row leads to the `include`. */
function targetOf({ file, isRepeat, includedAt }: IncludedFile): { file: string; line: number } {
  return isRepeat && includedAt ? includedAt : { file, line: 1 };
}

function FileName({ row }: { row: FileRow }): ReactElement {
  const { file, lines, isRepeat, includedAt, errors } = row;
  const origin = includedAt ? `\nIncluded${isRepeat ? " again" : ""} at ${placeOf(includedAt)}` : "";
  return (
    <>
      <span className={classNames("clip", isRepeat && "muted")} data-tip={`${file}\n${plural(lines, "line")}${origin}`}>
        {baseName(file)}
      </span>
      {errors > 0 && (
        <span className="row-mark">
          <SeverityIcon severity="error" />
        </span>
      )}
      {isRepeat ? (
        <span className="row-mark">
          <FileSymlink role="img" aria-label="included again" />
        </span>
      ) : (
        <span className="count"> {formatCount(lines)}</span>
      )}
    </>
  );
}
