import { ChevronDown, ChevronRight, Table2, Unlink } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { UseHeading, UseRow } from "../../../engine/inspect/references/used-by.ts";
import { isRecord } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { usePage } from "../../state/use-page.ts";
import { useNavigation, usePlace, usePlaceDetail } from "../../state/use-place.ts";
import { useCan, useDatabase, useWords } from "../../state/use-session.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Button, Checkbox } from "../../widgets/buttons.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { FilterBox } from "../../widgets/filter-box.tsx";
import { formatCount, plural } from "../../widgets/format.ts";
import { displayName, RecordLink, SourceLink } from "../../widgets/links.tsx";
import { Value } from "../../widgets/value.tsx";
import { VirtualRows } from "../../widgets/virtual-rows.tsx";
import { IncompleteNote, NotMadeMark } from "../../widgets/not-made.tsx";
import { FlattenedHolders } from "./flattened-holders.tsx";
import "./used-by.css";

/** Kept in the place, so that Back returns to the list as it was left. */
interface Narrowing {
  readonly name: string;
  readonly filter: string;
  readonly toggled: string[];
  readonly isFlattened?: boolean;
}

export function UsedBy(): ReactNode {
  const subject = usePlace((place) => place.subject);
  return subject && isRecord(subject) && <Users key={subject.kind + subject.name} record={subject} />;
}

function Users({ record }: { record: RecordKey }): ReactElement {
  const { go, select } = useNavigation();
  const { def } = useWords();
  const [kept, keep] = usePlaceDetail<Narrowing>("usedBy");
  const narrowing = kept?.name === record.name ? kept : { name: record.name, filter: "", toggled: [] };
  const { filter, toggled, isFlattened = false } = narrowing;
  const canFlatten = useCan("meaning");
  const [{ start, end }, onRange] = usePage();
  const asked = useAnswer("usedBy", { record, filter, toggled, start, count: end - start });
  const rowAt = (index: number): UseHeading | UseRow | undefined =>
    asked.answer?.rows[index - (asked.answered?.start ?? 0)];

  const open = (row: UseHeading | UseRow | undefined): void => {
    if (row?.kind === "use") return select(row.user, { field: row.field });
    if (!row) return;
    const next = toggled.includes(row.key) ? toggled.filter((key) => key !== row.key) : [...toggled, row.key];
    keep({ ...narrowing, toggled: next }, { replace: true });
  };
  const showInTable = (query: string): void => go({ query, listTab: "defs" });

  if (asked.answer?.userCount === 0) return <Unused name={record.name} />;
  const flattening = canFlatten && (
    <Checkbox checked={isFlattened} onChange={(checked) => keep({ ...narrowing, isFlattened: checked })}>
      <span data-tip="Every def whose lists lead here, however indirectly, with the route">Flatten lists</span>
    </Checkbox>
  );
  if (isFlattened) return <FlattenedHolders record={record} control={flattening} />;
  return (
    <div className="panel used-by">
      <div className="toolbar">
        <FilterBox
          label="Filter by name, field or file"
          value={filter}
          onChange={(text) => keep({ ...narrowing, filter: text, toggled: [] }, { replace: true })}
        />
        {asked.answer && (
          <Button
            variant="quiet"
            icon={Table2}
            data-tip="Show in the table"
            onClick={() => showInTable(asked.answer!.query)}
          >
            {plural(asked.answer.userCount, def)}
          </Button>
        )}
        {flattening}
      </div>
      <Answered asked={asked} label="Finding references">
        {({ total }) =>
          total === 0 ? (
            <EmptyState title="Nothing matches" />
          ) : (
            <VirtualRows
              role="tree"
              label="Used by"
              count={total}
              keyOf={(index) => `${index} ${rowAt(index)?.kind}`}
              isTall={(index) => rowAt(index)?.kind === "use"}
              scrollKey={filter}
              onRange={onRange}
              onSelect={(index, { replace }) => replace || open(rowAt(index))}
              onRowKey={(event, index) => {
                const row = rowAt(index);
                if (row?.kind === "heading" && event.key === (row.isOpen ? "ArrowLeft" : "ArrowRight")) open(row);
              }}
              rowAttributes={(index) => {
                const row = rowAt(index);
                return row?.kind === "heading"
                  ? { className: "use-heading", "aria-level": 1, "aria-expanded": row.isOpen }
                  : { className: "use", "aria-level": 2, "aria-label": row ? undefined : "Loading" };
              }}
              renderRow={(index) => {
                const row = rowAt(index);
                return row && (row.kind === "use" ? <Use use={row} /> : <Heading heading={row} onShow={showInTable} />);
              }}
            />
          )
        }
      </Answered>
      <IncompleteNote />
    </div>
  );
}

function Unused({ name }: { name: string }): ReactElement {
  const { can, words } = useDatabase();
  if (!can.inheritance)
    return (
      <EmptyState icon={Unlink} title={`No ${words.def} refers to ${name}`}>
        <IncompleteNote />
      </EmptyState>
    );
  return (
    <EmptyState icon={Unlink} title={`No def has ${name} in a field or an argument`}>
      The source may still name it, for example to read one of its fields.
      <IncompleteNote />
    </EmptyState>
  );
}

function Heading({ heading, onShow }: { heading: UseHeading; onShow: (query: string) => void }): ReactElement {
  const { owner, name, isArgument, isLeftOut, count, isOpen, query } = heading;
  return (
    <>
      <span className="twisty">{isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}</span>
      <span className="mono clip" data-tip={isArgument ? "A template argument that no field keeps" : undefined}>
        {owner !== undefined && <span className="muted">{owner + (isArgument ? "<" : ".")}</span>}
        {name}
        {isArgument && <span className="muted">{">"}</span>}
        {isLeftOut && <span className="muted"> takes it out</span>}
      </span>
      <span className="count"> {formatCount(count)}</span>
      {query !== undefined && (
        <span
          className="use-show"
          data-tip="Show these in the table"
          onClick={(event) => {
            event.stopPropagation();
            onShow(query);
          }}
        >
          <Table2 aria-hidden />
        </span>
      )}
    </>
  );
}

function Use({ use: { user, field, value, through, location } }: { use: UseRow }): ReactElement {
  return (
    <>
      <div className="use-line">
        <span className="clip spacer">
          <RecordLink to={user} field={field} />
          {user.notMade && <NotMadeMark />}
        </span>{" "}
        <SourceLink location={location} />
      </div>
      {through ? (
        <div className="use-value muted clip">through {displayName(through)}</div>
      ) : (
        value.length > 1 && (
          <div className="use-value">
            <Value text={value} />
          </div>
        )
      )}
    </>
  );
}
