import { useState, type ReactElement } from "react";
import type { ChangeRow } from "../../../engine/inspect/compare/change-list.ts";
import type { CauseRow, EditRow } from "../../../engine/inspect/why/pages.ts";
import { useAnswer, type Arguments } from "../../state/use-answer.ts";
import { usePage } from "../../state/use-page.ts";
import { useNavigation } from "../../state/use-place.ts";
import { Answered } from "../../widgets/answered.tsx";
import { sentence } from "../../widgets/format.ts";
import { Twisty } from "../../widgets/twisty.tsx";
import { VirtualRows, type Selection } from "../../widgets/virtual-rows.tsx";
import { CauseText } from "./both-sides.tsx";
import { DiffLines } from "./diff-lines.tsx";
import { keyOf, Row } from "./change-row.tsx";
import "./causes.css";

const TRACING = "Tracing the changes to their edits";

interface CauseListProps extends Pick<Arguments<"changesByCause">, "diff" | "filter"> {
  readonly chosenKey: string | undefined;
  readonly onChoose: (row: ChangeRow, selection: Selection) => void;
  /** What to show if there is no row. */
  readonly empty: ReactElement;
  /** In place of the progress or an error, for a user who has not asked for causes. */
  readonly meanwhile: ReactElement | undefined;
}

/** The changes under the edits that made them, and then the edits that no change is tied to. */
export function CauseList({ diff, filter, chosenKey, onChoose, empty, meanwhile }: CauseListProps): ReactElement {
  const { showSource } = useNavigation();
  const [closed, setClosed] = useState<string[]>([]);
  /** A record is listed under each of its edits, and only one of its rows is the chosen one. */
  const [chosenGroup, setChosenGroup] = useState<string>();
  const [{ start, end }, onRange] = usePage();
  const asked = useAnswer("changesByCause", { diff, filter, closed, start, count: end - start });
  const first = asked.answered?.start ?? 0;
  const rows = asked.answer?.rows ?? [];
  const rowAt = (index: number): CauseRow | undefined => rows[index - first];
  const isOpen = (row: CauseRow | undefined): boolean | undefined =>
    row?.type === "edit" && row.effect !== "" ? !closed.includes(row.key) : undefined;
  const toggle = ({ key }: CauseRow): void =>
    setClosed(closed.includes(key) ? closed.filter((each) => each !== key) : [...closed, key]);
  const inPage = rows.findIndex(
    (row) => row.type === "change" && keyOf(row) === chosenKey && row.key === (chosenGroup ?? row.key),
  );

  const renderRow = (row: CauseRow): ReactElement => {
    if (row.type === "change") return <Row row={row} />;
    if (row.type === "heading") return <span className="cause-heading clip">{row.title}</span>;
    return (
      <>
        <Twisty expanded={isOpen(row)} onToggle={() => toggle(row)} />
        <EditText row={row} />
      </>
    );
  };
  const status = (
    <p className="cause-status muted after-a-moment">
      {asked.error === undefined ? `${TRACING}…` : sentence(asked.error)}
    </p>
  );
  if (meanwhile && asked.answer === undefined)
    return (
      <>
        {meanwhile}
        {status}
      </>
    );
  return (
    <>
      <Answered asked={asked} label={TRACING}>
        {({ total }) =>
          total === 0 ? (
            empty
          ) : (
            <VirtualRows
              label="Changes by edit"
              role="tree"
              className="causes"
              count={total}
              selected={inPage < 0 ? -1 : first + inPage}
              scrollKey={JSON.stringify([diff, filter])}
              revealKey={chosenKey}
              onRange={onRange}
              keyOf={(index) => `${index} ${rowAt(index)?.type} ${rowAt(index)?.key}`}
              isTall={(index) => rowAt(index)?.type === "edit"}
              rowAttributes={(index) => ({
                className: `cause-${rowAt(index)?.type}-row`,
                "aria-level": rowAt(index)?.type === "change" ? 2 : 1,
                "aria-expanded": isOpen(rowAt(index)),
              })}
              onRowKey={(event, index) => {
                const row = rowAt(index);
                const wanted = { ArrowRight: true, ArrowLeft: false }[event.key];
                if (row && wanted !== undefined && isOpen(row) === !wanted) toggle(row);
              }}
              onSelect={(index, selection) => {
                const row = rowAt(index);
                if (row?.type === "edit" && row.location) showSource(row.location, selection);
                if (row?.type !== "change") return;
                setChosenGroup(row.key);
                onChoose(row, selection);
              }}
              renderRow={(index) => rows[index - first] && renderRow(rows[index - first])}
            />
          )
        }
      </Answered>
      {asked.isOutdated && status}
    </>
  );
}

function EditText({ row: { title, effect, hunk, notes } }: { row: EditRow }): ReactElement {
  return (
    <div className="cause-edit">
      <p>
        <span className="cause-place">{title}</span> {effect}
      </p>
      <DiffLines lines={hunk} />
      {notes.map((note, index) => (
        <p key={index}>
          <CauseText cause={note} />
        </p>
      ))}
    </div>
  );
}
