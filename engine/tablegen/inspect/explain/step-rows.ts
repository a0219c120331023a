import * as v from "valibot";
import { recordKeySchema } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { SourceLocation } from "../../../inspect/location.ts";
import type { MarkedText, Step, StepKind } from "./answers.ts";
import { explainerOf } from "./explainer.ts";
import { textOf } from "./shown.ts";
import type { StepNode } from "./step-node.ts";
import { locationOf } from "./written-text.ts";

/** Of the steps inside one step, this many are listed at a time. */
const PAGE = 40;
const RESULT_LENGTH = 80;
/** The titles of the other kinds say what they give. */
const WITH_RESULT: readonly StepKind[] = ["read", "inherit", "substitute", "finish", "round"];

/** The indexes down to a step, as `2.0.4`. */
const keySchema = v.pipe(v.string(), v.regex(/^\d+(\.\d+)*$/));

export const stepRowsSchema = v.object({
  record: recordKeySchema,
  field: v.string(),
  selected: v.optional(keySchema),
  open: v.array(keySchema),
  /** Also lists the steps that change nothing. */
  all: v.boolean(),
  /** Leaves nothing out of the selected step's values. */
  whole: v.boolean(),
});

export interface StepRow {
  readonly key: string;
  readonly depth: number;
  readonly kind: StepKind;
  readonly title: string;
  readonly location: SourceLocation;
  readonly matters: boolean;
  readonly isOverridden: boolean;
  /** The start of what the step leaves, if the title does not say it. */
  readonly result?: string;
  /** Where stepping into it leads. */
  readonly firstNested?: Pick<StepRow, "key" | "location">;
  readonly expanded?: boolean;
  /** How many steps inside it are not listed because they change nothing. */
  readonly hidden: number;
  /** The row stands for this many steps of other pages. Selecting it turns the page. */
  readonly standsFor?: number;
}

interface Listed {
  readonly key: string;
  readonly node: StepNode;
}

/** A field's steps as the rows of a tree, and all of the selected one. */
export function stepRows(
  database: Database,
  { record, field, selected, open, all, whole }: v.InferOutput<typeof stepRowsSchema>,
  explainer = explainerOf(database),
): { rows: StepRow[]; selected?: Step } {
  const locate = ({ span }: StepNode): SourceLocation => locationOf(explainer.context.sources, span);
  const leadsToSelected = (key: string): boolean => `${selected}.`.startsWith(`${key}.`);
  const list = (nodes: readonly StepNode[], prefix: string): Listed[] =>
    nodes
      .map((node, index) => ({ node, key: prefix + index }))
      .filter(({ node, key }) => all || node.matters || leadsToSelected(key));

  const rows: StepRow[] = [];
  let chosen: Step | undefined;
  const add = (siblings: readonly Listed[], depth: number): void => {
    const current = siblings.findIndex(({ key }) => leadsToSelected(key));
    const start = Math.floor(Math.max(0, current) / PAGE) * PAGE;
    const end = start + PAGE;
    for (let index = Math.max(0, start - 1); index <= end && index < siblings.length; index++) {
      const { node, key } = siblings[index];
      const { kind, title, matters, isOverridden = false } = node;
      const row = { key, depth, kind, title, location: locate(node), matters, isOverridden };
      if (index < start || index === end) {
        rows.push({ ...row, hidden: 0, standsFor: index < start ? start : siblings.length - end });
        continue;
      }
      if (key === selected) chosen = explainer.present(node, whole ? "long" : "short");
      const expanded = open.includes(key) || (key !== selected && leadsToSelected(key));
      if (node.isBulky && !expanded) {
        rows.push({ ...row, hidden: 0, expanded, firstNested: { key: `${key}.0`, location: row.location } });
        continue;
      }
      const inside = explainer.nestedOf(node);
      const nested = list(inside, `${key}.`);
      rows.push({
        ...row,
        hidden: inside.length - nested.length,
        ...(matters && WITH_RESULT.includes(kind) && { result: resultOf(explainer.text(node.after())) }),
        ...(nested.length > 0 && { expanded, firstNested: { key: nested[0].key, location: locate(nested[0].node) } }),
      });
      if (expanded) add(nested, depth + 1);
    }
  };
  explainer.withSteps(record, field, (own) => add(list(own, ""), 0));
  return { rows, selected: chosen };
}

/** The part that changed, if it is one stretch. */
function resultOf(after: MarkedText): string {
  const start = after.findIndex(({ role }) => role === "changed");
  const changed = after.slice(start, after.findLastIndex(({ role }) => role === "changed") + 1);
  const isOneStretch = start >= 0 && changed.every(({ role }) => role === "changed");
  return textOf(isOneStretch ? changed : after).slice(0, RESULT_LENGTH);
}
