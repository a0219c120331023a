import "./lets.css";
import { useMemo, useState, type ReactElement } from "react";
import { Panel } from "react-resizable-panels";
import { CopyReport } from "../../widgets/copy-report.tsx";
import { Divider, Split } from "../../panes/panes.tsx";
import { useAnswer, type AnswerState } from "../../state/use-answer.ts";
import { usePage } from "../../state/use-page.ts";
import { usePlaceDetail } from "../../state/use-place.ts";
import { useDatabase } from "../../state/use-session.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Button } from "../../widgets/buttons.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { FilterBox } from "../../widgets/filter-box.tsx";
import { folderOf, formatCount, placeOf, plural } from "../../widgets/format.ts";
import { VirtualRows } from "../../widgets/virtual-rows.tsx";
import { IncompleteNote } from "../../widgets/not-made.tsx";
import { LetDetail } from "./let-detail.tsx";
import { LetRow, VERDICTS, type ListedLet } from "./let-row.tsx";
import { isLetAt, useSelectedLet, useShowLet } from "./use-selected-let.ts";

/** Every item of every let, or those that never win, above the selected one's defs and rivals. */
export function Lets(): ReactElement {
  const [neverWins = false, setNeverWins] = usePlaceDetail<boolean>("neverWins");
  const [filter, setFilter] = useState("");
  const all = useAnswer("letSummaries", {});
  const losers = useAnswer("neverWinningLets", neverWins ? {} : undefined);
  const asked: AnswerState<readonly ListedLet[]> = neverWins ? losers : all;
  const at = useSelectedLet();
  const selected = all.pending ? undefined : all.answer?.find((summary) => isLetAt(summary, at));
  return (
    <Split name="lets" orientation="vertical">
      <Panel id="list" minSize={130}>
        <div className="panel">
          <div className="toolbar">
            <FilterBox label="Filter lets" value={filter} onChange={setFilter} />
            <span className="segments">
              <Button aria-pressed={!neverWins} onClick={() => setNeverWins(false, { replace: true })}>
                All
              </Button>
              <Button aria-pressed={neverWins} onClick={() => setNeverWins(true, { replace: true })}>
                Never win
              </Button>
            </span>
          </div>
          <Answered asked={asked} label={neverWins ? "Finding the lets that never win" : "Counting each let's defs"}>
            {(lets) => <LetList lets={lets} filter={filter} neverWins={neverWins} onClear={() => setFilter("")} />}
          </Answered>
          <IncompleteNote />
        </div>
      </Panel>
      {selected && (
        <>
          <Divider label="Resize the let" />
          <Panel id="let" defaultSize="55%" minSize={150}>
            <LetDetail key={selected.id} summary={selected} />
          </Panel>
        </>
      )}
    </Split>
  );
}

interface LetListProps {
  readonly lets: readonly ListedLet[];
  readonly filter: string;
  readonly neverWins: boolean;
  readonly onClear: () => void;
}

function LetList({ lets, filter, neverWins, onClear }: LetListProps): ReactElement {
  const at = useSelectedLet();
  const showLet = useShowLet();
  const home = folderOf(useDatabase().setup.root);
  const rows = useMemo(() => {
    const words = filter.toLowerCase().split(/\s+/);
    // The root's own files come before the shared ones that it includes.
    const rank = ({ verdict, location }: ListedLet): number =>
      2 * (verdict ? Object.keys(VERDICTS).indexOf(verdict) : 0) + Number(!location.file.startsWith(home));
    return lets
      .filter((summary) => words.every((word) => searchedText(summary).includes(word)))
      .sort((left, right) => rank(left) - rank(right));
  }, [lets, filter, home]);
  const [{ start, end }, onRange] = usePage();
  const scopes = useAnswer("letScopes", { ids: rows.slice(start, end).map(({ id }) => id) });
  const scopeOf = ({ id }: ListedLet): string | undefined => scopes.answer?.[scopes.answered?.ids.indexOf(id) ?? -1];
  if (lets.length === 0) {
    return <EmptyState title={neverWins ? "Every let wins in some def" : "These files have no lets"} />;
  }
  if (rows.length === 0) {
    return (
      <EmptyState title="No let matches" actions={<Button onClick={onClear}>Clear the filter</Button>}>
        The filter looks at the field, the value and File.td:line.
      </EmptyState>
    );
  }
  return (
    <>
      <VirtualRows
        label="Lets"
        className="lets"
        count={rows.length}
        scrollKey={`${neverWins} ${filter}`}
        isTall={() => true}
        onRange={onRange}
        selected={rows.findIndex((summary) => isLetAt(summary, at))}
        onSelect={(index, selection) => showLet(rows[index].location, selection)}
        renderRow={(index) => <LetRow summary={rows[index]} scope={scopeOf(rows[index])} />}
      />
      <div className="lets-footer">
        <span className="muted clip">
          {rows.length < lets.length && `${formatCount(rows.length)} of `}
          {plural(lets.length, "let")}
        </span>
        <span className="spacer" />
        <CopyReport of={{ of: "lets", neverWins, ids: rows.map(({ id }) => id) }} />
      </div>
    </>
  );
}

function searchedText(summary: ListedLet): string {
  const verdict = summary.verdict ? VERDICTS[summary.verdict].label : "";
  return `${summary.target} = ${summary.text} ${placeOf(summary.location)} ${verdict}`.toLowerCase();
}
