import type { Database } from "../database.ts";
import type { DagPart } from "../model.ts";
import { findRecord, recordRef, type RecordKey, type RecordRef } from "./record-ref.ts";
import { valueAt } from "./value-children.ts";
import { valueText, type ValueText } from "./value-text.ts";

const MAX_NODES = 300;

export interface PatternNode {
  /** The index of the node above; none for a root. */
  readonly parent: number | undefined;
  readonly text: ValueText;
  /** The `$name` that the pattern binds here, without its `$`. */
  readonly name: string | undefined;
  readonly record: RecordRef | undefined;
  readonly isOperator: boolean;
}

/** A dag, or a list of them, as trees: each operator above its arguments. Past a limit, a dag stays one node. */
export function patternTree({ model }: Database, key: RecordKey, path: string): PatternNode[] {
  const nodes: PatternNode[] = [];
  const add = ({ value, name }: DagPart<object>, parent: number | undefined): void => {
    const shape = model.shapeOf(value);
    const dag = shape.kind === "dag" && nodes.length + shape.arguments.length < MAX_NODES ? shape : undefined;
    const head = dag?.operator.value ?? value;
    const headShape = model.shapeOf(head);
    const index = nodes.length;
    nodes.push({
      parent,
      text: valueText(model, head, 80),
      name: name ?? dag?.operator.name,
      record: headShape.kind === "record" ? recordRef(model, headShape.record) : undefined,
      isOperator: dag !== undefined,
    });
    for (const argument of dag?.arguments ?? []) add(argument, index);
  };
  const value = valueAt(model, findRecord(model, key), path);
  const shape = model.shapeOf(value);
  for (const root of shape.kind === "list" ? shape.items.slice(0, MAX_NODES) : [value]) {
    add({ value: root, name: undefined }, undefined);
  }
  return nodes;
}
