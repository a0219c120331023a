import { CircleCheck, ListFilter, X } from "lucide-react";
import { useState, type ReactElement } from "react";
import * as v from "valibot";
import type { Against } from "../../../engine/inspect/compare/baselines.ts";
import type { ChangeRow } from "../../../engine/inspect/compare/change-list.ts";
import type { Status } from "../../../engine/inspect/compare/diff.ts";
import { hiddenSchema, HideMenu, NOTHING_HIDDEN } from "../def-table/hide-menu.tsx";
import { useAnswer, type Arguments } from "../../state/use-answer.ts";
import { usePage } from "../../state/use-page.ts";
import { useNavigation } from "../../state/use-place.ts";
import { useDatabase } from "../../state/use-session.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Button, Checkbox } from "../../widgets/buttons.tsx";
import { CopyAnswer } from "../../widgets/copy-report.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { FilterBox } from "../../widgets/filter-box.tsx";
import { formatCount } from "../../widgets/format.ts";
import { Picker } from "../../widgets/picker.tsx";
import { PopoverButton } from "../../widgets/popover.tsx";
import { VirtualRows, type Selection } from "../../widgets/virtual-rows.tsx";
import { CauseList } from "./cause-list.tsx";
import { ChangeDetails, fieldTitle, pageOf, statusWords } from "./change-details.tsx";
import { ICONS, keyOf, Row } from "./change-row.tsx";

type DiffChoice = Arguments<"changes">["diff"];

const VALUES_ONLY = preference("changes.valuesOnly", v.boolean(), false);
/** Null until the user chooses. */
const BY_EDIT = preference("changes.byEdit", v.nullable(v.boolean()), null);
/** Up to so many changes are traced without being asked for. */
const SMALL_CHANGE = 1_000;
const HIDDEN = preference("changes.hidden", hiddenSchema, NOTHING_HIDDEN);

