import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { Step } from "../explain/answers.ts";
import { explainerOf } from "../explain/explainer.ts";
import { textOf, type Spelling } from "../explain/shown.ts";
import type { StepNode } from "../explain/step-node.ts";
import { QuestionError } from "../../../inspect/question.ts";

export interface ReportedStep {
  /** As a user names it: `3.1` is the first step inside the third. Steps that change nothing are counted too. */
  readonly number: string;
  readonly step: Step;
  readonly nested: ReportedStep[];
  /** How many steps inside it were left out for lack of room. */
  omitted: number;
}

export interface StepChoice {
  /** Only this step and what is inside it, by its number. */
  readonly step?: string;
  /** Opens this many levels, whatever the room. */
  readonly depth?: number;
  /** Also the steps that change nothing, and those inside writes that are overridden. */
  readonly all: boolean;
  readonly spelling: Spelling;
  /** Steps are opened until they hold about this many characters. */
  readonly room: number;
}

/** What a step takes beside its values. */
const STEP_SIZE = 200;

/** A field's steps. They are opened level by level, so that what does not fit is the finest detail. */
export function stepTree(
  database: Database,
  record: RecordKey,
  field: string,
  choice: StepChoice,
  explainer = explainerOf(database),
): ReportedStep[] {
  const { all, spelling, depth } = choice;
  const nodes = new Map<ReportedStep, StepNode>();
  let room = depth === undefined ? choice.room : Infinity;
  const report = (node: StepNode, number: string): ReportedStep => {
    const reported = { number, step: explainer.present(node, spelling), nested: [], omitted: 0 };
    nodes.set(reported, node);
    return reported;
  };
  const open = (outer: ReportedStep, level: number): void => {
    const inside = explainer.nestedOf(nodes.get(outer) as StepNode);
    const listed = [...inside.entries()].filter(([, node]) => all || node.matters);
    const isWanted = level < (depth ?? Infinity) && (all || !outer.step.isOverridden || outer.number === choice.step);
    // Further in, half a list is worth less than a pointer to all of it.
    const fits = level === 1 || listed.length * STEP_SIZE < room;
    for (const [index, node] of isWanted && fits ? listed : []) {
      if (room < 0) break;
      const inner = report(node, `${outer.number}.${index + 1}`);
      outer.nested.push(inner);
      room -= STEP_SIZE + textOf(inner.step.before).length + textOf(inner.step.after).length;
    }
    outer.omitted = listed.length - outer.nested.length;
  };
  const rootsOf = (own: readonly StepNode[]): ReportedStep[] => {
    if (choice.step === undefined) {
      return own.flatMap((node, index) => (all || node.matters ? [report(node, String(index + 1))] : []));
    }
    const path = choice.step.split(".").map((part) => Number(part) - 1);
    const node = explainer.stepsAt(own, path.slice(0, -1)).at(path[path.length - 1]);
    if (node === undefined) throw new QuestionError(`there is no step ${choice.step}`);
    return [report(node, choice.step)];
  };

  return explainer.withSteps(record, field, (own) => {
    const roots = rootsOf(own);
    for (let level = roots, reached = 1; level.length > 0; reached++) {
      // The latest steps are the nearest to the value, so they get the room first.
      for (const outer of level.toReversed()) open(outer, reached);
      level = level.flatMap(({ nested }) => nested);
    }
    return roots;
  });
}
