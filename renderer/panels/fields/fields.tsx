import "./fields.css";
import { Copy, ListTree, Network } from "lucide-react";
import { useMemo, useState, type CSSProperties, type ReactElement, type ReactNode } from "react";
import * as v from "valibot";
import type { FieldRow } from "../../../engine/inspect/browse/field-rows.ts";
import type { RecordKey } from "../../../engine/inspect/browse/record-ref.ts";
import type { FieldChange } from "../../../engine/inspect/compare/describe.ts";
import { sameSubject } from "../../state/place.ts";
import { useAnswer } from "../../state/use-answer.ts";
import { useMarks } from "../../state/use-marks.ts";
import { useNavigation, usePlace } from "../../state/use-place.ts";
import { useBridge, useCopy, useCan } from "../../state/use-session.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Button, Checkbox, IconButton } from "../../widgets/buttons.tsx";
import { EmptyState } from "../../widgets/empty-state.tsx";
import { FilterBox } from "../../widgets/filter-box.tsx";
import { classNames, plural } from "../../widgets/format.ts";
import { Tree, useToggledKeys } from "../../widgets/tree.tsx";
import { soleRecord } from "../../widgets/value.tsx";
import { FieldRowView } from "./field-row.tsx";
import { FlattenedDialog } from "./flattened-dialog.tsx";
import { PatternDialog } from "./pattern-dialog.tsx";

const HIDE_DEFAULTS = preference("hideDefaults", v.boolean(), true);
const LONGEST_NOTE = 300;

export function Fields({ record }: { record: RecordKey }): ReactElement {
  const { go, select } = useNavigation();
  const field = usePlace((place) => place.field);
  const [filter, setFilter] = useState("");
  const [hidesDefaults, setHidesDefaults] = usePreference(HIDE_DEFAULTS);
  const [toggled, toggle] = useToggledKeys();
  const [pickedKey, setPickedKey] = useState<string>();
  const [drawn, draw] = useState<string>();
  const [flattened, flatten] = useState<string>();
  const [drawnOf, setDrawnOf] = useState(record);
  if (!sameSubject(drawnOf, record)) {
    setDrawnOf(record);
    draw(undefined);
    flatten(undefined);
  }
  // A class's own fields are all at their defaults, and they are what its reader has come for.
  const hideDefaults = hidesDefaults && record.kind === "def";
  const asked = useAnswer("fieldRows", { record, filter, hideDefaults, keep: field, toggled: [...toggled] });
  const counts = useAnswer("overrideCounts", useCan("histories") ? { record } : undefined).answer;
  const overrides = useMemo(() => counts && new Map(Object.entries(counts)), [counts]);
  const answered = asked.answer?.rows;
  const mark = useMarks(record.kind, [record.name]).get(record.name);
  const changed = asked.answered?.record.name === record.name ? mark?.fields : undefined;
  const change = { kind: record.kind, name: record.name, status: "changed" } as const;
  const details = useAnswer("changeDetails", changed?.length ? { diff: { against: "edit" }, change } : undefined);
  const hiddenChanges = changed?.filter((name) => asked.answer?.hiddenFields.includes(name)).length ?? 0;

  // The place holds the field; which row inside it is selected matters only here.
  const picked = answered?.find((row) => row.key === pickedKey && fieldOf(row) === field);
  const selected = picked ?? answered?.find((row) => row.key === field);
  const rows = useMemo(
    () =>
      answered?.map((row) => {
        const isChanged = row.kind === "value" && changed?.includes(row.key) === true;
        const className = classNames(`field-row-${row.kind}`, isChanged && "mark-changed mark-edge mark-value");
        return { ...row, tall: isTall(row, selected), className, isChanged };
      }) ?? [],
    [answered, selected, changed],
  );
  const open = (row: FieldRow): void => {
    const target = row.kind === "value" ? soleRecord(row.text) : undefined;
    if (target) select(target);
    else if (row.kind === "more" || row.expanded !== undefined) toggle(row.key);
  };

  return (
    <div className="panel" style={{ "--names": nameColumns(rows) } as CSSProperties}>
      <div className="toolbar">
        <FilterBox label="Filter fields" value={filter} onChange={setFilter} />
        {record.kind === "def" && (
          <Checkbox checked={hidesDefaults} onChange={setHidesDefaults}>
            Hide defaults
          </Checkbox>
        )}
      </div>
      <Answered asked={asked}>
        {({ hidden }) => (
          <>
            {rows.length === 0 ? (
              <div className="scroll">
                <EmptyState
                  title={filter !== "" ? "No field matches" : hidden > 0 ? "Every field has its default" : "No fields"}
                  actions={filter !== "" && <Button onClick={() => setFilter("")}>Clear the filter</Button>}
                />
              </div>
            ) : (
              <Tree
                label="Fields"
                className="fields"
                rows={rows}
                selectedKey={selected?.key}
                onToggle={(row) => toggle(row.key)}
                onOpen={open}
                onSelect={(row, { replace }) => {
                  if (row.kind === "more" && !replace) toggle(row.key);
                  if (row.kind === "group") return;
                  if (row.kind === "value") setPickedKey(row.key);
                  go({ field: fieldOf(row), bits: undefined }, { replace });
                }}
                renderRow={(row) => (
                  <FieldRowView
                    row={row}
                    wrap={row.tall}
                    overrides={overrides?.get(row.key)}
                    change={
                      row.isChanged ? changeNote(details.answer?.find((each) => each.field === row.key)) : undefined
                    }
                    record={record}
                    onDraw={draw}
                  />
                )}
              />
            )}
            <div className="fields-footer">
              {hidden > 0 && (
                <Button variant="quiet" onClick={() => setHidesDefaults(false)}>
                  Show {plural(hidden, "default")}
                  {hiddenChanges > 0 && `, ${hiddenChanges} changed`}
                </Button>
              )}
              <span className="spacer" />
              <SelectedValue row={selected} record={record} onDraw={draw} onFlatten={flatten} />
            </div>
          </>
        )}
      </Answered>
      {drawn && <PatternDialog record={record} path={drawn} onClose={() => draw(undefined)} />}
      {flattened && <FlattenedDialog record={record} field={flattened} onClose={() => flatten(undefined)} />}
    </div>
  );
}

