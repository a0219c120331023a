import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { FieldInput, FieldInputs } from "./answers.ts";
import { explainerOf } from "./explainer.ts";
import { brief } from "./shown.ts";
import type { StepNode } from "./step-node.ts";
import { locationOf } from "./written-text.ts";

/** Shared parts are told again wherever they are used, so a walk over all steps might never end. */
const MOST_STEPS = 4_000;
const FINAL_LENGTH = 160;

/**
 * The arguments, variables and fields that went into a value, each once, in the order of use.
 * @param isExact Anonymous records keep their names, and final values are whole, as `--print-records` has them.
 */
export function fieldInputs(database: Database, record: RecordKey, field: string, isExact = false): FieldInputs {
  const explainer = explainerOf(database);
  const { context, model } = explainer;
  const explained = explainer.record(record);
  const inputs = new Map<string, FieldInput>();
  let budget = MOST_STEPS;
  const visit = (node: StepNode): void => {
    if (node.isOverridden || !node.matters || --budget < 0) return;
    if (node.input === undefined) return explainer.nestedOf(node).forEach(visit);
    const { name, owner, value, place, span, field } = node.input;
    const key = `${name} ${owner} ${value.id}`;
    if (inputs.has(key)) return;
    const final = explainer.finalOf(explained, value, place);
    inputs.set(key, {
      name,
      owner,
      value: brief(value, isExact ? undefined : context),
      final: isExact ? model.print(final) : brief(final, context, FINAL_LENGTH),
      wasOpen: final.id !== value.id,
      location: locationOf(context.sources, span),
      ...(field && { field: { record: explainer.ref(field.record, explainer.addressOf(node)), name: field.name } }),
    });
  };
  explainer.withSteps(record, field, (steps) => steps.forEach(visit));
  return { inputs: [...inputs.values()], isCut: budget < 0 };
}
