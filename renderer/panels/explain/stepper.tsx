import "./stepper.css";
import { ArrowDownToDot, ArrowUpFromDot, RedoDot, StepBack, StepForward, type LucideIcon } from "lucide-react";
import { useEffect, useId, useRef, useState, type CSSProperties, type KeyboardEvent, type ReactElement } from "react";
import * as v from "valibot";
import type { StepRow } from "../../../engine/tablegen/inspect/explain/step-rows.ts";
import { useAnswer, type Arguments } from "../../state/use-answer.ts";
import { preference, usePreference } from "../../state/use-settings.ts";
import { Answered } from "../../widgets/answered.tsx";
import { Checkbox, IconButton } from "../../widgets/buttons.tsx";
import { classNames } from "../../widgets/format.ts";
import { StepDetail } from "./step-detail.tsx";
import { StepLine } from "./step-line.tsx";
import { keysAround, movesFrom, type Move } from "./step-moves.ts";
import { useStepping, type Stepping, type SteppingControls } from "./use-stepping.ts";

const SHOWS_ALL = preference("showsAllSteps", v.boolean(), false);
/** Deeper steps stop moving right, so that they keep room for their text. */
const DEEPEST_INDENT = 8;

const BUTTONS: readonly { move: Move; icon: LucideIcon; label: string; shortcut: string }[] = [
  { move: "back", icon: StepBack, label: "Step back", shortcut: "Up" },
  { move: "forward", icon: StepForward, label: "Step forward", shortcut: "Down" },
  { move: "into", icon: ArrowDownToDot, label: "Step into", shortcut: "Right" },
  { move: "over", icon: RedoDot, label: "Step over", shortcut: "Shift+Down" },
  { move: "out", icon: ArrowUpFromDot, label: "Step out", shortcut: "Left" },
];

const KEYS: Readonly<Record<string, Move>> = {
  ArrowUp: "back",
  ArrowDown: "forward",
  ArrowRight: "into",
  ArrowLeft: "out",
  Home: "first",
  End: "last",
};

interface StepperProps {
  readonly stepping: Stepping;
  /** For the steps of an expression in the console, which are no part of the place. */
  readonly ofExpression?: Pick<SteppingControls, "trail" | "step" | "follow"> & { asked: Arguments<"evaluate"> };
}

/** The steps from a field's text to its value, as a tree. The selected step opens in place. */
export function Stepper({ stepping, ofExpression }: StepperProps): ReactElement {
  const { record, field, step: selected, open } = stepping;
  const ofPlace = useStepping(record);
  const controls = ofExpression ?? ofPlace;
  const id = useId();
  const tree = useRef<HTMLDivElement>(null);
  const [all, setAll] = usePreference(SHOWS_ALL);
  const [wholeKey, setWholeKey] = useState<string>();
  const whole = selected !== undefined && wholeKey === selected;
  const choice = { record, field, selected, open: [...open], all, whole };
  const asked = useAnswer(ofExpression ? "expressionSteps" : "stepRows", { ...choice, ...ofExpression?.asked });
  const rows = asked.answer?.rows ?? [];
  const shownKey = asked.answer?.selected && asked.answered?.selected;
  const moves = movesFrom(rows, selected);
  const current = rows.find((row) => row.key === selected);

  useEffect(() => {
    const step = tree.current?.querySelector('[aria-selected="true"]');
    // Its line comes second, so that the start of a tall step is what shows.
    for (const part of [step, step?.firstElementChild]) part?.scrollIntoView({ block: "nearest" });
  }, [shownKey]);

  // Following a link, and coming back, removes the element that had the focus.
  const hasTravelled = rows.length > 0 && (controls.trail.length > 0 || selected !== undefined);
  useEffect(() => {
    if (hasTravelled && document.activeElement === document.body) tree.current?.focus({ preventScroll: true });
  }, [hasTravelled, record.name]);

  const choose = (target: StepRow["firstNested"]): void => {
    if (!target) return;
    const opened = [...new Set([...open, ...keysAround(target.key)])];
    controls.step({ record, field, step: target.key, open: opened }, target.location);
  };
  const toggle = ({ key, expanded, location }: StepRow): void => {
    const others = open.filter((other) => other !== key);
    controls.step({ record, field, step: key, open: expanded ? others : [...others, key] }, location);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || event.altKey || event.ctrlKey || event.metaKey) return;
    const move = event.shiftKey && event.key === "ArrowDown" ? "over" : KEYS[event.key];
    const link = asked.answer?.selected?.links.find((link) => link.kind !== "source");
    if (event.key === "Enter" && link) controls.follow(stepping, link.record, "field" in link ? link.field : undefined);
    else if (current?.expanded && move === "out") toggle(current);
    else if (current?.firstNested && event.key === " ") toggle(current);
    else if (!move) return;
    // A step that has been chosen but not yet listed has no neighbours to move to.
    else if (current || !asked.pending) choose(moves[move]);
    event.preventDefault();
  };

  return (
    <>
      <div className="explain-bar stepper-bar">
        <h3>Steps</h3>
        {BUTTONS.map(({ move, ...button }) => (
          <IconButton
            key={move}
            {...button}
            disabled={!moves[move]}
            onClick={(event) => {
              choose(moves[move]);
              // After a click with the mouse, the keys carry on from there.
              if (event.detail > 0) tree.current?.focus({ preventScroll: true });
            }}
          />
        ))}
        <span className="spacer" />
        <span className="stepper-all" data-tip="Also show the steps that change nothing">
          <Checkbox checked={all} onChange={setAll}>
            All steps
          </Checkbox>
        </span>
      </div>
      <Answered asked={asked} label="Replaying the field">
        {(answer) => (
          <div
            ref={tree}
            className="steps"
            role="tree"
            aria-label="Steps"
            aria-activedescendant={shownKey && `${id}${shownKey}`}
            aria-busy={asked.pending}
            tabIndex={0}
            onKeyDown={onKeyDown}
          >
            {rows.map((row) => (
              <div
                key={row.key}
                id={id + row.key}
                role="treeitem"
                aria-level={row.depth + 1}
                aria-expanded={row.expanded}
                aria-selected={row.key === shownKey}
                className={classNames("step", (!row.matters || row.isOverridden) && "step-idle", `step-${row.kind}`)}
                style={{ "--depth": Math.min(row.depth, DEEPEST_INDENT) } as CSSProperties}
              >
                <StepLine row={row} isSelected={row.key === shownKey} onChoose={choose} onToggle={toggle} />
                {row.key === shownKey && answer.selected && (
                  <StepDetail
                    step={answer.selected}
                    hidden={row.expanded ? row.hidden : 0}
                    onShowWhole={() => setWholeKey(row.key)}
                    onFollow={(to, field) => controls.follow(stepping, to, field)}
                  />
                )}
              </div>
            ))}
          </div>
        )}
      </Answered>
    </>
  );
}