interface SelectedValueProps {
  readonly row?: FieldRow;
  readonly record: RecordKey;
  readonly onDraw: (path: string) => void;
  readonly onFlatten: (field: string) => void;
}

function SelectedValue({ row, record, onDraw, onFlatten }: SelectedValueProps): ReactNode {
  const canFlatten = useCan("meaning");
  const bridge = useBridge();
  const copy = useCopy();
  if (row?.kind !== "value") return null;
  const copyValue = async (): Promise<void> => {
    const reply = await bridge.ask("printedValue", { record, path: row.key }).reply;
    if (reply.kind === "answer") copy(reply.answer);
  };
  return (
    <>
      <span className="mono muted clip">{row.type}</span>
      {row.isPattern && (
        <Button variant="quiet" icon={Network} onClick={() => onDraw(row.key)}>
          Draw
        </Button>
      )}
      {canFlatten && row.listsRecords && row.depth === 1 && (
        <Button variant="quiet" icon={ListTree} onClick={() => onFlatten(row.key)}>
          Flatten
        </Button>
      )}
      <IconButton icon={Copy} label="Copy the value" onClick={() => void copyValue()} />
    </>
  );
}

function changeNote(change: FieldChange | undefined): string {
  if (!change || change.before === change.after) return "Changed";
  if (change.before === undefined) return "Changed: the field is new";
  return `Changed from ${change.before.slice(0, LONGEST_NOTE)}${change.before.length > LONGEST_NOTE ? "…" : ""}`;
}

function fieldOf(row: FieldRow): string {
  return row.key.split("/")[0];
}

/** The selected value wraps, unless it is open and so is all on show below. */
function isTall(row: FieldRow, selected: FieldRow | undefined): boolean {
  return row.kind === "encoding" || row.kind === "text" || (row === selected && !row.expanded);
}

/** Room for the longest name, in characters. It grows in steps, so that it seldom moves between defs. */
function nameColumns(rows: readonly FieldRow[]): number {
  const longest = rows.reduce(
    (most, row) => Math.max(most, row.kind === "value" ? row.label.length + 2 * (row.depth - 1) : 0),
    0,
  );
  return Math.max(12, Math.ceil(longest / 4) * 4);
}
