import * as v from "valibot";
import { recordKeySchema } from "../../../inspect/browse/record-ref.ts";
import { question } from "../../../inspect/question.ts";
import { stepRows, stepRowsSchema } from "../explain/step-rows.ts";
import { describeCalculation, describeInstance } from "./answer.ts";
import { calculate } from "./calculate.ts";
import { completeExpression } from "./complete.ts";

const entry = { expression: v.string(), inside: v.optional(recordKeySchema) };

/** Nothing of an evaluation is kept, so each of these evaluates anew. */
export const consoleQuestions = {
  evaluate: question(v.object(entry), (database, { expression, inside }) =>
    calculate(database, expression, inside, describeCalculation),
  ),
  /** As `records` prints it. */
  printedExpression: question(v.object(entry), (database, { expression, inside }) =>
    calculate(database, expression, inside, ({ value, database: { model } }) => value && model.print(value)),
  ),
  addedInstance: question(v.object({ ...entry, name: v.string() }), (database, { expression, inside, name }) =>
    calculate(database, expression, inside, ({ database: { model } }) => describeInstance(model, name)),
  ),
  /** Of the expression, for the field `""`, or of a field of an instance that it made. */
  expressionSteps: question(v.object({ ...entry, ...stepRowsSchema.entries }), (database, args) =>
    calculate(database, args.expression, args.inside, (each) => stepRows(each.database, args, each.explainer)),
  ),
  completeExpression: question(
    v.object({ ...entry, cursor: v.pipe(v.number(), v.integer(), v.minValue(0)) }),
    (database, { expression, cursor, inside }) => completeExpression(database, expression, cursor, inside),
  ),
};
