import { CircleAlert, Columns2, SearchX } from "lucide-react";
import { useId, useRef, type ReactElement, type ReactNode } from "react";
import { flushSync } from "react-dom";
import type { DefRow } from "../../../engine/inspect/table/page.ts";
import { useCompared } from "../compare/use-compared.ts";
import { namesModuleRecord } from "../../state/use-is-node.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { useCan, useWords } from "../../state/use-session.ts";
import { usePreference } from "../../state/use-settings.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Button } from "../../widgets/buttons.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { formatCount, plural, sentence } from "../../widgets/format.ts";
import { IncompleteNote } from "../../widgets/not-made.tsx";
import { useWidth } from "../../widgets/use-width.ts";
import { AddColumn } from "./add-column.tsx";
import { cellLength, narrowWidth } from "./column-widths.ts";
import { DefGrid } from "./def-grid.tsx";
import { ExportMenu } from "./export-menu.tsx";
import { HideMenu, NOTHING_HIDDEN } from "./hide-menu.tsx";
import { HIDDEN, SAVED_QUERIES, useTableLayout, type SavedQuery } from "./preferences.ts";
import { QueryBox } from "./query-box.tsx";
import { SavedQueries } from "./saved-queries.tsx";
import { useDefPage } from "./use-def-page.ts";
import { useDefTable } from "./use-def-table.ts";
import "./def-table.css";

const SCROLLBAR_WIDTH = 12;
const NO_ROWS: readonly DefRow[] = [];

export function DefTable(): ReactElement {
  const statusId = useId();
  const panel = useRef<HTMLDivElement>(null);
  const { go } = useNavigation();
  const query = usePlace((place) => place.query);
  const canHide = useCan("namedDefs");
  const [hidden, setHidden] = usePreference(HIDDEN);
  const [saved] = usePreference(SAVED_QUERIES);
  const [layout, changeLayout] = useTableLayout();
  const { columns, sort } = layout;
  const room = useWidth(panel) - SCROLLBAR_WIDTH;
  const { def } = useWords();

  const view = { query, sort, ...(canHide ? hidden : NOTHING_HIDDEN) };
  const { asked, shown, onRange } = useDefPage(view, columns, cellLength(layout, room));
  const table = useDefTable(shown?.page.rows ?? NO_ROWS, shown?.columns ?? columns, layout, changeLayout, room);
  const error = asked.answer?.error;
  const hint = asked.answer?.hint;
  const problem = error ? { ...error, severity: "error" as const } : hint && { ...hint, severity: "hint" as const };
  const notMade = shown?.page.notMade ?? 0;
  const shownView = shown?.view ?? view;

  const openSaved = (entry: SavedQuery): void => {
    changeLayout({ columns: entry.columns, sort: entry.sort });
    go({ query: entry.query });
  };
  const addColumn = (column: string, isNarrow: boolean): void => {
    const widths = isNarrow ? { [column]: narrowWidth(column), ...layout.widths } : layout.widths;
    flushSync(() => changeLayout({ columns: [...columns, column], widths }));
    // Past the columns between, so that the new one starts beside the names even if it is too wide to end in view.
    const between = [...(panel.current?.querySelectorAll<HTMLElement>(".def-header") ?? [])].slice(1, -1);
    const left = between.reduce((sum, header) => sum + header.offsetWidth, 0);
    panel.current?.querySelector(".rows")?.scrollTo({ left });
  };
  const removeColumn = (column: string): void =>
    changeLayout({
      columns: columns.filter((other) => other !== column),
      sort: sort.column === column ? { descending: false } : sort,
    });

  const noun = def === "node" && shown?.page.rows.some((row) => namesModuleRecord(row.def.name)) ? "record" : def;
  const message = (): ReactNode => {
    if (asked.error !== undefined || asked.cancelled || asked.progress !== undefined) {
      return (
        <Answered asked={asked} label="Searching">
          {() => null}
        </Answered>
      );
    }
    if (!shown || shown.page.total > 0 || error) return undefined;
    const showAll = <Button onClick={() => setHidden(NOTHING_HIDDEN)}>Show them</Button>;
    return shown.page.hidden > 0 ? (
      <EmptyState icon={SearchX} title={`Only ${plural(shown.page.hidden, "hidden def")}`} actions={showAll} />
    ) : (
      <EmptyState icon={SearchX} title={shownView.query === "" ? `There are no ${def}s` : `No ${def} matches`}>
        {hint && sentence(hint.message)}
        <IncompleteNote />
      </EmptyState>
    );
  };

  return (
    <div ref={panel} className="panel">
      <div className="toolbar">
        <QueryBox
          query={query}
          onChange={(text) => go({ query: text }, { replace: true })}
          problem={asked.pending ? undefined : problem}
          describedBy={statusId}
          saved={saved.map((entry) => ({ content: entry.name, pick: () => openSaved(entry) }))}
          onLeave={() => panel.current?.querySelector<HTMLElement>(".rows")?.focus()}
        />
        <SavedQueries current={{ query, columns, sort }} onOpen={openSaved} />
      </div>
      <div className="toolbar def-status">
        <p id={statusId} role="status" className={error ? "def-error" : "spacer muted clip"}>
          {error && <CircleAlert aria-hidden />}
          {error ? sentence(error.message) : shown && plural(shown.page.total - notMade, noun)}
          {!error && notMade > 0 && `, ${formatCount(notMade)} not made`}
          {!error && shown && shown.page.hidden > 0 && `, ${formatCount(shown.page.hidden)} hidden`}
        </p>
        {!error && (
          <>
            {canHide && <HideMenu things="defs" hidden={hidden} onChange={setHidden} />}
            <AddColumn view={view} columns={columns} onAdd={addColumn} />
            <ExportMenu view={view} columns={columns} />
          </>
        )}
      </div>
      <DefGrid
        table={table}
        total={shown?.page.total ?? 0}
        first={shown?.first ?? 0}
        isStale={error !== undefined}
        isWide={table.getTotalSize() > room}
        onRange={onRange}
        view={shownView}
        onFilter={(term) => go({ query: narrowed(shownView.query, term) })}
        onRemove={removeColumn}
      >
        {message()}
      </DefGrid>
      <PickedBar />
    </div>
  );
}

function PickedBar(): ReactNode {
  const { records, clear, show } = useCompared();
  if (records.length === 0) return null;
  return (
    <div className="toolbar def-picked">
      <span className="spacer muted clip">{plural(records.length, "record")} picked</span>
      <Button variant="quiet" onClick={clear}>
        Unpick
      </Button>
      <Button icon={Columns2} onClick={show}>
        Compare
      </Button>
    </div>
  );
}

/** `or` binds less tightly than a space, so a query that may have one goes in parentheses. */
function narrowed(query: string, term: string): string {
  return `${/(^|[\s)"/])or[\s(]/.test(query) ? `(${query.trim()})` : query.trim()} ${term}`.trim();
}
