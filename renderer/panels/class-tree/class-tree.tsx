import { ArrowDownWideNarrow, ArrowDownAZ, GitMerge } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactElement } from "react";
import * as v from "valibot";
import type { ClassRow } from "../../../engine/inspect/browse/class-tree.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { useWords } from "../../state/use-session.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Button, IconButton } from "../../widgets/buttons.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { FilterBox } from "../../widgets/filter-box.tsx";
import { classNames, formatCount } from "../../widgets/format.ts";
import { Tree, useToggledKeys } from "../../widgets/tree.tsx";
import { NotMadeMark } from "../../widgets/not-made.tsx";

const FEW_TOPS = 4;
const ORDER = preference("classOrder", v.picklist(["use", "name"]), "use");

export function ClassTree(): ReactElement {
  const { select } = useNavigation();
  const words = useWords();
  const [filter, setFilter] = useState("");
  const [order, setOrder] = usePreference(ORDER);
  const [expanded, toggle] = useToggledKeys();
  const [picked, setPicked] = useState<ClassRow>();
  const tree = useAnswer("classTree", { filter, order, expanded: [...expanded] });

  // The class of the subject or else of the table. One that was reached elsewhere is brought into view.
  const current = usePlace(({ subject, query }) =>
    subject?.kind === "class" ? subject.name : /(?:^|\s)is:(\w+)(?:\s|$)/.exec(query)?.[1],
  );
  const isPicked =
    picked !== undefined && picked.name === current && tree.answer?.some(({ key }) => key === picked.key);
  const path = useAnswer(
    "classPath",
    current === undefined || picked?.name === current ? undefined : { name: current },
  );
  const reveal = useEffectEvent((keys: string[]) => keys.filter((key) => !expanded.has(key)).forEach(toggle));
  useEffect(() => reveal(path.answer?.slice(0, -1) ?? []), [path.answer]);
  // A tree with only a few tops would leave the pane empty, so those start open.
  const tops = useAnswer("classTree", {}).answer;
  useEffect(
    () =>
      reveal(tops && tops.filter((row) => row.defs !== undefined).length <= FEW_TOPS ? tops.map((row) => row.key) : []),
    [tops],
  );
  const selectedKey = isPicked ? picked.key : tree.answer?.find((row) => row.name === current)?.key;

  return (
    <div className="panel">
      <div className="toolbar">
        <FilterBox label={`Filter ${words.classes}`} value={filter} onChange={setFilter} />
        <IconButton
          icon={order === "use" ? ArrowDownWideNarrow : ArrowDownAZ}
          label={order === "use" ? "Sort by name" : "Put the most used first"}
          onClick={() => setOrder(order === "use" ? "name" : "use")}
        />
      </div>
      <Answered asked={tree} label="Counting defs">
        {(rows) =>
          rows.length === 0 ? (
            <EmptyState
              title={filter === "" ? "No classes" : `No ${words.class} matches`}
              actions={filter !== "" && <Button onClick={() => setFilter("")}>Clear the filter</Button>}
            />
          ) : (
            <Tree
              label="Classes"
              rows={rows}
              selectedKey={selectedKey}
              onToggle={(row) => toggle(row.key)}
              onSelect={(row, { replace }) => {
                setPicked(row);
                select({ kind: "class", name: row.name }, { query: `is:${row.name}`, listTab: "defs", replace });
              }}
              renderRow={(row) => <ClassName row={row} />}
            />
          )
        }
      </Answered>
    </div>
  );
}

function ClassName({ row }: { row: ClassRow }): ReactElement {
  const hasOthers = row.depth > 0 && row.otherParents.length > 0;
  return (
    <>
      <span className={classNames("mono clip", row.defs === 0 && "muted")}>{row.name}</span>
      {hasOthers && (
        <span className="row-mark" data-tip={`Also under ${row.otherParents.join(", ")}`}>
          <GitMerge aria-hidden />
        </span>
      )}
      {row.notMade && <NotMadeMark />}
      {row.defs !== undefined && <span className="count"> {formatCount(row.defs)}</span>}
    </>
  );
}
