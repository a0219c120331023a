import "./passes.css";
import { useMemo, useState, type ReactElement } from "react";
import type { PassTimeline } from "../../../engine/metadata/inspect/passes/timeline.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useDatabase } from "../../state/use-session.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Button } from "../../widgets/buttons.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { FilterBox } from "../../widgets/filter-box.tsx";
import { formatCount, plural, sentence } from "../../widgets/format.ts";
import { ProgressBar } from "../../widgets/progress.tsx";
import { Tree, useToggledKeys } from "../../widgets/tree.tsx";
import { rowsOf, type ListedPass, type PassEvent, type Row } from "./pass-rows.ts";
import { useShowDump } from "./use-show-dump.ts";

/** The dumps of a log, at once, and under each what its pass dropped, once all have been read. */
export function Passes(): ReactElement {
  const open = useDatabase().dump?.number;
  const showDump = useShowDump();
  const [typed, setTyped] = useState("");
  const [onlyLosses, setOnlyLosses] = useState(false);
  const [closed, toggle] = useToggledKeys();
  const [picked, setPicked] = useState<Row>();
  const dumps = useAnswer("dumps", {});
  const asked = useAnswer("passTimeline", {});
  const timeline = asked.answer;
  const filter = typed.trim();
  const isVariable = filter !== "" && timeline?.variables.includes(filter) === true;
  const rows = useMemo(
    () => rowsOf(timeline?.rows ?? dumps.answer ?? [], { filter, isVariable, onlyLosses, closed }),
    [timeline, dumps.answer, filter, isVariable, onlyLosses, closed],
  );
  const pick = (row: Row): void => {
    setPicked(row);
    showDump({ dump: row.pass.number, line: (row.event ?? row.pass).line });
  };
  const list = (
    <Tree
      label="Passes"
      className="passes"
      rows={rows}
      selectedKey={picked?.key ?? String(open)}
      onToggle={({ key }) => toggle(key)}
      onSelect={pick}
      renderRow={({ pass, event }) => (event ? <EventLine event={event} /> : <PassLine pass={pass} />)}
    />
  );
  const nothing = (known: PassTimeline): ReactElement => {
    const isWhole = known.rows.every(({ losses }) => losses);
    const verdict = isWhole ? `No pass dropped ${filter || "anything"}` : "No loss found, but not all passes are known";
    return <EmptyState title={filter && !isVariable ? "Nothing matches" : verdict}>{coverage(known)}</EmptyState>;
  };
  return (
    <div className="panel">
      <div className="toolbar">
        <FilterBox label="Variable, function or pass" value={typed} onChange={setTyped} />
        <span className="segments">
          <Button aria-pressed={!onlyLosses} onClick={() => setOnlyLosses(false)}>
            All
          </Button>
          <Button aria-pressed={onlyLosses} onClick={() => setOnlyLosses(true)}>
            With losses
          </Button>
        </span>
      </div>
      {rows.length > 0 ? (
        list
      ) : (
        <Answered asked={asked} label="Comparing the dumps">
          {nothing}
        </Answered>
      )}
      {rows.length > 0 && (
        <div className="passes-footer muted" role="status">
          {timeline ? totals(timeline) : sentence(asked.error ?? "comparing the dumps")}
          {asked.pending && <ProgressBar label="Comparing the dumps" fraction={asked.progress} />}
        </div>
      )}
    </div>
  );
}

function PassLine({ pass: { number, pass, unit, remark, hasError } }: { pass: ListedPass }): ReactElement {
  return (
    <>
      <span className="pass-number mono muted">{number} </span>
      <span className="clip" data-tip={remark && sentence(remark)}>
        {pass} <span className="mono muted">{unit}</span>
        {remark && <span className={hasError ? "severity-error" : "muted"}> · {remark}</span>}
      </span>
    </>
  );
}

function EventLine({ event }: { event: PassEvent }): ReactElement {
  const isLoss = !("isLoss" in event) || event.isLoss;
  return (
    <span className={isLoss ? "pass-event pass-loss" : "pass-event"}>
      <span className="mono muted">{event.function} </span>
      {event.text}
    </span>
  );
}

function totals(timeline: PassTimeline): string {
  const known = timeline.rows.flatMap(({ losses }) => losses ?? []);
  const locations = known.flatMap((losses) => losses.locations).length;
  const variables = known.flatMap((losses) => losses.variables).filter(({ isLoss }) => isLoss).length;
  return `${plural(locations, "location")} and ${plural(variables, "variable")} dropped. ${coverage(timeline)}`;
}

function coverage({ rows, partial }: PassTimeline): string {
  const unknown = rows.filter(({ losses }) => !losses).length;
  if (unknown === 0) return `All ${plural(rows.length, "dump")} were compared.`;
  const advice = partial > 0 ? " With -print-module-scope, each dump is a whole module." : "";
  return `${formatCount(unknown)} of ${plural(rows.length, "dump")} could not be compared.${advice}`;
}
