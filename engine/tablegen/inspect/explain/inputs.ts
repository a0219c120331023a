import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { FieldInput, FieldInputs } from "./answers.ts";
import { explainerOf } from "./explainer.ts";
import type { StepNode } from "./step-node.ts";
import { locationOf } from "./written-text.ts";

/** Shared parts are told again wherever they are used, so a walk over all steps might never end. */
const MOST_STEPS = 4_000;

/** The arguments, variables and fields that went into a value, each once, in the order of use. */
export function fieldInputs(database: Database, record: RecordKey, field: string): FieldInputs {
  const explainer = explainerOf(database);
  const inputs = new Map<string, FieldInput>();
  let budget = MOST_STEPS;
  const visit = (node: StepNode): void => {
    if (node.isOverridden || !node.matters || --budget < 0) return;
    if (node.input === undefined) return explainer.nestedOf(node).forEach(visit);
    const { name, value, span, field } = node.input;
    inputs.set(`${name} ${value}`, {
      name,
      value,
      location: locationOf(explainer.context.sources, span),
      ...(field && { field: { record: explainer.ref(field.record, explainer.addressOf(node)), name: field.name } }),
    });
  };
  explainer.withSteps(record, field, (steps) => steps.forEach(visit));
  return { inputs: [...inputs.values()], isCut: budget < 0 };
}
