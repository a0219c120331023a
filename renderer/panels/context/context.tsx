import "./context.css";
import type { ReactElement } from "react";
import type { PoolSummary } from "../../../engine/inspect/pools/pools.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { usePlaceDetail } from "../../state/use-place.ts";
import { Answered } from "../../widgets/answered.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { formatCount } from "../../widgets/format.ts";
import { ROW_HEIGHT, VirtualRows } from "../../widgets/virtual-rows.tsx";
import { PoolEntries } from "./pool-entries.tsx";

interface Browsing {
  readonly pool: string;
  readonly filter: string;
}

const COLUMNS = [
  { title: "Pool", tip: "A table in which the context keeps one of each value, or of each name" },
  { title: "Entries", tip: "Different values" },
  { title: "Requests", tip: "How often a value was asked for" },
  { title: "Hits", tip: "Requests that found their value there already" },
];

/** The context's pools, and the entries of the selected one. */
export function Context(): ReactElement {
  const asked = useAnswer("pools", {});
  return <Answered asked={asked}>{(pools) => <Pools pools={pools} />}</Answered>;
}

function Pools({ pools }: { pools: readonly PoolSummary[] }): ReactElement {
  const [browsing, browse] = usePlaceDetail<Browsing>("context");
  const selected = Math.max(
    0,
    pools.findIndex(({ name }) => name === browsing?.pool),
  );
  const pool = pools.at(selected)?.name;
  if (pool === undefined) return <EmptyState title="This context has no pools" />;
  return (
    <div className="panel">
      <div className="context-pools" style={{ height: (pools.length + 1.2) * ROW_HEIGHT }}>
        <VirtualRows
          role="grid"
          label="Pools"
          count={pools.length}
          selected={selected}
          onSelect={(index) => browse({ pool: pools[index].name, filter: "" }, { replace: true })}
          header={COLUMNS.map(({ title, tip }) => (
            <span key={title} role="columnheader" data-tip={tip}>
              {title}
            </span>
          ))}
          renderRow={(index) => <PoolCells pool={pools[index]} />}
        />
      </div>
      <PoolEntries
        key={pool}
        pool={pool}
        filter={browsing?.pool === pool ? browsing.filter : ""}
        onFilter={(filter) => browse({ pool, filter }, { replace: true })}
      />
    </div>
  );
}

function PoolCells({ pool: { name, entries, requests, hits } }: { pool: PoolSummary }): ReactElement {
  const share = requests === 0 ? 0 : Math.floor((100 * hits) / requests);
  return (
    <>
      <span role="gridcell" className={requests === 0 ? "clip muted" : "clip"}>
        {name}
      </span>
      <span role="gridcell">{formatCount(entries)}</span>
      <span role="gridcell">{formatCount(requests)}</span>
      <span role="gridcell" className="context-hits" data-tip={`${share}% of requests`}>
        {formatCount(hits)}
        <span className="context-share" style={{ width: `${share * 0.85}%` }} />
      </span>
    </>
  );
}
