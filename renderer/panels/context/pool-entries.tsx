import { useState, type ReactElement, type ReactNode } from "react";
import type { PoolEntry } from "../../../engine/inspect/pools/pools.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { usePage } from "../../state/use-page.ts";
import { useNavigation } from "../../state/use-place.ts";
import { Answered } from "../../widgets/answered.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { FilterBox } from "../../widgets/filter-box.tsx";
import { plural } from "../../widgets/format.ts";
import { RecordLink } from "../../widgets/links.tsx";
import { VirtualRows } from "../../widgets/virtual-rows.tsx";

interface PoolEntriesProps {
  readonly pool: string;
  readonly filter: string;
  readonly onFilter: (filter: string) => void;
}

/** The selected entry shows whole. One that is a node also opens it. */
export function PoolEntries({ pool, filter, onFilter }: PoolEntriesProps): ReactElement {
  const { select } = useNavigation();
  const [{ start, end }, onRange] = usePage();
  const [picked, setPicked] = useState({ filter, index: -1 });
  const selected = picked.filter === filter ? picked.index : -1;
  const asked = useAnswer("poolEntries", { pool, filter, start, count: end - start });
  const rowAt = (index: number): PoolEntry | undefined => asked.answer?.rows[index - (asked.answered?.start ?? 0)];
  return (
    <div className="panel">
      <div className="toolbar">
        <FilterBox label="Filter the entries" value={filter} onChange={onFilter} />
        {asked.answer && <span className="count">{plural(asked.answer.total, "entry", "entries")}</span>}
      </div>
      <Answered asked={asked} label="Searching">
        {({ total }) =>
          total === 0 ? (
            <EmptyState title={filter.trim() === "" ? "This pool is empty" : "Nothing matches"} />
          ) : (
            <VirtualRows
              label="Entries"
              count={total}
              selected={selected}
              scrollKey={filter}
              keyOf={(index) => `${index} ${index === selected}`}
              isTall={(index) => index === selected}
              onRange={onRange}
              onSelect={(index, how) => {
                setPicked({ filter, index });
                const record = rowAt(index)?.record;
                if (record) select(record, how);
              }}
              rowAttributes={(index) => ({
                className: "context-entry",
                "aria-label": rowAt(index) ? undefined : "Loading",
              })}
              renderRow={(index) => <Entry entry={rowAt(index)} isWhole={index === selected} />}
            />
          )
        }
      </Answered>
    </div>
  );
}

function Entry({ entry, isWhole }: { entry: PoolEntry | undefined; isWhole: boolean }): ReactNode {
  if (!entry) return null;
  const { record, text } = entry;
  return (
    <span className={isWhole ? "mono value-wrapped" : "mono clip"}>
      {record && <RecordLink to={record}>{record.name}</RecordLink>}
      {text.slice(record?.name.length)}
    </span>
  );
}