export function ChangeList({ against }: { against: Against }): ReactElement {
  const { select } = useNavigation();
  const [valuesOnly, setValuesOnly] = usePreference(VALUES_ONLY);
  const database = useDatabase();
  const canHide = database.can.namedDefs;
  const [hidden, setHidden] = usePreference(HIDDEN);
  const [byEdit, setByEdit] = usePreference(BY_EDIT);
  const [text, setText] = useState("");
  const [status, setStatus] = useState<Status>();
  const [field, setField] = useState<string>();
  const [{ start, end }, onRange] = usePage();
  const diff = { against, valuesOnly, ...(canHide && hidden) };
  const filter = { text, status, field };
  const asked = useAnswer("changes", { diff, filter, start, count: end - start });
  const first = asked.answered?.start ?? 0;
  const rows = asked.answer?.rows ?? [];
  const all = useAnswer("changes", { diff, filter: {}, start: 0, count: 1 }).answer;
  const isSmallEdit =
    against === "edit" && all !== undefined && all.total > 0 && all.total <= SMALL_CHANGE && !all.counts.notMade;
  const isGrouped = (byEdit ?? isSmallEdit) && database.can.histories;

  // The choice outlasts an update for as long as that record has such a change.
  const diffKey = JSON.stringify(diff);
  const [choice, setChoice] = useState<{ diffKey: string; row: ChangeRow }>();
  const chosenKey = choice?.diffKey === diffKey ? keyOf(choice.row) : undefined;
  const inPage = rows.findIndex((row) => keyOf(row) === chosenKey);
  const chosen = chosenKey === undefined ? undefined : (rows[inPage] ?? choice?.row);
  const isFiltered = text !== "" || status !== undefined || field !== undefined;
  const choose = (row: ChangeRow, selection: Selection): void => {
    setChoice({ diffKey, row });
    const target = pageOf(row);
    if (target) select(target, selection);
  };
  const empty = (leftOut: number): ReactElement => (
    <EmptyState
      icon={isFiltered || leftOut > 0 ? undefined : CircleCheck}
      title={isFiltered ? "Nothing matches" : leftOut > 0 ? "All changes are hidden" : "Nothing changed"}
    />
  );
  const byName = (total: number, leftOut: number): ReactElement =>
    total === 0 ? (
      empty(leftOut)
    ) : (
      <VirtualRows
        label="Changed records"
        count={total}
        selected={inPage < 0 ? -1 : first + inPage}
        scrollKey={JSON.stringify([diff, filter])}
        revealKey={chosenKey}
        onRange={onRange}
        onSelect={(index, selection) => rows[index - first] && choose(rows[index - first], selection)}
        renderRow={(index) => rows[index - first] && <Row row={rows[index - first]} />}
      />
    );

  return (
    <>
      <div className="toolbar">
        <FilterBox label="Filter changes" value={text} onChange={setText} />
        {field === undefined ? (
          <PopoverButton icon={ListFilter} label="Changed fields" text="Field">
            {() => <FieldPicker diff={diff} onPick={setField} />}
          </PopoverButton>
        ) : (
          <Button aria-pressed data-tip="Show changes to any field" onClick={() => setField(undefined)}>
            {fieldTitle(field)} <X aria-hidden />
          </Button>
        )}
        {canHide && <HideMenu things="records" hidden={hidden} onChange={setHidden} />}
      </div>
      <div className="toolbar changes-options">
        {database.can.histories && (
          <span data-tip="List each change under the edit that caused it">
            <Checkbox checked={isGrouped} onChange={setByEdit}>
              By edit
            </Checkbox>
          </span>
        )}
        <span data-tip="Leave out fields that only one side has, their types and order, and lists of classes">
          <Checkbox checked={valuesOnly} onChange={setValuesOnly}>
            Only changes of value
          </Checkbox>
        </span>
        <span className="spacer" />
        {asked.isOutdated && <span className="muted after-a-moment">Comparing…</span>}
        {asked.answer?.hidden ? <span className="muted">{formatCount(asked.answer.hidden)} hidden</span> : null}
      </div>
      <Answered asked={asked} label="Comparing">
        {({ counts, total, hidden: leftOut }) => (
          <>
            <div className="toolbar changes-counts">
              {(Object.keys(ICONS) as Status[])
                .filter((kind) => (kind !== "reordered" && kind !== "notMade") || counts[kind] > 0 || status === kind)
                .map((kind) => (
                  <Button
                    key={kind}
                    variant="quiet"
                    className={`change-${kind}`}
                    icon={ICONS[kind]}
                    aria-pressed={status === kind}
                    onClick={() => setStatus(status === kind ? undefined : kind)}
                  >
                    {formatCount(counts[kind])} {statusWords(kind)}
                  </Button>
                ))}
              <span className="spacer" />
              {database.can.histories && (
                <CopyAnswer name="changesAsMarkdown" args={{ diff }} label="Copy as Markdown" />
              )}
            </div>
            {isGrouped ? (
              <CauseList
                diff={diff}
                filter={filter}
                chosenKey={chosenKey}
                onChoose={choose}
                empty={empty(leftOut)}
                meanwhile={byEdit === null ? byName(total, leftOut) : undefined}
              />
            ) : (
              byName(total, leftOut)
            )}
            {chosen && <ChangeDetails diff={diff} row={chosen} onClose={() => setChoice(undefined)} />}
          </>
        )}
      </Answered>
    </>
  );
}

function FieldPicker({ diff, onPick }: { diff: DiffChoice; onPick: (field: string) => void }): ReactElement {
  const [typed, setTyped] = useState("");
  const { answer = [], pending } = useAnswer("changedFields", { diff });
  const options = answer
    .filter(({ field }) => fieldTitle(field).toLowerCase().includes(typed.toLowerCase()))
    .slice(0, 200)
    .map(({ field, count }) => ({ content: fieldTitle(field), count, pick: () => onPick(field) }));
  return <Picker label="Only changes to a field" typed={typed} onType={setTyped} options={options} pending={pending} />;
}
